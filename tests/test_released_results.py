"""The answers of release 0.1.0. Any of several equally short routes will do."""

import pytest
from released import observe

import gridescape as ge

LEVELS = observe.recorded("levels")
each_level = pytest.mark.parametrize("case", LEVELS, ids=observe.name_of)


@each_level
def test_answers(case):
    level, released = observe.level_of(case), case["results"]
    assert observe.narrowed(observe.results(level), released) == released
    distances = ge.distances(observe.walkable_of(case), case["sources"])
    assert observe.table(distances) == case["distances"]
    assert {moves: observe.replayed(level, moves) for moves in case["replays"]} == case["replays"]

    found, report = ge.explain(level), ge.audit(level)
    assert observe.plain([found.margin, report.margin]) == [released["margin"]] * 2
    route = ge.solve(level)
    assert found.route == report.route == route
    if route is not None:
        assert ge.replay(level, route.moves) == route
        assert len(route.moves) == len(route.cells) - 1 == released["steps"]
    if released.get("softlock_steps") is not None:
        assert report.culprit.cell == ge.Route(level.start, report.softlock).cells[-1]


def test_a_batch():
    routes = ge.solve_many(map(observe.level_of, LEVELS))
    steps = [None if route is None else route.steps for route in routes]
    assert steps == [case["results"]["steps"] for case in LEVELS]


@pytest.mark.parametrize("case", observe.recorded("judges"), ids=observe.name_of)
def test_judges(case):
    for text, released in case["answers"].items():
        answer = ge.judge(case["name"], text)
        if case["name"] == "cses1194":  # its third line is any shortest route
            assert answer.splitlines()[:2] == released.splitlines()[:2]
            assert len(answer) == len(released)
        else:
            assert answer == released
