"""A way through a level."""

from functools import cached_property
from itertools import accumulate
from typing import Any

from .errors import quoted
from .grid import Position
from .value import Value

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


class Route(Value):
    """The `moves`, as letters from UDLR, that lead from `start` to the goal."""

    start: Position
    moves: str

    def __init__(self, start: Position, moves: str) -> None:
        self._set(start=start, moves=moves)

    @property
    def steps(self) -> int:
        return len(self.moves)

    @cached_property
    def cells(self) -> tuple[Position, ...]:
        """The (row, column) at each tick, from tick 0."""
        rows = accumulate((STEPS[move][0] for move in self.moves), initial=self.start[0])
        columns = accumulate((STEPS[move][1] for move in self.moves), initial=self.start[1])
        return tuple(zip(rows, columns, strict=True))

    def _identity(self) -> tuple[Any, ...]:
        return self.start, self.moves

    def __reduce__(self) -> tuple[Any, ...]:
        return Route, self._identity()

    def __repr__(self) -> str:
        return f"Route(start={self.start}, moves={quoted(self.moves)})"
