"""Distance fields over a level's own map, with no NumPy to load."""

from array import array
from itertools import compress

from ..kernels.arrays.cells import NEVER
from ..kernels.fields.dijkstra import UNTOUCHED, fill_field, unframe_field
from ..model.level import Level, layout_of
from .frame import frame_of
from .solver import Solver


class Terrain:
    """The walls, costs and moves of a level. Its rows may be those of several layers in turn.

    A mask or a field has an entry for each cell, row by row, and a cell is an index into it.
    """

    def __init__(self, level: Level, layers: int = 1) -> None:
        layout, rules = layout_of(level), level.rules
        shape = (layout.height // layers, layout.width)
        timed_kinds = tuple((kind, rules.ticks[kind]) for kind in rules.moves)
        self._frame = frame_of(
            shape if layers == 1 else (layers, *shape), rules.corners, timed_kinds
        )
        self.floor = layout.mask(lambda role: role.kind != "wall")
        self._ground = self._framed(self.floor.replace(b"\1", bytes([UNTOUCHED])))
        self._costs = self._framed(layout.costs()) if layout.has_costs else None

    def _framed(self, values: bytes) -> bytearray:
        frame = self._frame
        framed, width = bytearray(frame.size), frame.shape.column
        for first in range(0, len(values), width):
            at = frame.cells(first)
            framed[at : at + width] = values[first : first + width]
        return framed

    def from_mask(self, sources: bytes, solver: Solver) -> "array[int]":
        """The fewest ticks to each cell from any source, or NEVER."""
        cells = compress(range(self._frame.size), self._framed(sources))
        return self._fill(array("i", cells), solver)

    def from_cell(self, source: int, solver: Solver) -> "array[int]":
        return self._fill(array("i", [self._frame.cells(source)]), solver)

    def _fill(self, sources: "array[int]", solver: Solver) -> "array[int]":
        frame, ground = self._frame, self._ground.copy()
        field, budget = array("i", [NEVER]) * frame.size, solver.budget
        if sources:
            cells, zeros = memoryview(sources), memoryview(array("i", [0]) * len(sources))
            with memoryview(field) as view:
                if fill_field(view, ground, self._costs, frame.motions, cells, zeros, 0, budget):
                    raise OverflowError
                unframe_field(view, ground, frame, budget)
        del field[len(self.floor) :]
        return field

    def farthest_pair(self, solver: Solver) -> tuple[int, int]:
        """The greatest distance between connected cells, and one end. Moves must be reversible.

        No cell is farther from v than d(v, u) plus the greatest distance from u. A cell for which
        that is no improvement needs no field of its own, which leaves few on most maps.
        """
        cells = range(len(self.floor))
        bounds = dict.fromkeys(compress(cells, self.floor), NEVER)
        best, end, wants_outlier = 0, next(iter(bounds), 0), True
        while bounds:
            # An outlying cell may beat the best, and one in the middle lowers the most bounds.
            source = (max if wants_outlier else min)(bounds, key=bounds.__getitem__)
            field, wants_outlier = self.from_cell(source, solver), not wants_outlier
            radius = max(filter(NEVER.__ne__, field))
            if radius > best:
                best, end = radius, source
            del bounds[source]
            bounds = {
                cell: min(bound, field[cell] + radius)
                for cell, bound in bounds.items()
                if bound > best and field[cell] + radius > best
            }
            solver.budget.add_work(10 * len(cells))
        return best, end
