"""Each of these asserts that one answer for a game is the slow reference's."""

from math import inf

import numpy as np
from games import level_of

import gridescape as ge


def check_route(game):
    level = level_of(game)
    route = ge.solve(level)
    assert (route and route.ticks) == game.ticks()
    if route:
        assert ge.replay(level, route.moves) == route == ge.solve(level_of(game))
        assert game.wins(route.moves)
        cells, ticks = zip(*game.play(route.moves), strict=True)
        assert (route.cells, route.ticks) == (cells, ticks[-1])


def check_margin(game):
    assert ge.margin(level_of(game)) == game.margin()


def check_departures(game):
    for cell, value in np.ndenumerate(ge.latest_departure(level_of(game))):
        assert value == float(game.margin(cell)), cell


def check_explanation(game):
    found = ge.explain(level_of(game))
    assert (found.reason, found.margin) == (game.reason(), game.margin())
    assert len(str(found).splitlines()) > 1
    for call in filter(None, [found.closest_call, found.cut_off]):
        assert call.deadline == game.deadline[call.cell]
    if found.reason == "outrun":
        assert found.closest_call.deadline - 1 - found.closest_call.tick == found.margin
        assert found.cut_off.deadline <= found.cut_off.tick
    assert (len(found.doors) > 0) == (found.reason == "locked")
    assert (found.region is not None) == (found.margin == -inf)
    for door in found.doors:
        assert game.at[door.cell] == door.name.upper()
        assert (door.key == "missing") == (door.name not in [*game.at.values(), *game.holding])


def check_audit(game):
    report = ge.audit(level_of(game))
    assert (report.route and report.route.ticks, report.complete) == (game.ticks(), True)
    lost = game.softlocks()
    assert (report.softlock is None) == (not lost)
    if lost:
        state = game.state_after(report.softlock)
        assert lost[state] == len(report.softlock) == min(lost.values())
        assert report.culprit.cell == state[0]
    assert [item.cell for item in report.unreachable] == game.never_entered()
