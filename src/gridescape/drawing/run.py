"""A scene's moves as a timeline. It goes by step, as a move may take many ticks or none."""

from bisect import bisect_right
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.limits import Limits
from ..engine.rules.world import World
from ..engine.trace import Trace
from ..model.grid import Position
from ..model.moves import MOVES

NOT_USED = 2**31 - 1  # in place of a step

_OFFSETS = np.zeros((128, 2), np.int64)
_OFFSETS[[ord(letter) for letter in MOVES]] = [(move.down, move.right) for move in MOVES.values()]


class Stock(NamedTuple):
    """From each of `steps` on, the player has the matching one of `counts`."""

    kind: Literal["key", "break", "jump"]
    name: str
    steps: list[int]
    counts: list[int]

    def at(self, step: int) -> int:
        return self.counts[bisect_right(self.steps, step) - 1]


class Run:
    """Step 0 is the start, and step n is move n. The arrays have a row for each, the plan's too.

    A move `enters` a cell and `ends` there, or at the far end if that cell is a portal. The player
    makes the first `made` moves. A bad move after them is the `last` step, which shows why it is
    bad: at the tick when it would arrive if it is too late, and otherwise with no time passed.
    """

    def __init__(self, world: World, moves: str, plan: str, ends_on_bad_move: bool) -> None:
        self.trace = trace = trace_of(world.departing_at(None), moves + plan)
        self.letters, self.made = moves + plan, len(moves)
        self.last = self.made + ends_on_bad_move
        self.moments = [moment for moment in trace.moments if moment.step <= self.made]
        self._width = world.grid.width
        self.offsets = _OFFSETS[np.frombuffer(self.letters.encode(), np.uint8)]
        self.ticks = np.array(trace.step_ticks, np.int64)[trace.last_steps]
        if any(moment.event.kind == "portal" for moment in trace.moments):
            ends = np.fromiter(chain.from_iterable(trace.cells), np.int64).reshape(-1, 2)
        else:  # far quicker for a long route
            start = world.grid.position(world.start)
            ends = np.vstack([start, self.offsets[: len(trace.moves)]]).cumsum(axis=0)
        if len(trace.moves) < len(self.letters):
            ends = np.vstack([ends, ends[-1] + self.offsets[-1]])
            self.ticks = np.append(self.ticks, self.ticks[-1])
        self.ends: NDArray[np.int64] = ends
        self.enters: NDArray[np.int64] = np.vstack([ends[0], ends[:-1] + self.offsets])
        self.takes_a_tick_a_move = bool((np.diff(self.ticks[: len(trace.last_steps)]) == 1).all())

    def position(self, step: int) -> Position:
        """Where the player stands."""
        row, column = self.ends[min(step, self.made)].tolist()
        return row, column

    def numbers(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        """Cells counted row by row."""
        return positions[:, 0] * self._width + positions[:, 1]

    def first_entries(self) -> tuple[tuple[NDArray[np.int64], ...], NDArray[np.intp]]:
        """The rows and columns of the cells that the player enters, and the first step for each."""
        _, steps = np.unique(self.numbers(self.enters[: self.made + 1]), return_index=True)
        return tuple(self.enters[steps].T), steps

    @cached_property
    def is_jump(self) -> NDArray[np.bool_]:
        """For each move."""
        return np.asarray(np.abs(self.offsets).max(axis=1, initial=0) > 1)

    @cached_property
    def stocks(self) -> list[Stock]:
        """All that the player ever holds."""
        has = self.trace.at_start
        stocks = [Stock("key", name, [0], [count]) for name, count in has.keys.items()]
        stocks += [Stock("break", "", [0], [has.breaks])] if has.breaks else []
        stocks += [Stock("jump", "", [0], [has.jumps])] if has.jumps else []
        found = {(stock.kind, stock.name): stock for stock in stocks}
        for _, step, event, _, has in self.moments:
            if event.kind in ("key", "unlock"):
                stock = found.setdefault(("key", event.name), Stock("key", event.name, [0], [0]))
                count = has.keys.get(event.name, 0)
            elif event.kind == "break":
                stock, count = found["break", ""], has.breaks
            elif event.kind == "jump":
                stock, count = found["jump", ""], has.jumps or 0
            else:
                continue
            stock.steps.append(step)
            stock.counts.append(count)
        return list(found.values())


def trace_of(world: World, moves: str) -> Trace:
    with Limits() as solver:
        return Trace(world, moves, solver)
