"""How Tiled's tiles and objects get their roles, and how they stack."""

import json

import pytest
from tiled_maps import csv, drawn, objects, properties, tiles, tmj, tmx

import gridescape as ge

ENDS = {"start": (1, 0), "exits": [(1, 3)]}
SHAPE = '<objectgroup><object id="1" width="9" height="9"/></objectgroup>'


def tileset(*entries):
    return f'<tileset firstgid="1" name="set" tilecount="9">{"".join(entries)}</tileset>'


def test_each_way_to_name_a_tile_outranks_the_next(write):
    tile = f'<tile id="0" type="box">{properties(heavy="true")}</tile>'
    path = write("a.tmx", tmx(csv([1] + [0] * 7), tileset(tile)))
    names = ["1", "set:0", "box", "heavy=true", "set:*", "*"]
    for first in range(len(names)):
        entries = {name: f"key {name}" for name in reversed(names[first:])}
        level = ge.load(path, ge.Rules(tiles=entries, **ENDS))
        assert level.role((0, 0)) == f"key {names[first]}"


def test_an_objects_own_property_outranks_its_name_and_that_its_class(write):
    thing = f'<object name="big" type="box" x="1" y="1">{properties(heavy="true")}</object>'
    path, names = write("a.tmx", tmx(objects(thing))), ["heavy=true", "big", "box", "*"]
    for first in range(len(names)):
        entries = {name: f"key {name}" for name in reversed(names[first:])}
        level = ge.load(path, ge.Rules(tiles=entries, **ENDS))
        assert level.role((0, 0)) == f"key {names[first]}"


@pytest.mark.parametrize("mark", [SHAPE, properties(collides="true"), properties(walkable="false")])
@pytest.mark.parametrize(
    ("settings", "role"),
    [
        ({}, "wall"),
        ({"tiles": {"*": "floor"}}, "wall"),
        ({"tiles": {"set:*": "floor"}}, "wall"),
        ({"layers": {"Ground": "floor"}}, "wall"),
        ({"layers": {"Ground": "floor 3"}}, "wall"),
        ({"layers": {"Ground": "clear"}}, "wall"),
        ({"layers": {"Ground": "door a"}}, "door a"),
        ({"tiles": {"set:0": "floor"}}, "floor"),
    ],
    ids=str,
)
def test_solid_is_solid_until_an_entry_for_that_tile_says_otherwise(write, mark, settings, role):
    path = write("a.tmx", tmx(csv([1] + [0] * 7), tileset(f'<tile id="0">{mark}</tile>')))
    assert ge.load(path, ge.Rules(**settings, **ENDS)).role((0, 0)) == role


@pytest.mark.parametrize("marked", ["tileset", "layer"])
@pytest.mark.parametrize(
    ("settings", "role"),
    [
        ({"tiles": {"set:*": "floor"}}, "wall"),
        ({"layers": {"Ground": "floor"}}, "wall"),
        ({"layers": {"Ground": "floor 3"}}, "wall"),
        ({"tiles": {"collides=true": "floor", "*": "floor"}, "allow": ["catch-all"]}, "floor"),
    ],
    ids=str,
)
def test_a_tileset_or_layer_that_is_marked_solid(write, marked, settings, role):
    mark, body = properties(collides="true"), csv([1] + [0] * 7)
    if marked == "layer":
        mark, body = "", body.replace("<data", f"{mark}<data")
    path = write("a.tmx", tmx(body, tileset(mark)))
    assert ge.load(path, ge.Rules(**settings, **ENDS)).role((0, 0)) == role


@pytest.mark.parametrize(("entry", "role"), [("Crate", "wall"), ("Ours", "floor")])
def test_an_objects_own_mark_outranks_its_class_but_not_its_name(write, entry, role):
    thing = f'<object name="Ours" type="Crate" x="1" y="1">{properties(solid="true")}</object>'
    rules = ge.Rules(tiles={entry: "floor"}, **ENDS)
    assert ge.load(write("a.tmx", tmx(objects(thing))), rules).role((0, 0)) == role


@pytest.mark.parametrize("floor", ["floor", "floor 3", "clear"])
@pytest.mark.parametrize("role", ["door a", "hazard fire", "one-way up"])
def test_a_layer_of_floor_hides_no_other_role(write, floor, role):
    path = write("a.tmx", tmx(csv([1] + [0] * 7), tileset(f'<tile id="0" type="{role}"/>')))
    assert ge.load(path, ge.Rules(layers={"Ground": floor}, **ENDS)).role((0, 0)) == role


@pytest.mark.parametrize("name", ["clear", "floor 2", "landing blue", "one-way up"])
def test_a_class_that_is_a_role_is_that_role_under_the_catch_all(write, name):
    portal = '<object type="portal blue" x="20" y="1"/>' * name.startswith("landing")
    path = write("a.tmx", tmx(objects(f'<object type="{name}" x="1" y="1"/>', portal)))
    level = ge.load(path, ge.Rules(tiles={"*": "wall"}, **ENDS))
    assert level.role((0, 0)) == name.replace("clear", "floor")


@pytest.mark.parametrize(
    ("value", "role"),
    [("", "wall"), ('<property name="collides" type="bool" value="false"/>', "floor")],
)
def test_a_default_in_the_project_file(write, value, role):
    member = {"name": "collides", "type": "bool", "value": True}
    types = [{"name": "Statue", "type": "class", "members": [member]}]
    write("game.tiled-project", json.dumps({"folders": ["."], "propertyTypes": types}))
    thing = f'<object type="Statue" x="1" y="1"><properties>{value}</properties></object>'
    level = ge.load(
        write("maps/a.tmx", tmx(objects(thing))), ge.Rules(tiles={"*": "floor"}, **ENDS)
    )
    assert level.role((0, 0)) == role


@pytest.mark.parametrize(("storage", "value"), [("string", "Warm,Deep"), ("int", 6)])
def test_an_enum_of_flags(write, storage, value):
    enum = {"name": "Kind", "type": "enum", "values": ["Dry", "Warm", "Deep"]}
    enum |= {"storageType": storage, "valuesAsFlags": True}
    write("game.tiled-project", json.dumps({"propertyTypes": [enum]}))
    flags = {"name": "kind", "type": storage, "propertytype": "Kind", "value": value}
    kinds = [{"firstgid": 1, "tiles": [{"id": 0, "properties": [flags]}]}]
    path = write("a.tmj", tmj(tiles([1] + [0] * 7), tilesets=kinds))
    for flag, role in [("Deep", "wall"), ("Dry", "floor")]:
        rules = ge.Rules(tiles={f"kind={flag}": "wall", "*": "floor"}, **ENDS)
        assert ge.load(path, rules).role((0, 0)) == role


@pytest.mark.parametrize(
    ("attributes", "inner", "role"),
    [
        ('name="gate"', "", "door g"),
        ('name="gate" type="lamp"', "", "door g"),
        ('name="9"', "", "floor"),
        ('gid="1"', properties(type="wall"), "door a"),
        ('gid="1" type="wall"', "", "wall"),
        ('gid="2"', properties(type="wall"), "wall"),
        ('gid="3"', properties(type="wall"), "wall"),
        ('gid="4"', "", "wall"),
        ('gid="5"', "", "door red"),
        ('gid="5"', properties(colour="blue"), "door blue"),
        ('type="pickup" name="gold"', "", "key gold"),
        ('template="gate.tx"', "", "door g"),
    ],
)
def test_the_role_of_an_object(write, attributes, inner, role):
    write("gate.tx", '<template><object name="gate"/></template>')
    kinds = tileset(
        '<tile id="0" type="door a"/><tile id="1" type="wood"/><tile id="2" type="tin"/>',
        f'<tile id="3">{SHAPE}</tile><tile id="4" type="lock">{properties(colour="red")}</tile>',
    )
    thing = objects(f'<object {attributes} x="1" y="15">{inner}</object>')
    entries = {"gate": "door g", "lock": "door {colour}", "pickup": "key {name}", 9: "wall"}
    rules = ge.Rules(tiles=entries | {"collision=true": "wall", "*": "floor"}, **ENDS)
    assert ge.load(write("a.tmx", tmx(thing, kinds)), rules).role((0, 0)) == role


def test_properties_and_shapes_in_json(write):
    kinds = [
        {"id": 0, "properties": [{"name": "collides", "type": "bool", "value": True}]},
        {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": False}]},
        {"id": 2, "objectgroup": {"objects": [{"id": 1}]}},
        {"id": 3, "properties": [{"name": "cost", "type": "float", "value": 3.0}]},
        {"id": 4, "properties": [{"name": "body", "type": "class", "value": {"hot": True}}]},
    ]
    text = tmj(tiles([1, 2, 3, 4, 0, 5, 0, 0]), tilesets=[{"firstgid": 1, "tiles": kinds}])
    entries = {"collides = True": "wall", "collision=true": "wall", "cost=3": "floor {cost}"}
    entries |= {"body.hot=true": "hazard fire", "*": "floor"}
    level = ge.load(write("a.tmj", text), ge.Rules(tiles=entries, **ENDS))
    assert [level.role((0, c)) for c in range(4)] == ["wall", "floor", "wall", "floor 3"]
    assert (level.role((1, 1)), level.warnings) == ("hazard fire", ())


def test_a_blank_that_cannot_be_filled_is_an_error(write):
    path = write("a.tmx", tmx(objects('<object type="door" x="20"/>')))
    with pytest.raises(ge.InputError, match=r"at \(0, 1\).*no property 'colour'"):
        ge.load(path, ge.Rules(tiles={"door": "door {colour}"}, **ENDS))


def test_clear_hides_only_what_is_under_it(write):
    body = csv([1, 1, 1, 1, 0, 0, 0, 0]) + csv([2, 2, 3, 0, 0, 0, 0, 0]) + csv([1] + [0] * 7)
    rules = ge.Rules(tiles={1: "wall", 2: "clear", 3: "floor"}, **ENDS)
    assert drawn(ge.load(write("a.tmx", tmx(body)), rules)) == "#.##\n@..>"


def test_one_object_is_one_key(write):
    things = objects(
        '<object type="key coin" x="16" y="0" width="16" height="32"/>',
        '<object type="door coin" x="32" y="0" width="16" height="32"/>',
    )
    path = write("a.tmx", tmx(things))
    for needs, moves in [(2, None), ("all", "RRR")]:
        rules = ge.Rules(collect=["coin"], doors={"coin": {"needs": needs}}, **ENDS)
        route = ge.solve(ge.load(path, rules))
        assert (route and route.moves) == moves


def test_the_suggested_lines_leave_what_is_solid_a_wall(write):
    kinds = tileset(
        f'<tile id="0">{properties(collides="true")}</tile><tile id="1">{SHAPE}</tile>',
        f'<tile id="2" type="tree">{SHAPE}</tile><tile id="3" type="tree"/>',
    )
    body = csv([1, 2, 3, 4, 5, 0, 0, 0]) + csv([0] * 5 + [6, 0, 0], "Collisions")
    path = write("a.tmx", tmx(body + objects('<object name="Exit" x="60" y="20"/>'), kinds))
    with pytest.raises(ge.InputError) as caught:
        ge.load(path)
    rules = ge.load_rules(write("a.toml", "start = [1, 0]" + str(caught.value).split("meant:")[1]))
    assert rules.tiles == {
        "tree": "floor",
        "set:4": "floor",
        "Exit": "exit",
    }
    level = ge.load(path, rules)
    assert (drawn(level), level.warnings) == ("###.\n@#.>", ())


def test_the_suggested_lines_keep_colours_apart(write):
    door = f'<object type="door" name="north" x="20">{properties(keyColor="blue")}</object>'
    path = write("a.tmx", tmx(objects('<object type="key" name="red"/>', door)))
    with pytest.raises(ge.InputError, match=r'"key {name}".*\n"door" = "door {keyColor}"'):
        ge.load(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tmx("", width="four"), "width is 'four', but must be a whole number"),
        (tmx("", tileheight=0), "tileheight is '0'.*1 or more"),
        (tmx(objects('<object type="wall" x="nan"/>')), "x is 'nan', but must be a number"),
        (tmx(objects('<object type="wall" rotation="inf"/>')), "rotation is 'inf'"),
        (tmx(objects('<object type="wall" width="1e300"/>')), "width is '1e300'"),
        (tmx(objects('<object gid="1.5"/>')), "gid is '1.5'"),
        (tmx(csv([0, -1] + [0] * 6)), "tile 2 of its data is '-1'"),
        (tmx(csv([2**64] * 8)), "tile 1 of its data"),
        (tmj(tiles([0, 0, 1.5] + [0] * 5)), "tile 3 of its data is 1.5"),
        (tmj(tiles([None] * 8)), "tile 1 of its data is None"),
        (tmj(tiles("A", encoding="base64")), "base64 data is damaged"),
        ('{"width": ' + "9" * 5000 + "}", "not a valid Tiled file"),
        ('{"width": 3,\n', "line 1, column 13: not valid JSON"),
        ('{"jsonVersion": "1.5", "levels": []}', "LDtk"),
    ],
    ids=lambda value: value[:16],
)
@pytest.mark.filterwarnings("error")
def test_a_bad_number_is_named(write, text, message):
    with pytest.raises(ge.InputError, match=message):
        ge.load(write("a.tmx", text))
