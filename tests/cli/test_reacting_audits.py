"""Pars, skippable locks, and whole games whose worlds react."""

import json
from pathlib import Path

import pytest

import gridescape as ge

ICE_HOUSE = Path(__file__).parents[2] / "examples" / "ice-house"
LEGEND = '[legend]\n"/" = "switch red"\n"=" = "gate red"\n"$" = "crate"\n'


@pytest.fixture
def audit(command, write):
    def audit(text, settings, *options):
        write("game/rules.toml", f"{settings}\n{LEGEND}")
        return command("audit", write("game/a.txt", text).parent, *options)[:2]

    return audit


@pytest.mark.parametrize(
    ("text", "par", "result", "status"),
    [
        ("@/=>", 3, "passed", 0),
        ("@/=>", 2, "wrong-par", 1),
        ("@/=>", 4, "wrong-par", 1),
        ("@.=>/", 4, "unwinnable", 1),
    ],
)
def test_a_par(audit, text, par, result, status):
    found, output = audit(text, f"par = {par}", "--json")
    assert (found, json.loads(output)["levels"][0]["result"]) == (status, result)


def test_a_soft_lock_comes_before_a_wrong_par(audit):
    output = audit(">Aa@A.", 'par = 9\nkeys = "spent"', "--json")[1]
    assert json.loads(output)["levels"][0]["result"] == "soft-lock"


def test_a_wrong_par_shows_its_route(audit, tmp_path):
    report, pictures = tmp_path / "report.html", tmp_path / "pictures"
    status, output = audit("@/=>", "par = 5", "--report", report, "--pictures", pictures)
    words = "The par is 5, but a shortest route takes 3 ticks."
    assert status == 1 and f"  {words}\n  Moves: RRR\n" in output
    assert output.endswith("1 level: 1 wrong-par\n") and len(list(pictures.iterdir())) == 1
    assert words in report.read_text("utf-8") and "wrong-par" in report.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "roles"),
    [("@/=>", []), ("@/=>\n....", ["gate red"]), ("@aA/=>\n#...##", ["door a"])],
)
def test_skippable_locks_are_listed_and_fail_nothing(audit, tmp_path, text, roles):
    status, output = audit(text, "", "--json", "--strict")
    (row,) = json.loads(output)["levels"]
    assert (status, row["has_all_skippable"]) == (0, True)
    assert [skip["role"] for skip in row["skippable"]] == roles
    printed = audit(text, "", "--report", tmp_path / "report.html")[1]
    assert ("Skippable" in printed) == bool(roles)
    level = ge.load(tmp_path / "game/a.txt", ge.load_rules(tmp_path / "game/rules.toml"))
    for skip in row["skippable"]:
        words = f"it can be won without {skip['role']}, by the moves {skip['moves']}."
        assert words in printed and words in (tmp_path / "report.html").read_text("utf-8")
        assert skip["role"] not in map(level.role, ge.replay(level, skip["moves"]).cells)


def test_a_push_in_json_says_where_the_crate_went(command, write):
    write("rules.toml", LEGEND)
    events = json.loads(command("solve", write("a.txt", "@$.\n#>#"), "--json")[1])["events"]
    assert events == [{"tick": 1, "cell": [0, 1], "kind": "push", "name": "", "to": [0, 2]}]


@pytest.mark.parametrize(
    ("name", "count"),
    [("penguin-slide", 5), ("slimer", 8), ("sprig-sokoban", 4), ("thirteen-puzzles", 10)],
)
def test_a_real_game_passes_at_its_pars(data, command, name, count):
    folder = data / "levels" / "games" / name
    status, output, _ = command("audit", folder, "--json")
    rules = ge.load_rules(folder / "rules.toml")
    pars = [ge.load(path, rules).rules.par for path in sorted(folder.glob("*.txt"))]
    assert (status, len(pars)) == (0, count)
    assert [row["ticks"] for row in json.loads(output)["levels"]] == pars


def test_the_example_game_has_a_crate_that_can_be_lost(command):
    status, output, _ = command("audit", ICE_HOUSE, "--json")
    *sound, store = json.loads(output)["levels"]
    assert [(row["result"], row["skippable"]) for row in sound] == [("passed", [])] * 3
    assert (status, store["result"], len(store["softlock"])) == (1, "soft-lock", 4)
    assert "pushing the crate from (2, 4)" in store["message"]
    rules = ge.load_rules(ICE_HOUSE / "rules.toml").changed(can_restart=True)
    level = ge.load(ICE_HOUSE / "4-store.txt", rules)
    assert ge.audit(level).passed and level.rules.par == store["ticks"]


@pytest.mark.parametrize(("par", "result"), [(1, "undecided"), (9999, "wrong-par")])
def test_a_limit_before_the_par_is_settled(command, write, par, result):
    """Greedy pushes win at once, but the best order is too much for this budget."""
    rows = ["#" * 22, "#@" + " " * 19 + "#", *["#" + " $  ." * 4 + "#", f"#{' ' * 20}#"] * 4]
    write("rules.toml", f"par = {par}")
    path = write("a.sok", "\n".join([*rows, rows[0]]))
    (row,) = json.loads(command("audit", path, "--budget", "3MB", "--json")[1])["levels"]
    assert (row["result"], row["complete"], bool(row["moves"])) == (result, False, True)
    assert ("the par of 1 is not settled" in row["message"]) == (result == "undecided")
