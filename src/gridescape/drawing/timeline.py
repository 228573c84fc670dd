"""The player's steps, as the engine's trace has them. A step may take many ticks or none."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.limits import Limits
from ..engine.rules.world import World
from ..engine.trace import Trace
from ..model.grid import Position


class Stock(NamedTuple):
    """From each of `steps` on, the player has the matching one of `counts`."""

    kind: Literal["key", "break", "jump"]
    name: str
    steps: list[int]
    counts: list[int]

    def at(self, step: int) -> int:
        return self.counts[bisect_right(self.steps, step) - 1]


class Timeline:
    """Step 0 is the start. The arrays have a row for each step, the plan's too.

    A step `enters` a cell and `ends` there, or at the far end if that cell is a portal. The player
    makes the steps up to `made`, and all that happens does so by the step that is `survived`. A bad
    move fails on the `last` step, which is not made, and takes no time unless it is too late.
    """

    def __init__(
        self, world: World, moves: str, plan: str, bad_move_to: Position | None, is_caught: bool
    ) -> None:
        trace = trace_of(world.departing_at(None), moves + plan)
        late = trace_of(world, moves + plan).closest if is_caught else None
        self._grid, self._at_start = world.grid, trace.at_start
        self.move_ends = np.array(trace.last_steps, np.int64)  # the step on which each move ends
        self.made = self.last = late.step if late else int(self.move_ends[len(moves)])
        kept = self.last + 1 if late and bad_move_to else None
        self.enters = self._positions(trace.entered[:kept])
        self.ends = self._positions(trace.reached[:kept])
        self.ticks = np.array(trace.step_ticks[:kept], np.int64)
        if bad_move_to:
            if len(self.ticks) - 1 == self.move_ends[len(moves)]:  # its first step is refused
                self.enters, self.ends = (
                    np.vstack([a, bad_move_to]) for a in (self.enters, self.ends)
                )
                self.ticks = np.append(self.ticks, self.ticks[-1])
            self.last = len(self.ticks) - 1
            self.made, late = self.last - 1, None
        self.survived = self.made - bool(late)
        self.stop: Position = late.cell if late else tuple(self.ends[self.made].tolist())
        self.moments = [moment for moment in trace.moments if moment.step <= self.survived]
        self.offsets = self.enters[1:] - self.ends[:-1]  # for each step after the start
        self.is_jump = np.abs(self.offsets).max(axis=1, initial=0) > 1
        move_ticks = np.asarray(trace.step_ticks)[self.move_ends]
        self.takes_a_tick_a_move = bool((np.diff(move_ticks) == 1).all())

    def position(self, step: int) -> Position:
        """Where the player stands."""
        return self.stop if step >= self.made else tuple(self.ends[step].tolist())

    def move_of(self, step: int) -> int:
        return int(np.searchsorted(self.move_ends, step))

    @cached_property
    def rests(self) -> NDArray[np.int64]:
        """The steps on which the start and the moves that are made end."""
        return np.append(self.move_ends[self.move_ends < self.made], self.made)

    @cached_property
    def pushes(self) -> dict[int, list[list[Position]]]:
        """For each step that pushes, the cells that each crate passes, from first to last."""
        ways: dict[int, list[list[Position]]] = {}
        for _, step, (_, (row, column), kind, _), end, _ in self.moments:
            if kind == "push":
                down, right = self.offsets[step - 1].tolist()
                cells = range(abs(end[0] - row) + abs(end[1] - column) + 1)
                ways.setdefault(step, []).append(
                    [(row + n * down, column + n * right) for n in cells]
                )
        return ways

    def number(self, position: Position) -> int:
        """Cells are counted row by row."""
        return position[0] * self._grid.width + position[1]

    def numbers(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        return positions[:, 0] * self._grid.width + positions[:, 1]

    @cached_property
    def stocks(self) -> list[Stock]:
        """All that the player ever holds."""
        has = self._at_start
        stocks = [Stock("key", name, [0], [count]) for name, count in has.keys.items()]
        stocks += [Stock("break", "", [0], [has.breaks])] if has.breaks else []
        stocks += [Stock("jump", "", [0], [has.jumps])] if has.jumps else []
        found: dict[tuple[str, str], Stock] = {(stock.kind, stock.name): stock for stock in stocks}
        for _, step, (_, _, _, name), _, has in self.moments:
            if name in has.keys and ("key", name) not in found:
                found["key", name] = Stock("key", name, [0], [0])
            counts = has.keys.get(name, 0), has.breaks, has.jumps or 0
            for which, count in zip(
                [("key", name), ("break", ""), ("jump", "")], counts, strict=True
            ):
                if (stock := found.get(which)) and stock.counts[-1] != count:
                    stock.steps.append(step)
                    stock.counts.append(count)
        return list(found.values())

    def _positions(self, cells: Sequence[int]) -> NDArray[np.int64]:
        unframed = np.array(cells, np.int64) - self._grid.cell((0, 0))
        return np.column_stack(np.divmod(unframed, self._grid.stride))


def trace_of(world: World, moves: str) -> Trace:
    with Limits() as solver:
        return Trace(world, moves, solver)
