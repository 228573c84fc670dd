"""A level: a grid, a start and rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..kernels.cells import EXIT, FIRST_KEY
from .errors import InputError, quoted
from .grid import Grid, Position
from .roles import Palette
from .rules import Rules, rules_or_default
from .value import Value

if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import ArrayLike

MAX_SPENT_CELLS = 64


class Level(Value):
    """A map with its rules. Make one with `parse`, `load` or `Level.from_array`."""

    start: Position
    rules: Rules
    _grid: Grid
    _start: int
    _supplied: bytes | None  # the caller's own deadlines, framed like the grid

    def __init__(self) -> None:
        raise InputError("make a Level with parse(text), load(path) or Level.from_array(...)")

    @classmethod
    def _of(cls, grid: Grid, start: int, rules: Rules, supplied: bytes | None = None) -> Level:
        if rules.keys == "spent":
            count = sum(n for code, n in grid.counts.items() if code >= FIRST_KEY)
            if count > MAX_SPENT_CELLS:
                raise InputError(
                    f"the map has {count:,} key and door cells, and with spent keys the limit is "
                    f"{MAX_SPENT_CELLS}. Remove some or split the level"
                )
        level = object.__new__(cls)
        level._set(
            start=grid.position(start), rules=rules, _grid=grid, _start=start, _supplied=supplied
        )
        return level

    @classmethod
    def from_array(
        cls,
        walkable: ArrayLike,
        start: ArrayLike,
        exits: ArrayLike | Iterable[Position] = (),
        deadlines: ArrayLike | None = None,
        *,
        rules: Rules | None = None,
    ) -> Level:
        """A level from a 2-D array that is true on floor. Positions are (row, column)."""
        from . import arrays

        rules = rules_or_default(rules)
        floor = arrays.checked_floor(walkable)
        width = floor.shape[1]
        start_cell = memoryview(arrays.open_cells([start], "start", floor)).cast("i")[0]
        cells = arrays.framed_cells(floor, arrays.open_cells(exits, "exit", floor))
        supplied = None if deadlines is None else arrays.framed_deadlines(deadlines, floor)
        level = cls._of(Grid(cells, width, Palette()), start_cell, rules, supplied)
        level._require_exit("Pass exits=[(row, column)]")
        return level

    @property
    def shape(self) -> tuple[int, int]:
        """(height, width)"""
        return self._grid.height, self._grid.width

    def _require_exit(self, advice: str) -> None:
        if EXIT not in self._grid.counts and self.rules.goal in ("exit", "keys-then-exit"):
            raise InputError(
                f'the map has no exit, which the goal "{self.rules.goal}" needs. {advice}'
            )

    def _changed(self, codes: dict[int, int] | None = None, **settings: Any) -> Level:
        """This level with other cells or rules."""
        grid = self._grid.with_codes(codes) if codes else self._grid
        rules = self.rules._changed(**settings) if settings else self.rules
        return Level._of(grid, self._start, rules, self._supplied)

    def _identity(self) -> tuple[Any, ...]:
        grid = self._grid
        return grid.cells, grid.width, grid.palette, self._start, self.rules, self._supplied

    def __repr__(self) -> str:
        height, width = self.shape
        return f"<Level {height} x {width}, start {self.start}, goal {self.rules.goal}>"


def require_level(level: object) -> None:
    if not isinstance(level, Level):
        raise InputError(f"expected a Level, from parse, load or from_array, not {quoted(level)}")
