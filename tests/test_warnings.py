import ctypes
import json
import pickle
import re

import pytest
from tiled_maps import csv, objects, properties, tmx

import gridescape as ge

SPACE = {" ": "floor"}
COIN = {"$": "key coin"}
DIGITS = dict.fromkeys("0123", "floor")
ENDS = {"start": (1, 0), "exits": [(1, 3)]}


def kinds(level):
    return [warning.kind for warning in level.warnings]


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("@t>", {}, []),
        ("Pt>", {"legend": {"P": "start"}}, ["forgotten-symbol"]),
        ("PX>", {"legend": {"P": "start"}}, ["forgotten-symbol"]),
        ("['Pt>']", {"legend": {"P": "start"}}, ["forgotten-symbol"]),
        ("PtT>", {"legend": {"P": "start"}}, []),
        ("Pt>", {"legend": {"P": "start"}, "goal": "keys"}, []),
        ("Pt>", {"legend": {"P": "start"}, "collect": ["t"]}, []),
        ("PT>", {"legend": {"P": "start"}, "holding": ["t"]}, []),
        ("@t>", {"legend": {"t": "key t"}}, []),
        ("@+>", {"legend": {"+": "key t"}}, []),
        ("@t>", {"legend": {"+": "key t"}}, ["forgotten-symbol"]),
        ("@cc", {"goal": "keys"}, ["one-of-many"]),
        ("@ccC", {"goal": "keys"}, []),
        ("@cc", {"goal": "keys", "collect": ["c"]}, []),
        ("@cc>", {}, []),
        (" @#\n #>", {"legend": SPACE}, ["blank-columns"]),
        ("@# \n#> ", {"legend": SPACE}, ["blank-columns"]),
        ("@ # #\n#   >", {"legend": SPACE}, ["blank-columns"]),
        ("@#>\n   ", {"legend": SPACE}, ["blank-columns"]),
        ("## ##\n#@ >#\n## ##", {"legend": SPACE}, []),
        (" @ #\n # >", {}, []),
        ("@,#\n#,>", {"legend": {",": "floor 5"}}, ["blank-columns"]),
        ("@ .\n. >", {"legend": {" ": "wall"}}, ["blank-columns"]),
        ("@,#\n#.>", {"legend": {",": "floor 5"}}, []),
        ("cave\n@##>", {}, ["title-row"]),
        ("@#>\nend", {}, ["title-row"]),
        ("A,B,C\n@,#,>", {}, ["title-row"]),
        ("abc\n@..", {"goal": "keys"}, []),
        ("abA\n@B>", {}, []),
        ("0123\n@##>", {"legend": DIGITS}, ["title-row"]),
        ("0132\n@##>", {"legend": DIGITS}, []),
        ('"1","2","3"\r\n@,#,>', {"legend": DIGITS}, ["title-row"]),
        ("0,1,2\n7,8,9", {"tiles": {7: "start", 9: "exit", "*": "floor"}}, ["title-row"]),
        ("0,1,2\n7,8,9", {"tiles": {0: "start", 9: "exit", "*": "floor"}}, []),
        ("@$>", {"legend": COIN, "collect": ["coins"]}, ["near-miss"]),
        ("@.>", {"legend": COIN, "collect": ["coin"], "holding": ["coin"]}, []),
        ("@.>", {"legend": COIN, "holding": ["gold"]}, ["unused-entry"]),
        ("a@A>", {"doors": {"A": {"needs": 2}}}, ["near-miss"]),
        ("@.>", {"doors": {"a": {"needs": 2}}}, []),
        ("~@>", {"hazards": {"flood": ge.Hazard(speed=3)}}, ["unused-entry"]),
        ("@.>", {"hazards": {"water": ge.Hazard(speed=3)}}, []),
    ],
)
def test_warnings_about_text(text, settings, expected):
    level = ge.parse(text, ge.Rules(**settings))
    assert kinds(level) == kinds(pickle.loads(pickle.dumps(level))) == expected
    assert ge.parse(text, ge.Rules(**settings, allow=expected)).warnings == ()


def test_a_warning_gives_the_place_and_the_line_and_changes_nothing():
    rules = ge.Rules(legend={"P": "start"})
    level, same = ge.parse("P.t>", rules), ge.Level.from_cells([["P", ".", "key t", ">"]], rules)
    (message,) = map(str, level.warnings)
    assert "(0, 2)" in message and '"t" = "wall"' in message
    assert 'allow = ["forgotten-symbol"]' in message
    assert (level, hash(level), same.warnings) == (same, hash(same), ())
    assert ge.Level.from_cells(["P.t>"], rules).warnings == level.warnings
    assert level.replace(start=(0, 1)).warnings == level.warnings
    assert level.replace(cells={(0, 2): "key z"}).warnings == ()


def test_the_commands_show_warnings(command, write):
    words = write("a.txt", "@cc"), "--rules", write("a.toml", 'goal = "keys"')
    (message,) = map(str, ge.parse("@cc", ge.Rules(goal="keys")).warnings)
    assert 'collect = ["c"]' in message
    assert command("solve", *words)[::2] == (0, f"gridescape: warning: {message}\n")
    assert command("replay", *words, "R")[::2] == (0, f"gridescape: warning: {message}\n")
    assert json.loads(command("solve", *words, "--json")[1])["warnings"] == [message]
    status, output, _ = command("audit", *words)
    assert status == 1 and message in output
    status, output, _ = command("audit", *words, "--strict", "--json")
    (row,) = json.loads(output)["levels"]
    assert (status, json.loads(output)["passed"]) == (1, False)
    assert (row["result"], row["warnings"]) == ("unsure", [message])


def test_a_judges_input_has_none(command, write):
    output = command("solve", write("in", '["@aa"]'), "--problem", "leetcode864", "--json")[1]
    assert json.loads(output)["warnings"] == []


def marked(name, value):
    return f"<object>{properties(**{name: value})}</object>"


MEMBER = f'<properties><property name="body">{properties(solid="true")}</property></properties>'


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (objects(marked("isSolid", "true")), '"isSolid=true" = "wall"'),
        (objects(marked("walkable", "false")), '"walkable=false" = "wall"'),
        (objects('<object name="Wall 2"/>'), '"Wall 2" = "wall"'),
        (objects('<object type="LockedDoor"/>'), '"LockedDoor" = "door a"'),
        (objects('<object type="portal blue"/>'), '"portal blue" = "portal blue"'),
        (objects('<object type="floor 2"/>'), '"floor 2" = "floor 2"'),
        (objects('<object type="clear"/>'), '"clear" = "clear"'),
        (csv([1] * 8, "Collision"), '[layers], such as "Collision" = "wall"'),
        (csv([1] * 8, "Outer walls"), '"Outer walls" = "wall"'),
        (csv([1] * 8, "Doors 2"), '"Doors 2" = "door a"'),
        (csv([1] * 8).replace("<layer", '<layer class="solid"'), '"Ground" = "wall"'),
        (f'<group name="Top">{properties(solid=1)}{csv([1] * 8)}</group>', '"Top" = "wall"'),
        (objects('<object type="Spikes"/>'), '"Spikes" = "wall"'),
        (objects(marked("terrain", "lava")), '"terrain=lava" = "wall"'),
        (objects(marked("collision", "full")), '"collision=full" = "wall"'),
        (objects(f"<object>{MEMBER}</object>"), '"body.solid=true" = "wall"'),
        (objects(marked("collision", "none"), marked("hint", "find the key")), None),
        (csv([1] * 8, "Wall lamps"), None),
        (objects(marked("collides", "false"), marked("noCollision", "true")), None),
        (objects('<object type="wallpaper" name="monkey"/>') + csv([1] * 8, "Floor, walls"), None),
    ],
)
def test_what_the_catch_all_hides(write, body, line):
    level = ge.load(write("a.tmx", tmx(body)), ge.Rules(tiles={"*": "floor"}, **ENDS))
    assert kinds(level) == ["catch-all"] * bool(line)
    assert [line in str(warning) for warning in level.warnings] == [True] * bool(line)


@pytest.mark.parametrize(("tile", "expected"), [(1, ["catch-all"]), (2, [])])
def test_a_tilesets_entry_is_a_catch_all_too(write, tile, expected):
    tileset = (
        f'<tileset firstgid="1" name="walls"><tile id="0">{properties(solid=1)}</tile></tileset>'
    )
    path = write("a.tmx", tmx(csv([tile] * 8), tileset))
    assert kinds(ge.load(path, ge.Rules(tiles={"walls:*": "floor"}, **ENDS))) == expected


@pytest.mark.parametrize(
    ("roles", "is_warned"),
    [
        (["wall", "floor 5"], True),
        (["wall", "key a"], True),
        (["door a", "exit"], True),
        (["hazard pit", "key a"], True),
        (["door a", "floor", "door b"], True),
        (["key a", "wall"], True),
        (["hazard ghost", "wall"], True),
        (["hazard pit", "wall"], False),
        (["wall", "door a"], False),
        (["wall", "exit"], False),
        (["wall", "wall"], False),
        (["floor 5", "key a"], False),
        (["wall", "clear", "floor 5"], False),
    ],
    ids=str,
)
@pytest.mark.parametrize("as_objects", [False, True])
def test_a_role_that_is_covered(write, roles, is_warned, as_objects):
    body = "".join(
        objects(f'<object gid="{n}" x="32" y="16"/>') if as_objects else csv([0, 0, n] + [0] * 5)
        for n in range(1, len(roles) + 1)
    )
    hazards = {"pit": ge.Hazard(speed=0)} if "hazard pit" in roles else {}
    rules = ge.Rules(tiles=dict(enumerate(roles, 1)), hazards=hazards, **ENDS)
    level = ge.load(write("a.tmx", tmx(body)), rules)
    assert (level.role((0, 2)), kinds(level)) == (roles[-1], ["covered-role"] * is_warned)
    words = f"{roles[-1]!r} is drawn over {roles[0]!r}, first at (0, 2)"
    assert [words in str(warning) for warning in level.warnings] == [True] * is_warned


ACROSS, DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29


@pytest.mark.parametrize(
    ("flips", "degrees", "direction"),
    [
        (ACROSS, 0, "left"),
        (DOWN, 0, None),
        (TRANSPOSED | ACROSS, 0, "down"),
        (TRANSPOSED | DOWN, 0, "up"),
        (0, 90, "down"),
        (ACROSS, 180, None),
    ],
)
def test_a_one_way_tile_that_is_turned(write, flips, degrees, direction):
    rules = ge.Rules(tiles={1: "one-way right"}, start=(1, 0), goal="edge")
    turned = objects(f'<object gid="{1 | flips}" x="32" y="16" rotation="{degrees}"/>')
    levels = [ge.load(write("a.tmx", tmx(turned)), rules)]
    if not degrees:
        levels.append(ge.load(write("a.tmx", tmx(csv([1, 1 | flips] + [0] * 6))), rules))
        levels.append(ge.parse(f"1,{ctypes.c_int32(1 | flips).value}\n-1,-1", rules))
    for level in levels:
        found = [re.search(r"to point (\w+)", str(warning))[1] for warning in level.warnings]
        assert found == [direction] * bool(direction)


@pytest.mark.parametrize(
    ("layers", "place"),
    [
        ([[2, 2, 2, 2, 2, 0, 0, 2]], "(1, 1)"),
        ([[2, 2, 2, 2, 2, 0, 0, 2], [0, 0, 0, 0, 0, 1, 1, 0]], None),
        ([[0, 1, 1, 0, 2, 2, 2, 2], [1, 0, 0, 1, 0, 0, 0, 0]], None),
        ([[1, 1, 0, 0, 2, 2, 1, 2]], None),  # out of reach
        ([[2, 1, 0, 0, 0, 0, 0, 0]], None),  # only a rug, on a map that draws no floor
    ],
)
def test_empty_cells_beside_a_floor_of_tiles(write, layers, place):
    rules = ge.Rules(tiles={1: "wall", 2: "floor"}, **ENDS)
    level = ge.load(write("a.tmx", tmx("".join(map(csv, layers)))), rules)
    assert kinds(level) == ["empty-cells"] * bool(place)
    assert [place in str(warning) for warning in level.warnings] == [True] * bool(place)


def test_a_csv_export_cannot_use_classes():
    level = ge.parse("1,7,2", ge.Rules(tiles={1: "start", 2: "exit", "rock": "wall", "*": "floor"}))
    assert kinds(level) == ["catch-all"]


@pytest.mark.parametrize(
    ("role", "attributes", "expected"),
    [
        ("wall", 'tileheight="32"', ["large-tile"]),
        ("floor", 'tileheight="32"', []),
        ("wall", 'tileheight="32" tilerendersize="grid"', []),
        ("wall", 'tileheight="16"', []),
    ],
)
def test_a_large_tile(write, role, attributes, expected):
    text = tmx(csv([1] + [0] * 7), f'<tileset firstgid="1" {attributes}/>')
    assert kinds(ge.load(write("a.tmx", text), ge.Rules(tiles={1: role}, **ENDS))) == expected


def two_tilesets(first, second):
    return "".join(
        f'<tileset firstgid="{gid}" name="{name}" tilecount="2">'
        f'<tile id="1" type="{name}"/></tileset>'
        for gid, name in ((1, first), (3, second))
    )


def test_entries_that_match_nothing(write):
    body = '<imagelayer name="Sky"/>' + objects('<object name="hint"/>')
    used, unused = ["4", "a:0", "b:*", "b", "hint"], ["5", "a:2", "c:*", "c", "collision=true"]
    layers = dict.fromkeys(["Sky", "Things", "Roof"], "ignore")
    rules = ge.Rules(tiles=dict.fromkeys([*used, *unused, "*"], "floor"), layers=layers, **ENDS)
    level = ge.load(write("a.tmx", tmx(body, two_tilesets("a", "b"))), rules)
    assert [str(warning).split('"')[1] for warning in level.warnings] == [*unused, "Roof"]


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ('[tiles]\na = "wall"\nc = "wall"\n3 = "wall"', []),
        ('[tiles]\nd = "wall"', ["matches no tile"]),
        ('[tiles]\n1 = "wall"', ["is the tile a:0 in"]),
        ('allow = ["shifting-id", "unused-entry"]\n[tiles]\n1 = "wall"\nd = "wall"', []),
        ('[levels.one.tiles]\n1 = "wall"', []),
        ("[levels.One]\ntime_limit = 1", ['"One" in [levels] matches no file']),
        ('holding = ["gold"]', []),
        ('holding = ["iron"]', ['"iron" in holding']),
    ],
)
def test_the_maps_of_a_game_are_judged_together(command, write, entries, words):
    write("game/one.tmx", tmx(objects('<object type="door gold" x="40"/>'), two_tilesets("a", "b")))
    folder = write("game/two.tmx", tmx("", two_tilesets("c", "b"))).parent
    rules = write("a.toml", f"start = [0, 0]\nexits = [[1, 1]]\n{entries}")
    status, output, _ = command("audit", folder, "--rules", rules, "--strict")
    assert (status, output.count("Warning:")) == (len(words), len(words))
    for row in json.loads(command("audit", folder, "--rules", rules, "--json")[1])["levels"]:
        assert all(word in found for word, found in zip(words, row["warnings"], strict=True))


def test_one_map_need_not_fit_every_pattern(command, write):
    rules = write("a.toml", '[levels."boss-*"]\ntime_limit = 1')
    assert command("audit", write("a.txt", "@.>"), "--rules", rules, "--strict")[0] == 0
