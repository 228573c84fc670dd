"""The answers of every release. Any of several equally short routes will do."""

import tomllib

import pytest
from released import archive, observe

import gridescape as ge

LEVELS = archive.recorded("levels")


def level_of(case):
    line = tomllib.loads(archive.settled(case, ""))
    return observe.level_of(case | {"rules": case["rules"] | line})


@pytest.mark.parametrize("case", LEVELS, ids=archive.id_of)
def test_answers(case):
    level, released = level_of(case), case["results"]
    assert observe.narrowed(observe.results(level), released) == released
    if "sources" in case:
        distances = ge.distances(observe.walkable_of(case), case["sources"])
        assert observe.table(distances) == case["distances"]
    replays = {moves: observe.replayed(level, moves) for moves in case["replays"]}
    assert observe.narrowed(replays, case["replays"]) == case["replays"]

    found, report = ge.explain(level), ge.audit(level)
    assert observe.plain([found.margin, report.margin]) == [released["margin"]] * 2
    route = ge.solve(level)
    assert found.route == report.route == route
    if route is not None:
        assert ge.replay(level, route.moves) == route
        assert len(route.moves) == len(route.cells) - 1 == route.steps
    if released.get("softlock_steps") is not None:
        assert level.role(report.culprit.cell) in (report.culprit.role, "start")
        if "portal" not in str(observe.cells(level)):  # which a route made by hand ignores
            assert report.culprit.cell == ge.Route(level.start, report.softlock).cells[-1]


def test_a_batch():
    ticks = [route and route.ticks for route in ge.solve_many(map(level_of, LEVELS))]
    answers = [case["results"] for case in LEVELS]
    assert ticks == [released.get("ticks", released.get("steps")) for released in answers]
