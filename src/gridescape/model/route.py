"""A way through a level."""

from functools import cached_property
from typing import Any, NamedTuple

from .errors import quoted
from .grid import Position
from .moves import MOVES, read_moves
from .settings import position
from .value import Value


class Landing(NamedTuple):
    """The move with this number, from 1, ends on `cell`, and not where its letter points."""

    move: int
    cell: Position


class Route(Value):
    """The `moves`, as letters, that lead from `start` to the goal in `ticks`.

    A route that is built by hand knows no level, so it takes a tick a move and meets no portal.
    `replay` gives the route that the same moves make in a level.
    Raises InputError for a bad start, or a letter that is no move.

    >>> ge.Route((0, 0), "RD").cells
    ((0, 0), (0, 1), (1, 1))
    """

    start: Position
    moves: str
    ticks: int
    landings: tuple[Landing, ...]

    def __init__(self, start: Position, moves: str) -> None:
        moves = read_moves(moves)
        self._set(start=position(start, "start"), moves=moves, ticks=len(moves), landings=())

    @property
    def steps(self) -> int:
        return len(self.moves)

    @cached_property
    def cells(self) -> tuple[Position, ...]:
        """The (row, column) of the start, and of the end of each move."""
        landings = dict(self.landings)
        offsets = {letter: (move.down, move.right) for letter, move in MOVES.items()}
        cells = [self.start]
        for step, letter in enumerate(self.moves, 1):
            (row, column), (down, right) = cells[-1], offsets[letter]
            cells.append(landings.get(step) or (row + down, column + right))
        return tuple(cells)

    def _identity(self) -> tuple[Any, ...]:
        return self.start, self.moves, self.ticks, self.landings

    def __reduce__(self) -> tuple[Any, ...]:
        return played_route, self._identity()

    def __repr__(self) -> str:
        ticks = "" if self.ticks == self.steps else f", ticks={self.ticks}"
        return f"Route(start={self.start}, moves={quoted(self.moves)}{ticks})"


def played_route(
    start: Position, moves: str, ticks: int, landings: tuple[Landing, ...] = ()
) -> Route:
    """A route that was played in a level, and so needs no check."""
    route = object.__new__(Route)
    fields = route.__dict__  # `_set` takes twice as long, which shows on a short route
    fields["start"], fields["moves"] = start, moves
    fields["ticks"], fields["landings"] = ticks, landings
    return route
