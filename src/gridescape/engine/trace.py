"""Moves played once, as records. Explanations, JSON and pictures all read these."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..kernels import step
from ..kernels.cells import HORIZON
from ..model.grid import Position
from ..model.moves import MOVES
from .events import Event, EventKind
from .playing import play
from .solver import Solver
from .view import Locks
from .world import World

if TYPE_CHECKING:
    from ..kernels.play import Play

FailureKind = Literal[
    "off-map",
    "wall",
    "one-way",
    "corner",
    "locked",
    "no-jump",
    "too-late",
    "past-goal",
    "short-of-goal",
]

_FAILURES: dict[int, FailureKind] = {
    step.OFF_MAP: "off-map",
    step.INTO_WALL: "wall",
    step.AGAINST_ONE_WAY: "one-way",
    step.PAST_CORNER: "corner",
    step.LOCKED: "locked",
    step.NO_JUMP_LEFT: "no-jump",
    step.TOO_LATE: "too-late",
}


class Possessions(NamedTuple):
    keys: Mapping[str, int]  # how many of each name are in hand
    breaks: int  # left
    jumps: int | None  # left, if they are limited


class Moment(NamedTuple):
    """An event, the number of the move that it happens in, and what the player has after it."""

    step: int
    event: Event
    has: Possessions


class Failure(NamedTuple):
    """`step` is the number of the move that fails, from 1, or None if no move does.

    `cell` is where it goes wrong: the cell moved to if that is on the map, else the last one.
    """

    kind: FailureKind
    step: int | None
    cell: Position


class Approach(NamedTuple):
    """Where the player comes closest to a deadline. Ticks count from the departure."""

    step: int
    cell: Position
    tick: int
    deadline: int


class Trace:
    """`moves` are those that could be made. `cells` and `ticks` have the start and each of them."""

    def __init__(self, world: World, moves: str, solver: Solver) -> None:
        self._world = world.with_locks(_noting_everything(world))
        played = play(self._world, moves, solver)
        self._cells = played.cells
        self.ticks: Sequence[int] = played.ticks
        self.moves = moves[: len(self.ticks) - 1]
        rules = world.rules
        self.at_start = Possessions(Counter(rules.holding), rules.breaks, rules.jumps)
        self.moments = tuple(self._moments(played))
        self.closest = self._closest(played)
        self.failure = self._failure(played, moves[len(self.moves) :][:1])

    @cached_property
    def cells(self) -> tuple[Position, ...]:
        return tuple(map(self._world.grid.position, self._cells))

    @property
    def end(self) -> Position:
        return self._world.grid.position(self._cells[-1])

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(moment.event for moment in self.moments)

    def _moments(self, played: Play) -> Iterator[Moment]:
        grid, has = self._world.grid, self.at_start
        passed: set[int] = set()
        for number, cell, changes_bag, _is_forced in played.notable:
            role, tile = grid.role(cell), self._world.tile_at(cell)
            changes: list[tuple[EventKind, Possessions]] = []
            if number and has.jumps and MOVES[self.moves[number - 1]].kind == "knight":
                has = has._replace(jumps=has.jumps - 1)
                changes.append(("jump", has))
            if tile.takes_break:
                changes.append(("break", has := has._replace(breaks=has.breaks - 1)))
            elif tile.leads_to:
                changes.append(("portal", has))
            elif changes_bag:
                keys = Counter(has.keys)
                keys[role.name] += 1 if role.kind == "key" else -tile.price
                changes.append(("unlock" if tile.price else "key", has := has._replace(keys=+keys)))
            elif role.kind == "door" and tile.bit < 0 and cell not in passed:
                passed.add(cell)
                changes.append(("door", has))
            for kind, after in changes:
                name = "" if kind == "jump" else role.name
                yield Moment(
                    number, Event(self.ticks[number], grid.position(cell), kind, name), after
                )

    def _closest(self, played: Play) -> Approach | None:
        if played.spare >= HORIZON:
            return None
        cell, tick = self._world.grid.position(played.tightest_cell), played.tightest_tick
        return Approach(played.tightest_step, cell, tick, tick + played.spare + 1)

    def _failure(self, played: Play, letter: str) -> Failure | None:
        if played.refusal == step.TOO_LATE and self.closest:
            return Failure("too-late", self.closest.step or None, self.closest.cell)
        if not letter:
            return None if played.has_won else Failure("short-of-goal", None, self.end)
        kind = _FAILURES.get(played.refusal, "past-goal")
        row, column = self.end[0] + MOVES[letter].down, self.end[1] + MOVES[letter].right
        is_on_map = 0 <= row < self._world.grid.height and 0 <= column < self._world.grid.width
        return Failure(kind, len(self.moves) + 1, (row, column) if is_on_map else self.end)


def _noting_everything(world: World) -> Locks:
    """The same game, with a record of every key and door, whether or not it matters."""
    by_name, rules = world.tables.locks, world.rules
    return world.view.locks._replace(
        locked=frozenset(name for name, lock in by_name.items() if lock.doors),
        barred=frozenset(),
        noted=frozenset(n for n in by_name if not by_name[n].held or rules._counts_one_by_one(n)),
    )
