"""Each of these asserts that one answer for a game is the slow reference's."""

from math import inf

import numpy as np
import pytest
from games import level_of

import gridescape as ge
from gridescape.analysis.examination import examine
from gridescape.analysis.story import solve_and_tell
from gridescape.engine.limits import Limits
from gridescape.engine.rules.world import World
from gridescape.engine.trace import Trace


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
        assert (game.kind[door.cell], game.name[door.cell]) == ("door", door.name)
        keys = [*game.key_cells.values(), *game.holding]
        assert (door.key == "missing") == (door.name not in keys)
    if found.reason == "stuck":
        assert found.region.size == len(game.entered())
        if "no move ends on one" in str(found):
            assert all(game.kind[cell] != "exit" for cell, _ in game.every_state()[0])


def check_best_try(game):
    """It wins with the least head start, and is a shortest route that does."""
    story = solve_and_tell(World(level_of(game)), Limits())
    assert (story.explanation.reason == "outrun") == (game.reason() == "outrun")
    if game.reason() == "outrun":
        wait = game.margin()
        assert game.play(story.attempt, wait)[-1][1] - wait == game.ticks(wait)
        assert game.legal_moves(story.attempt) == max(0, story.cut_off_move - 1)
        assert not story.attempt or game.has_won([*game.follow(story.attempt)][-1][1])


def check_audit(game):
    verdict, report, *_ = examine(level_of(game), Limits())
    assert (report.route and report.route.ticks, report.complete) == (game.ticks(), True)
    lost = {} if game.can_restart else game.softlocks()
    assert (report.softlock is None) == (not lost)
    if lost:
        state = game.state_after(report.softlock)
        assert lost[state] == len(report.softlock) == min(lost.values())
        assert report.culprit.cell == state[0]
    assert [item.cell for item in report.unreachable] == game.never_entered()
    assert ([skip.role for skip in report.skippable], report.has_all_skippable) == (
        game.skippable(),
        True,
    )
    for role, moves in report.skippable:
        assert game.wins(moves)
        assert not any(move.touched() & game.locks()[role] for move, _ in game.follow(moves))
    if game.ticks() is None:
        assert verdict == "unwinnable"
    elif lost:
        assert verdict == "soft-lock"
    elif verdict != "unsure":
        assert verdict == ("passed" if game.par in (None, game.ticks()) else "wrong-par")


def check_moves(game, moves):
    """`replay` and the trace accept them if they are a route, and else fail at the same move."""
    level = level_of(game)
    with Limits() as solver:
        trace = Trace(World(level), moves, solver)
    if game.wins(moves):
        cells, ticks = zip(*game.play(moves), strict=True)
        route = ge.replay(level, moves)
        assert (route.cells, route.ticks) == (cells, ticks[-1])
        assert (trace.failure, trace.cells) == (None, cells)
        assert tuple(trace.step_ticks[step] for step in trace.last_steps) == ticks
    else:
        with pytest.raises(ge.RouteError) as refusal:
            ge.replay(level, moves)
        assert trace.failure is not None
        assert refusal.value.legal_moves == len(trace.moves) == game.legal_moves(moves)
