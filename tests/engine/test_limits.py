"""Every search gives up at a limit, and never takes that for an answer.

These check that the clock is obeyed. How promptly is a figure in the benchmark.
"""

import json
from functools import cache

import numpy as np
import pytest
from searches import NAMES, eager

import gridescape as ge
from gridescape.engine import questions, shortcuts
from gridescape.engine.limits import Limits
from gridescape.engine.rules.world import World

AT_ONCE = 1e-9


@cache
def hall(things="", side=1100, **settings):
    """Large enough that any search of it looks at the clock."""
    cells = np.full((side, side), ord("."), np.uint8)
    cells[0, 0], cells[-1, -1], cells[-2, 1:] = ord("@"), ord(">"), ord("#")
    for number, symbol in enumerate(things):
        cells[(-2, 0) if symbol == "A" else (side - 10, 50 * number)] = ord(symbol)
    return ge.parse("\n".join(row.tobytes().decode() for row in cells), ge.Rules(**settings))


@pytest.mark.parametrize("question", [name for name in vars(questions) if name.isupper()])
def test_each_general_search_stops(question):
    refused = pytest.raises(ge.LimitError, match="more than its 1e-09 s")
    with shortcuts.using({}), refused, Limits(seconds=AT_ONCE) as solver:
        solver.ask(getattr(questions, question), World(hall()))


@pytest.mark.parametrize(
    "call",
    [
        ge.solve,
        ge.margin,
        ge.explain,
        ge.audit,
        ge.draw,
        ge.latest_departure,
        lambda level, seconds: list(ge.solve_many([level], seconds=seconds)),
    ],
)
@pytest.mark.parametrize("things", ["*", "aA"])
def test_each_call_takes_seconds(call, things):
    with shortcuts.using(eager(NAMES)), pytest.raises(ge.LimitError, match="Allow more time"):
        call(hall(things), seconds=AT_ONCE)


def test_a_judge_takes_seconds():
    rows = ["N" + "." * 999, *["." * 1000] * 997, "G" + "." * 999, "." * 999 + "D"]
    with pytest.raises(ge.LimitError, match="Allow more time"):
        ge.judge("softeer7726", "\n".join(["1000 1000", *rows]), seconds=AT_ONCE)


def test_enough_time_changes_nothing():
    assert ge.solve(ge.parse("a@A>"), seconds=60) == ge.solve(
        ge.parse("a@A>"), seconds=float("inf")
    )


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), "2", True])
def test_seconds_are_a_positive_number(seconds):
    with pytest.raises(ge.InputError, match="seconds must be a positive number"):
        ge.solve(ge.parse("@>"), seconds=seconds)


def coins(last_row):
    """Two hundred coins in a room: far too many for the shortest tour to be found."""
    cells = np.full((30, 33), ".")
    cells[:, 30:] = "#"
    cells[:, :30].flat[np.random.default_rng(0).choice(range(1, 900), 200, replace=False)] = "$"
    cells[0, 0], cells[-1, 30:] = "@", list(last_row)
    return "\n".join(map("".join, cells))


COIN_RULES = 'collect = ["coin"]\n[legend]\n"$" = "key coin"\n"6" = "one-way right"'


@pytest.mark.parametrize("limit", [("--seconds", "0.3"), ("--budget", "5MB")])
def test_the_command_exits_3_at_a_limit(command, write, limit):
    files = write("map.txt", coins("..>")), "--rules", write("rules.toml", COIN_RULES)
    status, output, errors = command("solve", *files, *limit)
    assert (status, output, errors[:20]) == (3, "", "gridescape: gave up:")


@pytest.mark.parametrize(
    ("end", "status", "result"), [("..>", 0, "passed"), ("6.>", 1, "soft-lock")]
)
def test_a_verdict_outlasts_the_search_for_the_par(command, write, end, status, result):
    path, rules = write("map.txt", coins(end)), write("rules.toml", COIN_RULES)
    found, output, _ = command("audit", path, "--rules", rules, "--budget", "5MB", "--json")
    (row,) = json.loads(output)["levels"]
    assert (found, row["result"], row["complete"]) == (status, result, False)
    assert "a shorter route may exist" in row["message"]
    assert ge.replay(ge.load(path, ge.load_rules(rules)), row["moves"]).steps == row["steps"]
    assert (row["culprit"] or {}).get("cell") == ([29, 30] if status else None)


def test_an_undecided_level_keeps_its_par(command, write):
    # Every set of breaks is a state of its own for a soft-lock, but not for a route.
    text = "\n".join(["@>" + "." * 58, *[".#" * 30] * 59])
    files = write("map.txt", text), "--rules", write("rules.toml", "breaks = 1000")
    status, output, _ = command("audit", *files, "--budget", "3MB", "--json")
    (row,) = json.loads(output)["levels"]
    assert (status, row["result"], row["steps"], row["complete"]) == (3, "undecided", 1, False)
    assert "not known whether a soft-lock exists" in row["message"]


def test_dungeons_get_their_verdicts_within_a_small_budget(data):
    folder = data / "levels" / "dungeons"
    rules, paths = ge.load_rules(folder / "rules.toml"), sorted(folder.glob("*.txt"))
    assert len(paths) == 12
    for path in paths:
        level = ge.load(path, rules)
        report = ge.audit(level, budget=8e6)
        assert report.passed == ("sound" in path.name), path.name
        assert ge.replay(level, report.route.moves) == report.route


def test_ticks_that_would_overflow_are_refused():
    rules = ge.Rules(ticks={"straight": 10_000}, legend={"%": "floor 255"})
    assert ge.solve(ge.parse("@" + "%" * 421 + ">", rules)).ticks == 421 * 2_550_000 + 10_000
    for text in ("@" + "%" * 422 + ">", "a@" + "%" * 2000 + "A>", "@" + "%" * 2000 + "b>aA"):
        for call in (ge.solve, ge.explain):
            with pytest.raises(ge.LimitError, match="over 1,073,741,824 ticks"):
                call(ge.parse(text, rules))
    with pytest.raises(ge.LimitError, match="ticks"):
        ge.latest_departure(ge.parse("*@" + "%" * 2000 + ">", rules))


def test_looking_for_a_plate_that_is_cut_off_counts_as_work():
    """Each push here freezes a crate, and so floods the map. Work says when to read the clock."""
    cells = np.full((300, 300), "floor", object)
    cells[0, 0], cells[2, 2:82:4], cells[3, 2:82:4] = "start", "crate", "plate x"
    cells[4, 2:82:4] = cells[3, 3:83:4] = "wall"
    world, limits = World(ge.Level.from_cells(cells.tolist(), ge.Rules(goal="plates"))), Limits()
    with pytest.raises(ge.LimitError, match="more work"), limits.at_most(12e6), limits as solver:
        solver.ask(questions.ANY_ROUTE, world)
