"""The lines that an error proposes for an editor's map are safe to paste as they stand."""

import tomllib

import pytest
from tiled_maps import csv, objects, properties, tmx

import gridescape as ge

ENDS = {"start": (1, 0), "exits": [(1, 3)]}


def thing(attributes, **values):
    return f'<object {attributes} x="{{x}}" y="15">{properties(**values)}</object>'


@pytest.fixture
def roles(write):
    def roles(*things, under=""):
        """Of objects in a row, after one round of pasting."""
        placed = (text.format(x=16 * at + 1) for at, text in enumerate(things))
        path = write("a.tmx", tmx(under + objects(*placed)))
        with pytest.raises(ge.InputError) as caught:
            ge.load(path, ge.Rules(**ENDS))
        lines = tomllib.loads(str(caught.value).partition("\n")[2])
        level = ge.load(path, ge.Rules(**lines, **ENDS))
        return [level.role((0, column)) for column in range(len(things))]

    return roles


@pytest.mark.parametrize("field", ["name", "type"])
@pytest.mark.parametrize(
    "names",
    [
        ("Fire Key", "Water Key", "Water Door"),
        ("Key_Ghost", "Key_Lava", "Door_Lava"),
        ("Iron Key", "Ruby Key", "Ruby Lock"),
    ],
)
def test_a_key_is_named_by_all_but_the_word_for_it(roles, field, names):
    other, key, door = roles(*(thing(f'{field}="{name}"') for name in names))
    assert other.startswith("key ") and other != key == door.replace("door", "key")


@pytest.mark.parametrize("names", [("Key", "Gate Key"), ("Red Key", "KeyRed"), ("keyA", "KeyA")])
def test_keys_of_different_names_stay_apart(roles, names):
    one, other = roles(*(thing(f'name="{name}"') for name in names))
    assert one != other and one[:4] == other[:4] == "key "


@pytest.mark.parametrize(
    ("key", "door"),
    [
        ({"kind": "iron"}, {"requires": "ruby"}),
        ({"opens": "iron"}, {"needs": "ruby"}),
        ({"id": "iron"}, {"id": "iron", "key": "ruby"}),
        ({"color": "iron"}, {"color": "iron", "lockedWith": "ruby"}),
    ],
)
def test_a_lone_key_and_door_are_named_by_their_properties(roles, key, door):
    assert roles(thing('type="Key"', **key), thing('type="Door"', **door)) == [
        "key iron",
        "door ruby",
    ]


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("PlayerBlocker", "wall"),
        ("KillPlayer", "wall"),
        ("ExitBarrier", "wall"),
        ("KeyBlock", "wall"),
        ("FireExit", "exit"),
        ("LockedExit", "door plain"),
        ("DoorBlock", "door plain"),
    ],
)
def test_what_bars_the_way_is_never_proposed_as_open(roles, name, role):
    assert roles(thing(f'type="{name}"')) == [role]


@pytest.mark.parametrize(
    ("plain", "other", "role"),
    [
        (thing('name="Rock"'), thing('name="Rock"', solid="true"), "wall"),
        (thing('name="Rock"'), thing('name="Rock" type="wall"'), "wall"),
        (thing('type="Rock"'), thing('name="Rock" type="wall"'), "wall"),
        (thing('name="North"'), thing('name="North" type="Door"'), "door North"),
        (thing('name="Exit"'), thing('name="Exit" type="door red"'), "door red"),
        (thing('type="Cat"', facing="left"), thing('type="key a"', facing="left"), "key a"),
        (thing('gid="1"'), thing('gid="1" type="wall"'), "wall"),
        (thing('gid="1"'), thing('gid="1" type="RedDoor"'), "door red"),
    ],
)
def test_a_line_for_one_thing_takes_no_role_from_another(roles, plain, other, role):
    assert roles(plain, other)[1] == role


@pytest.mark.parametrize(
    "note",
    [
        '<object name="Exit sign" x="{x}" width="9" height="9"><text>Out</text></object>',
        '<object name="PlayerPath" x="{x}"><polyline points="0,0 30,20"/></object>',
    ],
)
def test_text_and_paths_get_a_role_that_they_can_have(roles, note):
    assert roles(note) == ["floor"]


def test_a_tile_that_is_also_placed_as_a_door(roles):
    assert roles(thing('gid="1" type="door a"'), under=csv([1] * 8)) == ["door a"]
