"""The searches for costs, diagonals and breaks, on maps too large for the reference."""

from collections import Counter

import numpy as np
import pytest
from searches import eager

import gridescape as ge
from gridescape.engine import shortcuts

MOVES = [["straight"], ["straight", "diagonal"], ["knight"], ["straight", "diagonal", "knight"]]


def random_level(name, seed):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(1, 120, 2))
    walkable = rng.random(shape) >= rng.choice([0, 0.2, 0.35, 0.6 * (name == "A* with breaks")])
    start, *exits = rng.integers(0, shape, (rng.choice([2, 2, 4]), 2))
    walkable[tuple(np.transpose([start, *exits]))] = True
    deadlines = rng.integers(0, 3000, shape) if rng.random() < 0.3 else None
    goal = str(rng.choice(["exit"] * 5 + ["edge"]))
    if name == "A* with breaks":
        costs, rules = None, ge.Rules(goal=goal, breaks=int(rng.choice([1, 3, 10, 254])))
    else:
        costs = rng.integers(rng.choice([0, 1, 1, 5]), rng.choice([6, 256]), shape)
        rules = ge.Rules(
            goal=goal,
            moves=MOVES[rng.integers(len(MOVES)) if name == "A* over cells" else 0],
            corners=str(rng.choice(["solid", "cut"])),
            ticks={kind: int(rng.choice([0, 1, 1, 2, 3, 3363])) for kind in MOVES[-1]},
        )
        costs = costs if rng.random() < 0.7 else None
    return ge.Level.from_array(walkable, start, exits, deadlines, costs=costs, rules=rules)


@pytest.mark.parametrize("name", ["route by field", "A* over cells", "A* with breaks"])
def test_they_agree_with_the_general_search(name):
    answered = Counter()
    for seed in range(120):
        level = random_level(name, seed)
        with shortcuts.using({}):
            expected = ge.solve(level)
        with shortcuts.using(eager([name], answered)):
            route = ge.solve(level)
        assert (route and ge.replay(level, route.moves).ticks) == (expected and expected.ticks), (
            seed
        )
    assert answered[name] >= 15


@pytest.mark.parametrize("names", [[], ["route by field"], ["A* over cells"]])
def test_a_route_past_the_horizon_is_refused(names):
    def corridor(moves):
        costs, rules = np.full((1, moves + 1), 255), ge.Rules(ticks={"straight": 10_000})
        return ge.Level.from_array(costs > 0, (0, 0), [(0, moves)], costs=costs, rules=rules)

    with shortcuts.using(eager(names)):
        assert ge.solve(corridor(421)).ticks == 421 * 2_550_000
        for moves in (422, 5000):
            with pytest.raises(ge.LimitError, match="ticks"):
                ge.solve(corridor(moves))


def test_moves_that_take_no_time_do_not_wander():
    costs = np.zeros((40, 40), int)
    route = ge.solve(ge.Level.from_array(costs == 0, (0, 0), [(30, 20)], costs=costs))
    assert (route.ticks, route.steps) == (0, 50)


def test_a_time_limit_settles_a_level_whose_untimed_route_is_too_long_to_count():
    rules = ge.Rules(ticks={"straight": 10_000}, time_limit=100, legend={",": "floor 255"})
    level = ge.parse("@" + "," * 900 + ">", rules)
    with shortcuts.using(eager(["edges on demand"])):
        assert ge.solve(level) is None


def test_a_time_limit_is_not_the_only_deadline_where_others_are_supplied():
    rules = ge.Rules(time_limit=50)
    level = ge.Level.from_array([[True] * 3], (0, 0), [(0, 2)], [[90, 5, 90]], rules=rules)
    with shortcuts.using(eager(["margin of a time limit"])):
        assert ge.margin(level) == 3
