"""Finds where walls that are drawn freely leave a gap, or close one, finer than the grid shows."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...model.grid import Position
from .areas import Box, Cells, runs_of
from .outlines import Outline

_NARROW = 0.5  # of a cell


class WallEdges:
    """Takes outlines in cells. All is worked out along rows, and again with the axes swapped."""

    def __init__(self) -> None:
        self._axes = _AlongRows(), _AlongRows()

    def add(self, outline: Outline, window: Box) -> None:
        is_on_grid = all(point.real % 1 == point.imag % 1 == 0 for point in outline.points)
        if outline.form == "area" and not (is_on_grid and outline.is_upright_rectangle()):
            self._axes[0].add(outline, window.rows)
            self._axes[1].add(outline.mapped(lambda z: complex(z.imag, z.real)), window.columns)

    def narrow_gaps(self, is_open: NDArray[np.bool_], frame: Box) -> Cells:
        """The open cells that walls reach far into from two opposite sides."""
        across, down = (axis.narrow() for axis in self._axes)
        return _open_among(
            [[cell] for cell in across] + [[at[::-1]] for at in down], is_open, frame
        )

    def cuts(self, is_open: NDArray[np.bool_], frame: Box) -> Cells:
        """The pairs of open neighbours with a wall between their centres."""
        across, down = (axis.cuts for axis in self._axes)
        pairs = [[(r, c - 1), (r, c)] for r, c in across] + [[(r - 1, c), (r, c)] for c, r in down]
        return _open_among(pairs, is_open, frame)


class _AlongRows:
    def __init__(self) -> None:
        self.cuts: set[Position] = set()  # the cell after each
        # How far walls reach into a cell from its left, and from its right.
        self._depths: tuple[dict[Position, float], ...] = {}, {}

    def add(self, outline: Outline, window: range) -> None:
        first, last = outline.bounds()
        for row, start, stop in zip(
            *(part.tolist() for part in runs_of(outline, window)), strict=True
        ):
            inside, after = _next_centre(start), _next_centre(stop)
            # A tip that ends within the row can be walked round.
            if inside == after and first.imag <= row and last.imag >= row + 1:
                self.cuts.add((row, after))
            reaches = ((row, after), stop - after), ((row, inside - 1), inside - start)
            for depths, (cell, depth) in zip(self._depths, reaches, strict=True):
                if depth > depths.get(cell, 0):
                    depths[cell] = depth

    def narrow(self) -> Iterator[Position]:
        left, right = self._depths
        return (cell for cell in left if cell in right and 1 - left[cell] - right[cell] < _NARROW)


def _next_centre(x: float) -> int:
    return -int((0.5 - x) // 1)


def _open_among(groups: list[list[Position]], is_open: NDArray[np.bool_], frame: Box) -> Cells:
    def is_free(row: int, column: int) -> bool:
        is_inside = row in frame.rows and column in frame.columns
        return is_inside and is_open[row - frame.rows.start, column - frame.columns.start]

    cells = [cell for group in groups if all(is_free(*cell) for cell in group) for cell in group]
    return Cells(*np.array(cells, np.int64).reshape(-1, 2).T)
