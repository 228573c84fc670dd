"""An editor's map that could show two levels is refused, with lines that settle it."""

import json
import tomllib
from pathlib import Path

import pytest
from tiled_maps import csv, objects, properties, tmx

import gridescape as ge
from gridescape.formats.doubts import UnsettledError
from gridescape.formats.map_file import MapFile

ENDS = {"start": (1, 0), "exits": [(1, 3)]}
TOP_ROW = [1] * 4 + [0] * 4


@pytest.fixture
def doubts(write):
    def doubts(text, **settings):
        """The kinds of doubt, and the message. `allow` must settle them."""
        path = write("a.tmx", text)
        try:
            assert ge.load(path, ge.Rules(**ENDS | settings)).warnings == ()
        except UnsettledError as error:
            kinds = sorted({doubt.kind for doubt in error.doubts})
            ge.load(path, ge.Rules(**ENDS | settings, allow=kinds))
            pasted(error)
            return kinds, str(error)
        return [], ""

    return doubts


def pasted(error):
    return tomllib.loads(str(error).partition("\n")[2])


def marked(name, value):
    return objects(f"<object>{properties(**{name: value})}</object>")


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (objects('<object name="Wall 2"/>'), '"Wall 2" = "wall"'),
        (objects('<object type="LockedDoor"/>'), '"LockedDoor" = "door plain"'),
        (objects('<object type="Spikes"/>'), '"Spikes" = "wall"'),
        (csv(TOP_ROW, "Collision"), '[layers]\n"Collision" = "wall"'),
        (csv(TOP_ROW, "Outer walls"), '"Outer walls" = "wall"'),
        (csv(TOP_ROW).replace("<layer", '<layer class="solid"'), '"Ground" = "wall"'),
        (marked("terrain", "lava"), '"terrain=lava" = "wall"'),
        (marked("collision", "full"), '"collision=full" = "wall"'),
        (marked("enter_from", "right"), '"enter_from=right" = "wall"'),
        (marked("entry", "from_left"), '"entry=from_left" = "wall"'),
        (marked("blocksPlayer", "true"), '"blocksPlayer=true" = "wall"'),
        (marked("blocksTop", "true"), '"blocksTop=true" = "wall"'),
        (marked("collision", "none") + marked("hint", "find the key"), None),
        (marked("collides", "false") + marked("noCollision", "true"), None),
        (csv(TOP_ROW, "Wall lamps"), None),
        (objects('<object type="wallpaper" name="monkey"/>') + csv([1] * 8, "Floor, walls"), None),
    ],
)
def test_what_the_catch_all_would_hide(doubts, body, line):
    kinds, message = doubts(tmx(body), tiles={"*": "floor"})
    assert kinds == ["catch-all"] * bool(line)
    assert (line or "") in message


@pytest.mark.parametrize(
    ("body", "settings", "expected"),
    [
        (csv(TOP_ROW, "Walls"), {"layers": {"All": "floor"}}, ["catch-all"]),
        (csv(TOP_ROW, "Walls"), {"layers": {"Walls": "floor"}}, []),
        (objects('<object gid="1" type="Gate" y="16"/>'), {"tiles": {1: "floor"}}, ["catch-all"]),
        (objects('<object gid="1" type="Rug" y="16"/>'), {"tiles": {1: "floor"}}, []),
    ],
)
def test_an_entry_for_a_group_or_a_tile_hides_no_nearer_hint(doubts, body, settings, expected):
    assert doubts(tmx(f'<group name="All">{body}</group>'), **settings)[0] == expected


@pytest.mark.parametrize(
    ("roles", "result"),
    [
        (["wall", "key a"], "covered-role"),
        (["door a", "exit"], "covered-role"),
        (["hazard pit", "key a"], "covered-role"),
        (["door a", "floor", "door b"], "covered-role"),
        (["key a", "wall"], "covered-role"),
        (["hazard ghost", "wall"], "covered-role"),
        (["key a", "key b"], "stacked-keys"),
        (["wall", "one-way up"], "one-way-on-wall"),
        (["wall", "floor 5"], "wall"),
        (["hazard pit", "wall"], "wall"),
        (["wall", "door a"], "door a"),
        (["wall", "exit"], "exit"),
        (["floor 5", "key a"], "key a"),
        (["wall", "clear", "floor 5"], "floor 5"),
    ],
    ids=str,
)
@pytest.mark.parametrize("as_objects", [False, True])
def test_one_role_over_another(doubts, tmp_path, roles, result, as_objects):
    body = "".join(
        objects(f'<object gid="{n}" x="32" y="16"/>') if as_objects else csv([0, 0, n] + [0] * 5)
        for n in range(1, len(roles) + 1)
    )
    hazards = {"pit": ge.Hazard(speed=0)} if "hazard pit" in roles else {}
    settings = {"tiles": dict(enumerate(roles, 1)), "hazards": hazards}
    kinds, message = doubts(tmx(body), **settings)
    if kinds:
        assert (
            kinds == [result] and f"At (0, 2): {roles[-1]!r} is drawn over {roles[0]!r}" in message
        )
    else:
        assert ge.load(tmp_path / "a.tmx", ge.Rules(**settings, **ENDS)).role((0, 2)) == result


@pytest.mark.parametrize(
    ("lower", "settings", "expected"),
    [
        ("door a", {}, []),
        ("key a", {}, []),
        ("key a", {"collect": ["a"]}, ["covered-role"]),
        ("hazard fire", {}, ["covered-role"]),
    ],
)
def test_a_doubt_out_of_reach_counts_only_for_hazards_and_goals(doubts, lower, settings, expected):
    body = csv([0, 0, 1, 2, 0, 0, 1, 1]) + csv([0, 0, 0, 3] + [0] * 4)
    tiles = {1: "wall", 2: lower, 3: "door b"}
    assert doubts(tmx(body), tiles=tiles, exits=[(0, 0)], **settings)[0] == expected


@pytest.mark.parametrize(
    ("layers", "place"),
    [
        ([[2, 2, 2, 2, 2, 0, 0, 2]], "At (1, 1), (1, 2)"),
        ([[2, 2, 2, 2, 2, 0, 0, 2], [0, 0, 0, 0, 0, 1, 1, 0]], None),
        ([[0, 1, 1, 0, 2, 2, 2, 2], [1, 0, 0, 1, 0, 0, 0, 0]], None),
        ([[1, 1, 0, 0, 2, 2, 1, 2]], None),  # out of reach
        ([[2, 1, 0, 0, 0, 0, 0, 0]], None),  # only a rug, on a map that draws no floor
    ],
)
def test_empty_cells_beside_a_floor_of_tiles(doubts, layers, place):
    kinds, message = doubts(tmx("".join(map(csv, layers))), tiles={1: "wall", 2: "floor"})
    assert kinds == ["empty-cells"] * bool(place)
    assert (place or "") in message


@pytest.mark.parametrize(
    ("role", "attributes", "expected"),
    [
        ("wall", 'tileheight="32"', ["large-tile"]),
        ("floor", 'tileheight="32"', []),
        ("wall", 'tileheight="32" tilerendersize="grid"', []),
        ("wall", 'tileheight="16"', []),
    ],
)
def test_a_large_tile(doubts, role, attributes, expected):
    text = tmx(csv([1] + [0] * 7), f'<tileset firstgid="1" {attributes}/>')
    assert doubts(text, tiles={1: role})[0] == expected


def box(role, x, y, width, height):
    return f'<object type="{role}" x="{x}" y="{y}" width="{width}" height="{height}"/>'


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([box("wall", 31, 0, 2, 32)], ["thin-wall"]),
        ([box("wall", 26, 0, 12, 32)], []),
        ([box("wall", 0, 0, 22, 16), box("wall", 26, 0, 38, 16)], ["narrow-gap"]),
        ([box("wall", 0, 0, 17, 16), box("wall", 31, 0, 33, 16)], []),
    ],
)
def test_walls_and_gaps_that_are_finer_than_the_grid(doubts, things, expected):
    assert doubts(tmx(objects(*things)))[0] == expected


@pytest.mark.parametrize(("side", "expected"), [(32, ["large-start"]), (16.5, []), (0, [])])
def test_a_start_that_is_larger_than_a_cell(doubts, side, expected):
    assert doubts(tmx(objects(box("start", 0, 0, side, side))), start=None)[0] == expected


@pytest.mark.parametrize(
    ("entry", "expected"),
    [("Rock", ["near-miss"]), ("rocks", ["near-miss"]), ("rok", ["near-miss"]), ("rock", [])],
)
def test_an_entry_that_nearly_matches(doubts, entry, expected):
    text = tmx(objects('<object type="rock"/>'))
    assert doubts(text, tiles={entry: "wall", "*": "floor"})[0] == expected


@pytest.mark.parametrize("role", ["door a", "hazard fire"])
@pytest.mark.parametrize(("foot", "expected"), [("4,32 2,32", ["narrow-gap"]), ("1,32 -1,32", [])])
def test_a_thin_door_or_hazard_that_slants(doubts, role, foot, expected):
    thing = f'<object type="{role}" x="24"><polygon points="-1,0 1,0 {foot}"/></object>'
    assert doubts(tmx(objects(thing)))[0] == expected


def test_every_doubt_is_listed_at_once(doubts):
    things = box("key a", 0, 0, 9, 9), box("key b", 0, 0, 9, 9), '<object name="lava" x="40"/>'
    body = objects(*things) + '<imagelayer name="Cliff"><image source="c.png"/></imagelayer>'
    kinds, _ = doubts(tmx(body), tiles={"*": "floor"}, layers={"Cliff": "wall"})
    assert kinds == ["catch-all", "image-layer", "stacked-keys"]


@pytest.mark.parametrize(
    "things",
    [
        ['type="Iron Key"', 'type="Ruby Key"', 'type="Ruby Door"'],
        ['type="key" name="iron"', 'type="key" name="ruby"', 'type="door" name="ruby"'],
        ['name="key_1"', 'name="key_2"', 'name="door_2"'],
    ],
)
def test_proposed_lines_never_merge_keys(write, things):
    placed = (f'<object {thing} x="{16 * at + 1}" y="1"/>' for at, thing in enumerate(things))
    path = write("a.tmx", tmx(objects(*placed)))
    with pytest.raises(ge.InputError) as caught:
        ge.load(path, ge.Rules(**ENDS))
    level = ge.load(path, ge.Rules(**pasted(caught.value), **ENDS))
    iron, ruby, door = (level.role((0, column)).split(" ", 1) for column in range(3))
    assert (iron[0], ruby[0], door) == ("key", "key", ["door", ruby[1]]) and iron != ruby


def test_an_id_that_is_another_tile_in_another_map(command, write):
    for name, first, second in [("one", "a", "b"), ("two", "b", "a")]:
        tilesets = f'<tileset firstgid="1" name="{first}"/><tileset firstgid="3" name="{second}"/>'
        folder = write(f"game/{name}.tmx", tmx(csv([1] + [0] * 7), tilesets)).parent

    def results(entries):
        write("game/rules.toml", f"start = [1, 0]\nexits = [[1, 3]]\n{entries}")
        rows = json.loads(command("audit", folder, "--json")[1])["levels"]
        return [row["result"] for row in rows], rows[0]["message"]

    found, message = results('[tiles]\n1 = "wall"')
    assert found == ["bad-file"] * 2 and '"a:0" = "wall"' in message
    for entries in (
        'allow = ["shifting-id"]\n[tiles]\n1 = "wall"',
        '[levels.one.tiles]\n1 = "wall"\n[levels.two.tiles]\n1 = "wall"',
    ):
        assert results(entries)[0] == ["passed"] * 2


def settled(path, number):
    """The level after two rounds of pasting, with a start and an exit wherever they are lacking."""
    entries = {"tiles": {}, "layers": {}}
    for rounds in range(3):
        try:
            return with_ends(path, number, entries)
        except UnsettledError as error:
            lines = pasted(error)
            assert rounds < 2 and lines, error
            entries = {name: entries[name] | lines.get(name, {}) for name in entries}
    return None


def with_ends(path, number, entries):
    ends = {}
    for column in range(1, 99):
        try:
            levels = MapFile(path, ge.Rules(**entries, **ends)).levels
            return levels[min(number, len(levels) - 1)].read()
        except UnsettledError:
            raise
        except ge.InputError as error:
            if "exit" in str(error).partition(". ")[0]:
                ends["exits"] = [(column % 5 + 1, column // 5 + 1)]
            else:
                ends["start"] = (column // 5 + 1, column % 5 + 1)
    pytest.fail("no cell would do")


def test_real_maps_reach_a_verdict_after_two_rounds_of_pasting(data):
    folders = data / "tiled", data / "ldtk", Path(__file__).parents[2] / "examples"
    patterns = "*.tmx", "level*.json", "*.ldtk", "*.ldtkl"
    paths = [path for top in folders for pattern in patterns for path in top.rglob(pattern)]
    assert len(paths) == 11
    for path in paths:
        for number in range(len(MapFile(path, ge.Rules()).levels)):
            assert ge.audit(settled(path, number)).complete, path
