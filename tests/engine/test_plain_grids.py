"""The quick ways into and across a plain grid give what the careful ways give."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gridescape as ge
from gridescape.kernels.arrays.cells import census
from gridescape.kernels.arrays.plain_array import read_plain
from gridescape.model.grid import MAX_CELLS

FLOORS = arrays(bool, st.tuples(st.integers(0, 4), st.integers(0, 4)), fill=st.just(True))
NUMBERS = st.integers(0, 2) | st.sampled_from([-1, 4, 2**32, 2**63, -(2**70)])
POSITIONS = st.tuples(NUMBERS, NUMBERS) | st.lists(NUMBERS, min_size=1, max_size=3)


def outcome(function, *arguments):
    try:
        return np.asarray(function(*arguments)).tolist()
    except ge.InputError as error:
        return str(error)


@given(FLOORS, POSITIONS, st.lists(POSITIONS, max_size=3))
def test_plain_arguments_give_the_same_result_or_message(floor, start, exits):
    def outcomes():
        level = outcome(ge.Level.from_array, floor, start, exits)
        return level, outcome(ge.distances, floor, exits)

    quick = outcomes()
    with (
        patch("gridescape.model.level.read_plain", return_value=None),
        patch("gridescape.model.arrays.place_plain", return_value=None),
    ):
        assert outcomes() == quick


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), max_size=5))
def test_the_reader_counts_as_a_census_does(exits):
    cells, width, _, counted = read_plain(np.ones((4, 5), bool), (0, 0), exits, MAX_CELLS)
    assert counted == census(cells, width + 1)


def test_an_array_in_any_order_gives_the_same_level():
    floor = np.array([[1, 1, 0], [0, 1, 1]], bool)
    level = ge.Level.from_array(floor, (0, 0), [(1, 2)])
    for twin in (np.asfortranarray(floor), floor.repeat(2, 1)[:, ::2], memoryview(floor)):
        assert ge.Level.from_array(twin, (0, 0), [(1, 2)]) == level


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("gap", range(29, 35))
def test_a_detour_at_the_rim_of_the_window_beats_a_longer_one_inside(gap, turns):
    rows = np.full((gap + 1, 33), "#")
    rows[:, 0] = rows[:, 2] = rows[gap, 1] = "."  # round the wall: 2 * gap + 2 moves
    rows[0, 0], rows[0, 2] = "@", ">"
    winding = np.full((gap + 1, 21), "#")
    winding[0:9:2] = winding[1:9:4, 0] = winding[3:9:4, 19] = "."
    winding[1:, 20], winding[8, 10] = "#", ">"
    text = "\n".join(map("".join, np.rot90(np.hstack([winding, rows]), turns)))
    assert ge.solve(ge.parse(text)).steps == 2 * gap + 2
