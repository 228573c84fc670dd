"""What the recorder noted of some moves. Explanations, JSON and pictures all read this."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, cast

from ..kernels.arrays.cells import HORIZON
from ..kernels.rules import space
from ..kernels.rules.recorder import Happening
from ..model.grid import Position
from ..model.moves import MOVES
from ..model.role import GATES, Role
from .events import Event, EventKind
from .playthrough import play
from .rules.view import Locks
from .rules.world import World
from .solver import Solver

FailureKind = Literal[
    "off-map", "wall", "one-way", "corner", "locked", "no-jump", "gate", "too-late", "endless",
    "exit", "crate", "push", "hole", "shunned", "past-goal", "short-of-goal",
]  # fmt: skip

_FAILURES: dict[int, FailureKind] = {
    space.ALLOWED: "past-goal",
    space.OFF_MAP: "off-map",
    space.INTO_WALL: "wall",
    space.AGAINST_ONE_WAY: "one-way",
    space.PAST_CORNER: "corner",
    space.LOCKED: "locked",
    space.NO_JUMP_LEFT: "no-jump",
    space.GATE_SHUT: "gate",
    space.EXIT_SHUT: "exit",
    space.INTO_CRATE: "crate",
    space.CRATE_STUCK: "push",
    space.INTO_HOLE: "hole",
    space.SHUNNED: "shunned",
    space.TOO_LATE: "too-late",
    space.ENDLESS: "endless",
}


class Possessions(NamedTuple):
    keys: Mapping[str, int]  # how many of each name are in hand
    breaks: int  # left
    jumps: int | None  # left, if they are limited


class Moment(NamedTuple):
    """An event, the move and the step that it happens in, and what the player has after it."""

    move: int
    step: int
    event: Event
    target: Position  # where a portal or a push leads; else the event's own cell
    has: Possessions


class Failure(NamedTuple):
    """`move` is the number of the one that fails, or None if no move does.

    `cell` is where it goes wrong: the cell moved to if that is on the map, else the last one.
    """

    kind: FailureKind
    move: int | None
    cell: Position


class Approach(NamedTuple):
    """Where the player comes closest to a deadline. Ticks count from the departure."""

    move: int
    step: int
    cell: Position
    tick: int
    deadline: int


class Trace:
    """Moves and steps count from 1, and 0 stands for the start. `moves` are the legal ones.

    Each step has the cell that it `entered`, the one that it `reached`, which only a portal makes
    another, and one of `step_ticks`. Each legal move ends on one of the `last_steps`. Any steps
    after those are what could be made of the illegal move.
    """

    def __init__(self, world: World, moves: str, solver: Solver) -> None:
        self._world = world.with_locks(_noting_everything(world))
        self._played = played = play(self._world, moves, solver)
        self.entered, self.reached, self.step_ticks = played.footprints()
        self.last_steps: Sequence[int] = played.last_steps
        self.moves = moves[: len(self.last_steps) - 1]
        rules = world.rules
        self.at_start = Possessions(Counter(rules.holding), rules.breaks, rules.jumps)
        self.closest = self._closest()
        self.failure = self._failure(moves[len(self.moves) :][:1])

    @cached_property
    def cells(self) -> tuple[Position, ...]:
        """Those of the start and of the end of each move."""
        return tuple(self._world.grid.position(self.reached[step]) for step in self.last_steps)

    @property
    def end(self) -> Position:
        return self._world.grid.position(self.reached[self.last_steps[-1]])

    @cached_property
    def moments(self) -> tuple[Moment, ...]:
        """Nothing comes of a step that is too late."""
        is_late = self._played.refusal == space.TOO_LATE
        return tuple(m for m in self._moments() if m.step < len(self.entered) - is_late)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(moment.event for moment in self.moments if moment.move <= len(self.moves))

    def move_of(self, step: int) -> int:
        return bisect_left(self.last_steps, step)

    def _moments(self) -> Iterator[Moment]:
        grid, has = self._world.grid, self.at_start
        passed: set[int] = set()
        for step, happening, cell, detail in self._played.notes():
            kind = cast(EventKind, Happening(happening).name.lower())
            name = "" if kind in ("jump", "push") else grid.role(cell).name
            if kind == "door" and cell in passed:
                continue
            if kind == "door":
                passed.add(cell)
            elif kind in ("key", "unlock"):
                gained = 1 if kind == "key" else -self._world.tile_at(cell).price
                has = has._replace(
                    keys=+Counter({**has.keys, name: has.keys.get(name, 0) + gained})
                )
            elif kind == "break":
                has = has._replace(breaks=has.breaks - 1)
            elif kind == "jump":
                has = has._replace(jumps=(has.jumps or 0) - 1)
            elif kind in ("on", "off"):
                name = self._world.tables.signals[detail]
                if not any(grid.count(Role(gate, name)) for gate in GATES):
                    continue
            event = Event(self.step_ticks[step], grid.position(cell), kind, name)
            target = grid.position(detail if kind in ("portal", "push") else cell)
            yield Moment(self.move_of(step), step, event, target, has)

    def _closest(self) -> Approach | None:
        spare, step = self._played.spare, self._played.tightest_step
        if spare >= HORIZON:
            return None
        cell, tick = self._world.grid.position(self._played.tightest_cell), self.step_ticks[step]
        return Approach(self.move_of(step), step, cell, tick, tick + spare + 1)

    def _failure(self, letter: str) -> Failure | None:
        grid, kind = self._world.grid, _FAILURES[self._played.refusal]
        if self._played.spare < 0 and self.closest:
            return Failure(kind, self.closest.move or None, self.closest.cell)
        if not letter:
            return None if self._played.has_won else Failure("short-of-goal", None, self.end)
        row, column = self.end[0] + MOVES[letter].down, self.end[1] + MOVES[letter].right
        if len(self.entered) - 1 > self.last_steps[-1]:
            row, column = grid.position(self.entered[-1])
        is_on_map = 0 <= row < grid.height and 0 <= column < grid.width
        return Failure(kind, len(self.moves) + 1, (row, column) if is_on_map else self.end)


def _noting_everything(world: World) -> Locks:
    """The same game, with a record of every key and door, whether or not it matters."""
    by_name, rules = world.tables.locks, world.rules
    return world.view.locks._replace(
        locked=frozenset(name for name, lock in by_name.items() if lock.doors),
        barred=frozenset(),
        noted=world.view.locks.noted.union(
            n for n in by_name if not by_name[n].held or rules.counts_one_by_one(n)
        ),
    )
