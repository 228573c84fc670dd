"""A doubt is dropped only if its cells can play no part."""

import pytest
from games import level_of
from reacting_games import REACTING, random_reacting_game

import gridescape as ge
from gridescape.analysis.slips import within_reach

MOST_STATES = 2_000


def touched_cells(game):
    """By the player or by a crate that has moved, in the reference's runs."""
    states, cells = [game.first_state()], set()
    seen = set(states)
    for state in states:
        for move, after in game.successors(state):
            if not game.pits & move.touched():
                cells |= move.touched() | (after[1].crates - state[1].crates)
                if after not in seen and len(seen) < MOST_STATES:
                    seen.add(after)
                    states.append(after)
    return cells


@pytest.mark.parametrize("mechanic", REACTING)
def test_the_reach_holds_every_cell_that_a_run_touches(mechanic):
    for seed in range(20):
        game = random_reacting_game(f"reach {mechanic} {seed}", always=[mechanic])
        level = level_of(game)
        reach, width = within_reach(level), level.shape[1]
        assert all(reach[row * width + column] for row, column in touched_cells(game)), game


@pytest.mark.parametrize(("text", "reach"), [("@$<.#.", "111100"), ("@.<.#$", "111000")])
def test_a_crate_goes_where_the_player_cannot(text, reach):
    rules = ge.Rules(legend={"$": "crate", "<": "one-way left"}, goal="edge")
    assert "".join(map(str, within_reach(ge.parse(text, rules)))) == reach
