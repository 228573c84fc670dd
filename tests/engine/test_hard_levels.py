"""Many keys, the stated limits, and searches that have to be stopped."""

import random
import signal
import subprocess
import sys
import time

import pytest
from searches import eager

import gridescape as ge
from gridescape.engine import shortcuts
from gridescape.engine.limits import Limits
from gridescape.engine.questions import ROUTE
from gridescape.engine.rules.world import World
from gridescape.kernels.waypoints import astar

LETTERS = "abcdefghijklmnopqrstuvwxyz"
KEYS = [chr(0x4E00 + number) for number in range(65)]
DOORS = [chr(0x5E00 + number) for number in range(65)]
LEGEND = {
    symbol: f"{kind} k{number:02}"
    for kind, symbols in (("key", KEYS), ("door", DOORS))
    for number, symbol in enumerate(symbols)
}


def room(things, side=60, seed=0):
    cells = ["."] * side**2
    for cell, thing in zip(random.Random(seed).sample(range(side**2), 99), things, strict=False):
        cells[cell] = thing
    return ["".join(cells[at : at + side]) for at in range(0, side**2, side)]


@pytest.mark.parametrize("goal", ["exit", "keys-then-exit"])
@pytest.mark.parametrize("last", [0, 31, 32, 63])
def test_64_key_names(goal, last):
    """One key lies far behind the start, so mixing it up with another gives a shorter route."""
    others = "".join(KEYS[n] + DOORS[n] for n in range(64) if n != last)
    rules = ge.Rules(goal=goal, legend=LEGEND)
    level = ge.parse(f"{KEYS[last]}....@{others}{DOORS[last]}>", rules)
    assert ge.replay(level, ge.solve(level).moves).steps == 10 + 128
    assert ge.solve(ge.parse(f"{KEYS[last]}#@{others}{DOORS[last]}>", rules)) is None


def test_65_key_names_are_refused():
    with pytest.raises(ge.InputError, match="65 key names, and the limit is 64"):
        ge.parse("@>" + "".join(KEYS), ge.Rules(legend=LEGEND))


@pytest.mark.parametrize("doors", [16, 17, 32, 33, 64, 65, 500])
def test_many_cells_with_spent_keys(doors):
    spent = ge.Rules(keys="spent")
    report = ge.audit(ge.parse("a@" + "Aa" * (doors - 1) + "A>", spent))
    assert (report.passed, report.complete, report.route.steps) == (True, True, 2 * doors + 2)
    short = ge.parse("a@" + "Aa" * (doors - 2) + "AA>", spent)
    assert ge.explain(short).doors[-1] == ((0, 2 * doors - 1), "a", "used-up")


def test_the_limit_on_cells_that_count_one_by_one():
    coins = ge.Rules(collect=["a"])
    assert ge.solve(ge.parse("@" + "a" * 1000 + ">", coins)).steps == 1001
    assert ge.replay(ge.parse("@" + "a" * 10_000 + ">", coins), "R" * 10_001).ticks == 10_001
    with pytest.raises(ge.InputError, match=r"10,001 key and door cells.*limit is 10,000"):
        ge.parse("@" + "a" * 10_001 + ">", coins)


@pytest.mark.parametrize("keys", ["kept", "spent"])
@pytest.mark.parametrize(("gate", "reason"), [("Q", None), ("#", "walled-off")])
def test_keys_that_do_not_matter_cost_nothing(keys, gate, reason):
    rows = [*room("@" + LETTERS), gate.ljust(60, "#"), ">".ljust(60, "#")]
    level = ge.parse("\n".join(rows), ge.Rules(keys=keys))
    found = ge.explain(level, budget=200_000)
    assert found.reason == reason
    if found.route:
        (row, column), (key_row, key_column) = level.start, divmod("".join(rows).index("q"), 60)
        to_key = abs(row - key_row) + abs(column - key_column)
        assert found.route.steps == to_key + 61 - key_row + key_column


def test_no_route_is_settled_without_searching_key_sets():
    rows = [*room("@" + LETTERS[1:]), LETTERS.upper().ljust(60, "#"), ">".ljust(60, "#")]
    rows[-2] = "A#" + rows[-2][2:]
    assert ge.solve(ge.parse("\n".join(rows)), budget=200_000) is None


def test_a_shortage_of_one_spent_key_is_settled_without_the_others():
    rows = room("@b" + "a" * 25, side=20) + [gate.ljust(20, "#") for gate in "ABB>"]
    found = ge.explain(ge.parse("\n".join(rows), ge.Rules(keys="spent")), budget=1e6)
    assert {(door.name, door.key) for door in found.doors} == {("b", "used-up")}


def test_a_ledge_that_is_always_safe_costs_an_audit_nothing():
    rows = room("@" + LETTERS + LETTERS.upper()) + [gate.ljust(60, "#") for gate in "Q!Q>"]
    level = ge.parse("\n".join(rows), ge.Rules(legend={"!": "one-way down"}))
    assert ge.audit(level, budget=5e6).passed


def test_keys_that_a_flood_takes_first_end_the_search_early():
    slow = ge.Rules(goal="keys", hazards={"water": ge.Hazard(speed=0.1)})
    level = ge.parse("\n".join(room("@~" + LETTERS, side=30)), slow)
    assert ge.solve(level, budget=5e6) is None


# Two keys of every name, so the search must choose which to fetch as well as in what order.
SALESMAN = "\n".join(room(["@", *KEYS[:48] * 2]))


def test_giving_up_is_an_error():
    level = ge.parse(SALESMAN, ge.Rules(goal="keys", legend=LEGEND))
    with pytest.raises(ge.LimitError, match="budget of 3 MB"):
        ge.solve(level, budget=3e6)


@pytest.mark.parametrize("budget", [0, -1, float("nan"), "2GB", None])
def test_a_budget_is_a_positive_number(budget):
    with pytest.raises(ge.InputError, match="budget"):
        ge.solve(ge.parse("@>"), budget=budget)


@pytest.fixture
def salesman(write):
    legend = "".join(f'"{symbol}" = "{role}"\n' for symbol, role in LEGEND.items())
    level = write("map.txt", SALESMAN)
    rules = f'goal = "keys"\nallow = ["one-of-many"]\n[legend]\n{legend}'
    return [level, "--rules", write("game.toml", rules)]


@pytest.mark.processes
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap and /proc")
def test_a_hard_level_stays_within_its_budget_under_a_memory_cap(salesman):
    script = """
import resource, sys, gridescape as ge
level = ge.load(sys.argv[1], ge.load_rules(sys.argv[3]))
def status(name):
    return 1024 * int(open("/proc/self/status").read().split(name + ":")[1].split()[0])
before = status("VmHWM")
resource.setrlimit(resource.RLIMIT_AS, (status("VmSize") + 150_000_000,) * 2)
for budget in (50e6, 2e9):
    try:
        ge.solve(level, budget=budget)
    except ge.LimitError:
        print(status("VmHWM") - before)
"""
    output = subprocess.check_output([sys.executable, "-c", script, *salesman], timeout=120)
    within_budget, at_the_cap = map(int, output.split())
    # The allocator keeps some freed blocks, and those come on top of the budget.
    assert 20e6 < within_budget < 65e6 < at_the_cap < 150e6


@pytest.mark.processes
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("call", ["ge.solve(level)", "list(ge.solve_many([level] * 4))"])
def test_ctrl_c_stops_a_long_search_within_a_second(salesman, call):
    script = f"""
import sys, gridescape as ge
level = ge.load(sys.argv[1], ge.load_rules(sys.argv[3]))
try:
    print("searching", flush=True)
    {call}
except KeyboardInterrupt:
    print("stopped", flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script, *salesman], stdout=subprocess.PIPE) as run:
        assert run.stdout.readline().strip() == b"searching"
        time.sleep(1)
        run.send_signal(signal.SIGINT)
        try:
            assert run.communicate(timeout=1)[0].strip() == b"stopped"
        finally:
            run.kill()


@pytest.mark.processes
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_shows_no_traceback(salesman, start):
    with start("solve", *salesman) as run:
        time.sleep(2)
        run.send_signal(signal.SIGINT)
        assert run.communicate(timeout=10) == ("", "gridescape: interrupted\n")
    assert run.returncode == 130


def test_spent_keys_that_are_all_needed_guide_the_search():
    """The keys lie in a row, so the route must go to both of its ends."""
    rows = ["a" * 8 + "@" + "a" * 12, *(gate.ljust(21, "#") for gate in "A" * 20 + ">")]
    level = ge.parse("\n".join(rows), ge.Rules(keys="spent"))
    assert ge.solve(level, budget=100_000).steps == 12 + 20 + 21


def test_keys_that_lock_each_other_away_are_settled_without_searching_the_rest():
    closets = ["A#B".ljust(20, "#"), "b#a".ljust(20, "#")]
    level = ge.parse("\n".join(room("@" + LETTERS[2:], side=20) + closets), ge.Rules(goal="keys"))
    assert ge.solve(level, budget=100_000) is None


@pytest.mark.parametrize("asks_by", ["goal", "doors"])
def test_keys_that_lie_everywhere_are_picked_up_on_the_way(asks_by):
    """Every twelfth diagonal has the same name, so any way to the far corner passes them all."""
    names = LETTERS[:12]
    rows = ["".join(names[(row + column) % 12] for column in range(90)) for row in range(90)]
    rows[0] = "@" + rows[0][1:]
    passage = ">" if asks_by == "goal" else names.upper() + ">"
    rows += [gate.rjust(90, "#") for gate in passage]
    level = ge.parse(
        "\n".join(rows), ge.Rules(goal="keys-then-exit" if asks_by == "goal" else "exit")
    )
    assert ge.solve(level, budget=3e6).steps == 2 * 89 + len(passage)


def test_keys_in_far_heaps_fall_back_on_the_edges():
    """Each name fills 17 cells of one row, so the way by any one name says little."""
    rows = ["." * 60 for _ in range(40)]
    for number, name in enumerate(LETTERS[:10]):
        rows[4 * number + 3] = (name * 17).ljust(60, ".")[:: -1 if number % 2 else 1]
    level = ge.parse("\n".join(["@".ljust(60, "."), *rows]), ge.Rules(goal="keys"))
    with shortcuts.using(eager(["search by key set"])):
        expected = ge.solve(level).steps
    assert ge.replay(level, ge.solve(level).moves).steps == expected


@pytest.mark.parametrize("closet", ["b###", "###b"])
def test_a_door_on_the_way_may_have_a_key_that_is_walled_off(closet):
    """The quickest way to `a` is through `B`, so lazy locking asks what lies on the way to `b`."""
    rows = ["aB.cdef@A>CDEF", "...", "", closet]
    level = ge.parse("\n".join(row.ljust(200, "#") for row in rows))
    assert ge.solve(level).steps == 9 + 11


@pytest.mark.parametrize("row", ["b@AAB>", "b@AAB>a"])
def test_a_door_that_a_held_key_opens_needs_no_detour(row):
    """An explanation asks what would happen if spent keys were kept."""
    world = World(ge.parse(row, ge.Rules(keys="spent", holding=["a"])))
    keeping = world.viewed(world.view._replace(spends_keys=False))
    with shortcuts.using(eager(["A* by farthest key"])), Limits() as solver:
        assert solver.ask(ROUTE, keeping) == "LRRRRR"


@pytest.mark.parametrize("ticks", [5070, 5820])
def test_a_route_that_is_far_too_long_to_count_is_an_error(ticks):
    """It crosses the middle 25 times, and passes 2 ** 30 ticks just as it comes to a key."""
    closets = [f"{door},{key}" for door, key in zip(LETTERS.upper(), LETTERS[1:25], strict=False)]
    row = "".join(closets[::2])[::-1] + "z@" + ",Z" * 100 + "a" + "".join(closets[1::2]) + "Y>"
    level = ge.parse(row, ge.Rules(ticks={"straight": ticks}, legend={",": "floor 255"}))
    with pytest.raises(ge.LimitError, match="a route would take over"):
        ge.solve(level)


@pytest.mark.parametrize("ticks", [1, 2])
@pytest.mark.parametrize(
    ("rows", "steps", "searches"),
    [
        (["a.@..a", "......", "*.>..."], 6, [False]),
        (["a*@...a", ".*.....", ".......", "..>...."], 11, [False, True]),
        (["a*@..a", "**....", "..>..."], 8, [False, True]),
        (["a*@...", "**....", "..>..."], None, [False, True]),
        (["a" + "." * 20 + "@>"], None, [False]),
    ],
)
def test_the_grid_is_searched_on_demand_only_if_a_hazard_is_in_the_way(
    rows, steps, searches, ticks, monkeypatch
):
    made, search = [], astar.WaypointSearch

    def noted(graph, bound, on_demand):
        made.append(on_demand)
        return search(graph, bound, on_demand)

    monkeypatch.setattr(astar, "WaypointSearch", noted)
    pits = {"fire": ge.Hazard(speed=0)}
    rules = ge.Rules(goal="keys-then-exit", hazards=pits, ticks={"straight": ticks}, time_limit=30)
    with shortcuts.using(eager(["edges on demand"])):
        route = ge.solve(ge.parse("\n".join(rows), rules))
    assert (route and route.steps, made) == (steps, searches)
