"""The engine agrees with the slow reference on random levels."""

from math import inf
from unittest.mock import patch

import numpy as np
import pytest
from games import dungeons, games, level_of
from hypothesis import assume, given
from hypothesis import strategies as st
from reference import Game

import gridescape as ge
from gridescape.engine import legs, search


def check_route(game):
    level = level_of(game)
    route = ge.solve(level)
    assert (route and route.steps) == game.steps()
    if route:
        assert ge.replay(level, route.moves) == route == ge.solve(level_of(game))
        assert game.has_won(game.state_after(route.moves))


@given(games())
def test_routes_are_shortest_and_replay(game):
    check_route(game)


@given(games(side=30, names=""))
def test_routes_without_keys(game):
    check_route(game)


@pytest.mark.parametrize("patience", [10**9, 300], ids=["patient", "impatient"])
@given(seed=st.integers(0, 2**32))
def test_a_dash_across_several_words(patience, seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 30), rng.choice([63, 64, 65, 127, 128, 200])
    cells = np.where(rng.random(shape) < rng.choice([0, 0.1, 0.25, 0.35]), "#", ".")
    corner, start = rng.integers(shape, size=(2, 2))
    for near in rng.integers(-4, 5, (rng.choice([1, 1, 5]), 2)):
        cells[tuple(np.clip(corner + near, 0, np.subtract(shape, 1)))] = ">"
    cells[tuple(start)] = "@"
    assume(">" in cells)

    def dash(*arguments):
        *first, _, budget = arguments
        return real_dash(*first, patience, budget)

    real_dash = legs.dash
    with patch.object(legs, "dash", dash):
        check_route(Game(["".join(row) for row in cells]))


@given(games(extreme=True))
def test_routes_under_extreme_speeds_and_delays(game):
    check_route(game)


@pytest.mark.parametrize("planes", [True, False], ids=["planes", "tour"])
@given(game=games(side=9, names="abcde"))
def test_the_searches_for_large_levels_are_exact_too(planes, game):
    with (
        patch.object(search, "_FEW_STATES", 0),
        patch.object(legs, "_WIDE", 0),
        patch.object(search, "_has_few_key_sets", lambda *_: planes),
    ):
        check_route(game)


@given(games(side=7, names="abcdefgh"), st.sampled_from(["keys", "keys-then-exit"]))
def test_tours_of_many_keys(game, goal):
    game.goal = goal
    with patch.object(search, "_FEW_STATES", 0):
        check_route(game)


@given(games(extreme=True))
def test_deadlines(game):
    for cell, tick in np.ndenumerate(ge.deadlines(level_of(game))):
        expected = game.deadline[cell]
        assert tick == (ge.NEVER if expected == inf else min(expected, ge.NEVER - 1))


@given(games(side=4), st.text("UDLR", max_size=5))
def test_replay_accepts_exactly_the_legal_routes(game, moves):
    try:
        states = [game.state_after(moves[:tick]) for tick in range(len(moves) + 1)]
        safe = all(tick < game.deadline[cell] for tick, (cell, _) in enumerate(states))
        legal = safe and game.has_won(states[-1])
    except (KeyError, AssertionError):
        legal = False
    if legal:
        assert ge.replay(level_of(game), moves).cells == tuple(cell for cell, _ in states)
    else:
        with pytest.raises(ge.RouteError):
            ge.replay(level_of(game), moves)


@given(games() | games(side=5, extreme=True) | games(side=20, names=""))
def test_margin(game):
    assert ge.margin(level_of(game)) == game.margin()


@given(games())
def test_explanations_are_true(game):
    found = ge.explain(level_of(game))
    assert found.reason == game.reason()
    assert found.margin == game.margin()
    assert len(str(found).splitlines()) > 1
    if call := found.closest_call:
        assert call.deadline == game.deadline[call.cell]
    if found.reason == "outrun":
        assert call.deadline - 1 - call.tick == found.margin
    if found.reason == "locked":
        assert found.doors
    for door in found.doors:
        assert game.at[door.cell] == door.name.upper()
        assert (door.key == "missing") == (door.name not in [*game.at.values(), *game.holding])


@given(games(side=4, names="ab") | games(side=3, names="a", extreme=True) | games(names=""))
def test_latest_departure(game):
    for cell, value in np.ndenumerate(ge.latest_departure(level_of(game))):
        blocked = game.at[cell] == "#" or game.at[cell].isupper()
        assert value == (-inf if blocked else float(game.margin(cell)))


@given(games(side=7, names="abc", timed=False) | dungeons())
def test_audit(game):
    report = ge.audit(level_of(game))
    lost = game.softlocks()
    assert (report.softlock is None) == (not lost)
    if lost:
        state = game.state_after(report.softlock)
        assert lost[state] == len(report.softlock) == min(lost.values())
        assert report.culprit.cell == state[0]
        assert report.culprit.role.startswith(("door", "one-way"))
    assert [item.cell for item in report.unreachable] == game.never_entered()
