"""The layout of a map for a distance field."""

from collections.abc import Mapping
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..model.moves import Corners, MoveKind, moves_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Indices = TypeVar("Indices", int, NDArray[np.int32])


class Axes(NamedTuple):
    """A number for each axis. A 2-D map is one layer."""

    layer: int
    row: int
    column: int


class Motion(NamedTuple):
    """A move as `fill_field` takes it: in offsets, with the cells beside it that must be floor."""

    offset: int
    ticks: int
    beside: tuple[int, int] = (0, 0)


class Frame:
    """A flat layout of the map, with enough walls around it that no move needs a bounds check."""

    def __init__(self, shape: Axes, corners: Corners, ticks: Mapping[MoveKind, int]) -> None:
        # Leaving out the moves that are longer than the map keeps a thin map's frame thin.
        moves = [
            m for m in moves_of(ticks) if abs(m.down) < shape.row and abs(m.right) < shape.column
        ]
        # The walls after one row or layer are also the walls before the next.
        rows = shape.row + max((move.down for move in moves), default=0)
        columns = shape.column + max((move.right for move in moves), default=0)
        self.shape, self.padded = shape, Axes(shape.layer, rows, columns)
        self.strides = Axes(rows * columns, columns, 1)
        self.motions = []
        for move in moves:
            down, has_corners = move.down * columns, move.kind == "diagonal" and corners == "solid"
            beside = (down, move.right) if has_corners else (0, 0)
            self.motions.append(Motion(down + move.right, ticks[move.kind], beside))
        if shape.layer > 1:
            self.motions += [Motion(way * self.strides.layer, ticks["straight"]) for way in (-1, 1)]
        self.margin = max((motion.offset for motion in self.motions), default=0)
        self.size = self.margin + prod(self.padded) + self.margin

    def around(self, values: "NDArray[np.uint8]") -> "NDArray[np.uint8]":
        """A framed copy, with 0 in the frame."""
        import numpy as np

        framed = np.zeros(self.size, np.uint8)
        padded = framed[self.margin : self.size - self.margin].reshape(self.padded)
        padded[:, : self.shape.row, : self.shape.column] = values
        return framed

    def cells(self, indices: "Indices") -> "Indices":
        """The framed cell of a row-major index, or of each in an array."""
        cells = self.margin + indices
        row_gap = self.padded.column - self.shape.column
        layer_gap = (self.padded.row - self.shape.row) * self.strides.row
        for length, gap in (
            (self.shape.column, row_gap),
            (self.shape.row * self.shape.column, layer_gap),
        ):
            cells += indices // length * gap
        return cells

    def position(self, cell: int) -> Axes:
        layer, rest = divmod(cell - self.margin, self.strides.layer)
        return Axes(layer, *divmod(rest, self.strides.row))


@lru_cache(maxsize=64)  # a game asks for the same small field on every turn
def frame_of(
    extents: tuple[int, ...], corners: Corners, timed_kinds: tuple[tuple[MoveKind, int], ...]
) -> Frame:
    shape = Axes(*extents) if len(extents) == 3 else Axes(1, *extents)
    return Frame(shape, corners, dict(timed_kinds))
