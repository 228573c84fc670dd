import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ldtk_projects import entity, int_grid, project, room
from tiled_maps import drawn

import gridescape as ge
from gridescape.formats.editors import cast


@pytest.fixture
def load(write):
    def load(document, **settings):
        levels = ge.load_all(write("game.ldtk", json.dumps(document)), ge.Rules(**settings))
        return [" ".join(drawn(level).split()) for level in levels]

    return load


def test_values_are_found_by_number_and_may_have_no_name(load):
    document = project(room("One", "@#7 ..>"))
    assert load(document, tiles={"Walls:7": "key a"}) == ["@#a ..>"]
    with pytest.raises(ge.InputError, match='"Walls:7" = '):
        load(document)


def test_an_entity_lies_by_its_pivot_and_its_own_size(load):
    door = entity("door a", 24, 32, height=32, pivot=(0.5, 1))
    assert load(project(room("One", "@.. ..>", entities=[door]))) == ["@A. .A>"]


def test_fields_are_properties_and_may_be_null(load):
    doors = [entity("Door", 16, 0, lock="a"), entity("Door", 32, 0, lock=None)]
    document, tiles = project(room("One", "@..>", entities=doors)), {"Door": "door {lock}"}
    assert load(document, tiles=tiles | {"lock=null": "floor"}) == ["@A.>"]
    with pytest.raises(ge.InputError, match='"lock=null" = "wall"'):
        load(document, tiles=tiles)


def test_the_first_layer_is_on_top_and_has_its_own_offset(load):
    bridge = int_grid(["7..."], __pxTotalOffsetX=16, name="Fine")
    assert load(project(room("One", "@##>", 0, 0, bridge)), tiles={"Fine:7": "clear"}) == ["@.#>"]


def test_a_cell_is_the_finest_grid_that_holds_more_than_floor(load):
    ends = [entity("start", 0, 0, 8, 8), entity("exit", 24, 8, 8, 8)]
    document = project(
        room("One", "..", 0, 0, int_grid([".7..", "...."], 8, "Fine"), entities=ends)
    )
    assert load(document, tiles={"Fine:7": "wall"}) == ["@#.. ...>"]
    assert load(document, tiles={"Fine:7": "floor"}) == ["@>"]


def test_tiles_are_scenery_unless_an_entry_or_a_solid_tag_says_otherwise(load):
    tiles = [{"px": [16 * (tile + 1), 0], "t": tile} for tile in range(3)]
    art = {"__identifier": "Art", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 1}
    level = room("One", "@...>", 0, 0, art | {"gridTiles": tiles})
    document = project(level, tags=["Solid", "Shiny"])
    assert load(document) == ["@#..>"]
    assert load(document, tiles={"Shiny": "key a", "Art:2": "wall"}) == ["@#a#>"]


def test_levels_that_touch_are_one_map_with_wall_round_it(load):
    levels = room("Hall", "@.A ...", 5, 5), room("Vault", ">", 8, 5), room("Cellar", "a", 5, 7)
    assert load(project(*levels)) == ["@.A> ...# a###"]
    assert load(project(worlds=[{"worldLayout": "GridVania", "levels": levels}])) == [
        "@.A> ...# a###"
    ]


@pytest.mark.parametrize(
    ("layout", "second"),
    [
        ("LinearHorizontal", room("Two", ".>", 2, 0)),
        ("Free", room("Two", ".>", 3, 0)),
        ("Free", room("Two", ".>", 2, 1)),  # only a corner
        ("Free", room("Two", ".>", 2, 0, depth=1)),
    ],
)
def test_other_levels_stand_alone(load, layout, second):
    document = project(room("One", "@>"), second, layout=layout)
    assert load(document, levels={"game#Two": {"start": (0, 0)}}) == ["@>", "@>"]


def test_levels_with_a_start_each_stand_alone_under_their_names(command, write):
    path = write("game.ldtk", json.dumps(project(room("One", "@>"), room("Two", "@#>", 2))))
    rows = json.loads(command("audit", path, "--json")[1])["levels"]
    assert [(row["file"], row["result"]) for row in rows] == [
        (f"{path}#One", "passed"),
        (f"{path}#Two", "unwinnable"),
    ]
    assert [command("solve", path, "--level", label)[0] for label in ("One", "2", "two")] == [
        0,
        1,
        2,
    ]


def test_the_lines_for_a_project_do_not_grow_with_its_entities(write, monkeypatch):
    lamps = [entity("Lamp", 16, 0)] * 5
    levels = (room(f"L{at}", "@.>", 9 * at, entities=lamps) for at in range(20))
    listed = []
    monkeypatch.setattr(cast, "as_toml", lambda lines: listed.extend(lines) or [])
    with pytest.raises(ge.InputError):
        ge.load_all(write("game.ldtk", json.dumps(project(*levels))))
    assert [line.entry for line, _ in listed] == ["Lamp"] * 2  # for the file, and for the level


def test_a_folder_has_each_level_once(command, write, tmp_path):
    level = room("One", "@.>")
    write("game/One.ldtkl", json.dumps(level))
    stub = level | {"layerInstances": None, "externalRelPath": "game/One.ldtkl"}
    write("game.ldtk", json.dumps(project(stub)))
    write("game/backups/old/game.ldtk", json.dumps(project(room("One", "@#>"))))
    write("game/simplified/One/Walls.csv", "0,0,0")
    for path in (tmp_path, tmp_path / "game/One.ldtkl"):
        (row,) = json.loads(command("audit", path, "--json")[1])["levels"]
        assert row["steps"] == 2


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (project(), "no levels"),
        (project(room("One", "@>") | {"pxWid": 10**9, "pxHei": 10**9}), "limit"),
        (project(room("One", "@"), room("Two", ">", 1) | {"pxHei": 10**10}), "limit"),
        (project(*[{}] * 10_001), "limit"),
        (project(room("One", "@>", 0, 0, int_grid(["#"], __cWid=5))), "1 values for 1 x 5"),
        (project(room("One", "@>") | {"layerInstances": None, "externalRelPath": "x"}), "missing"),
        ([], "not a valid LDtk file"),
    ],
)
def test_refusals_name_their_cause(load, document, message):
    with pytest.raises(ge.InputError, match=message):
        load(document)


def places(node):
    keys = range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else ()
    return [place for key in keys for place in [(node, key), *places(node[key])]]


@given(st.data(), st.sampled_from([None, -1, 0, 1e300, 10**12, "x", [], {}, [[]], True]))
def test_a_damaged_project_gives_a_level_or_a_message(tmp_path_factory, data, value):
    whole = json.loads(json.dumps(project(room("One", "@#a ..A"), room("Two", ">", 3, 1))))
    node, key = data.draw(st.sampled_from(places(whole)))
    node[key] = copy.deepcopy(value)
    path = tmp_path_factory.getbasetemp() / "damaged.ldtk"
    path.write_text(json.dumps(whole))
    try:
        assert all(level.start for level in ge.load_all(path))
    except ge.InputError as error:
        assert str(error).startswith(str(path))


def test_the_editors_own_sample(data):
    rules = ge.load_rules(data / "ldtk/top-down.toml")
    report = ge.audit(ge.load(data / "ldtk/Typical_TopDown_example.ldtk", rules))
    assert (report.passed, report.route.steps) == (True, 132)
