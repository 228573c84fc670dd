"""Positions that can be read in two ways are refused, and the advice gives each reading."""

import re

import numpy as np
import pytest

import gridescape as ge

OPEN = np.ones((3, 4), bool)
CELLS = [(0, 2), (1, 0)]
MASK = np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0]], bool)


def zeros_of(field):
    return list(map(tuple, np.argwhere(field == 0).tolist()))


# Each gives the cells that a call took the positions for.
READERS = {
    "distances": lambda floor, given: zeros_of(ge.distances(floor, given)),
    "weighted": lambda floor, given: zeros_of(ge.distances(floor, given, ticks={"straight": 2})),
    "from_array": lambda floor, given: ge.Level.from_array(floor, (0, 0), given).find("exit"),
    "no start": lambda floor, given: ge.Level.from_array(floor, exits=given).find("exit"),
    "rules": lambda _, given: list(ge.Rules(exits=given).exits),
}
each_reader = pytest.mark.parametrize("reader", READERS)


def advised(message, given):
    """The values of the expressions that a message says to pass."""
    names = {"np": np, "mask": MASK, "sources": given, "exits": given}
    expressions = re.findall(r"(?:pass|or) ((?:np\.|list\().+?)(?=, which|, or|\. If|$)", message)
    return [eval(expression, names) for expression in expressions]


@each_reader
@pytest.mark.parametrize(
    "given", [np.nonzero(MASK), ([0, 1], [2, 0]), (range(2), np.uint8([2, 0]))]
)
def test_rows_and_columns_of_two_cells(reader, given):
    with pytest.raises(ge.InputError, match="can be read in two ways") as caught:
        READERS[reader](OPEN, given)
    other, message = [(0, 1), (2, 0)], str(caught.value)
    assert [READERS[reader](OPEN, one) for one in advised(message, given)] == [CELLS, CELLS, other]
    assert str(CELLS) in message and str(other) in message


def test_layers_rows_and_columns_of_three_cells():
    cube, cells = np.ones((3, 3, 3), bool), [(0, 0, 1), (0, 2, 2), (1, 1, 0)]
    with pytest.raises(ge.InputError, match=re.escape(str(cells))):
        ge.distances(cube, tuple(np.transpose(cells)))
    assert zeros_of(ge.distances(cube, tuple(cells))) == cells


@each_reader
@pytest.mark.parametrize("count", [0, 1, 3])
def test_nonzero_is_refused_whatever_it_finds(reader, count):
    with pytest.raises(ge.InputError):
        READERS[reader](OPEN, np.nonzero(np.arange(12).reshape(3, 4) < count))


@each_reader
@pytest.mark.parametrize(
    "given",
    [CELLS, tuple(CELLS), set(CELLS), [[0, 2], [1, 0]], np.argwhere(MASK), list(np.argwhere(MASK))],
)
def test_two_positions(reader, given):
    assert READERS[reader](OPEN, given) == CELLS


@pytest.mark.parametrize("reader", [name for name in READERS if name != "rules"])
@pytest.mark.parametrize("form", [list, np.array, np.uint8])
def test_a_mask_of_numbers_on_a_map_of_two_columns(reader, form):
    floor, given = np.ones((3, 2), bool), form([[0, 0], [0, 0], [0, 1]])
    with pytest.raises(ge.InputError, match="can be read in two ways") as caught:
        READERS[reader](floor, given)
    readings = [READERS[reader](floor, one) for one in advised(str(caught.value), given)]
    assert readings == [[(2, 1)], [(0, 0), (0, 1)]]
    cells = [(0, 1), (1, 0), (1, 1)]
    assert READERS[reader](floor, np.array(cells)) == READERS[reader](floor, cells[::-1]) == cells


def test_a_mask_of_numbers_on_a_wider_map():
    with pytest.raises(ge.InputError, match="A mask must hold booleans"):
        ge.distances(OPEN, MASK.astype(int))


@pytest.mark.parametrize("position", [{1, 0}, {0: 1, 1: 2}])
def test_a_position_needs_an_order(position):
    with pytest.raises(ge.InputError, match=r"must be a \(row, column\)"):
        ge.parse("@..\n..>").replace(start=position)
