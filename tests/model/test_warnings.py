import json
import pickle

import pytest
from tiled_maps import objects, tmx

import gridescape as ge

COIN = {"$": "key coin"}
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
        ("@.>", {"legend": COIN, "collect": ["coin"], "holding": ["coin"]}, []),
        ("@.>", {"legend": COIN, "holding": ["gold"]}, ["unused-entry"]),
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
        ('[tiles]\n1 = "wall"', []),
        ('allow = ["shifting-id", "unused-entry"]\n[tiles]\n1 = "wall"\nd = "wall"', []),
        ('[levels.one.tiles]\n1 = "wall"', []),
        ("[levels.three]\ntime_limit = 1", ['"three" in [levels] matches no file']),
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
