"""The cells of a level, in the flat, framed form that the kernels read."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ..kernels.cells import FIRST_DOOR, FIRST_HAZARD, FIRST_KEY, census, locate
from .errors import InputError, quoted
from .roles import Palette, Role

MAX_CELLS = 100_000_000
EARLIEST_DEADLINE = -100_000_000

Position = tuple[int, int]


def check_size(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise InputError(
            f"a map of {quoted(height)} x {quoted(width)} is past the limit of {MAX_CELLS:,} "
            "cells. Crop or coarsen it"
        )


class Grid:
    """One byte a cell. Each row ends in an OUTSIDE cell, and a row of them lies above and below.

    A cell is an index into `cells`; a position is (row, column). Sets of key names are bit masks.
    """

    def __init__(self, cells: bytes, width: int, palette: Palette) -> None:
        self.cells = cells
        self.width = width
        self.stride = width + 1
        self.height = len(cells) // self.stride - 2
        self.palette = palette
        self.counts, self.exit_box = census(cells, self.stride)
        self.keys = self.doors = 0
        self.hazard_codes = []
        for code in self.counts:
            if code >= FIRST_DOOR:
                self.doors |= 1 << code - FIRST_DOOR
            elif code >= FIRST_KEY:
                self.keys |= 1 << code - FIRST_KEY
            elif code >= FIRST_HAZARD:
                self.hazard_codes.append(code)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.cells, self.width, self.palette)

    def cell(self, position: Position) -> int:
        return (position[0] + 1) * self.stride + position[1]

    def position(self, cell: int) -> Position:
        return divmod(cell - self.stride, self.stride)

    def role(self, cell: int) -> Role:
        return self.palette.role(self.cells[cell])

    def find(self, code: int) -> list[int]:
        return memoryview(locate(self.cells, code, self.counts.get(code, 0))).cast("i").tolist()

    def offsets(self) -> dict[str, int]:
        return {"U": -self.stride, "D": self.stride, "L": -1, "R": 1}

    def trail(self, start: int, moves: str) -> Iterator[int]:
        """The cell at each tick, from tick 0."""
        return accumulate(map(self.offsets().__getitem__, moves), initial=start)

    def with_codes(self, changes: dict[int, int]) -> "Grid":
        cells = bytearray(self.cells)
        for cell, code in changes.items():
            cells[cell] = code
        return Grid(bytes(cells), self.width, self.palette)


def members(names: int) -> list[int]:
    """The numbers of the names in a set."""
    return [name for name in range(names.bit_length()) if names >> name & 1]
