"""The story of a route, or why there is none, as a value and in words."""

from collections.abc import Iterator
from math import inf
from typing import Any, Literal, NamedTuple

from ..engine.events import Event, EventKind
from ..model.errors import counted, printable
from ..model.grid import Position
from ..model.route import Route
from ..model.value import Value
from .barriers import Barrier

Reason = Literal["outrun", "locked", "walled-off"]

_MOST_LISTED = 60
_ACTIONS: dict[EventKind, str] = {
    "key": "picks up key {name} at {cell}",
    "door": "passes door {name} at {cell}",
    "unlock": "spends {keys} on door {name} at {cell}",
    "break": "breaks the wall at {cell}",
    "jump": "uses a jump to {cell}",
    "portal": "takes portal {name} from {cell}",
}


class Call(NamedTuple):
    """The player gets to `cell` at `tick`, and `cause` takes it at `deadline`."""

    cell: Position
    tick: int
    deadline: int
    cause: str  # a hazard's name, "the time limit" or "a deadline"


class Region(NamedTuple):
    """How many cells can be reached, and the corners of the box around them."""

    size: int
    top_left: Position
    bottom_right: Position


class Need(NamedTuple):
    """The doors of this name need `keys` keys, and the player can have `at_most` so many."""

    name: str
    keys: int
    at_most: int


class Pit(NamedTuple):
    cell: Position
    name: str
    has_way_round: bool  # deadlines aside


class Explanation(Value):
    """`reason` is None if there is a route, else "outrun", "locked" or "walled-off"."""

    # A pickle may lack any of these.
    reason: Reason | None = None
    route: Route | None = None
    margin: float | None = None  # None if working it out went past a limit
    events: tuple[Event, ...] = ()
    closest_call: Call | None = None
    cut_off: Call | None = None  # when outrun, where the best try is first too late
    doors: tuple[Barrier, ...] = ()
    region: Region | None = None
    _lacking: str = ""  # what lies outside the region
    _key_cells: tuple[tuple[str, Position], ...] = ()
    _needs: tuple[Need, ...] = ()
    _detours: frozenset[str] = frozenset()  # names whose keys may be in reach, but lead astray
    _pit: Pit | None = None  # when outrun, the first that the best try steps on
    _ties: tuple[Call, ...] = ()  # the calls on an exit where the hazard arrives a tick earlier

    def __init__(
        self,
        *,
        reason: Reason | None = None,
        route: Route | None = None,
        margin: float | None = None,
        events: tuple[Event, ...] = (),
        closest_call: Call | None = None,
        cut_off: Call | None = None,
        doors: tuple[Barrier, ...] = (),
        region: Region | None = None,
        lacking: str = "",
        key_cells: tuple[tuple[str, Position], ...] = (),
        needs: tuple[Need, ...] = (),
        detours: frozenset[str] = frozenset(),
        pit: Pit | None = None,
        ties: tuple[Call, ...] = (),
    ) -> None:
        self._set(reason=reason, route=route, margin=margin, events=events, doors=doors)
        self._set(closest_call=closest_call, cut_off=cut_off, region=region)
        self._set(_lacking=lacking, _key_cells=key_cells, _needs=needs, _pit=pit, _ties=ties)
        self._set(_detours=detours)

    def _identity(self) -> tuple[Any, ...]:
        calls = self.closest_call, self.cut_off
        causes = self.doors, self.region, self._lacking, self._key_cells, self._needs
        return self.reason, self.route, self.margin, self.events, calls, causes

    def __repr__(self) -> str:
        return f"<Explanation: {self.reason or 'there is a route'}>"

    def __str__(self) -> str:
        return "\n".join([self._headline(), *self._details()])

    def _headline(self) -> str:
        if self.route is not None:
            return f"Escaped in {length_words(self.route)}."
        if self.reason is None:
            return "No route."
        return f"No route: {self.reason.replace('-', ' ')}."

    def _details(self, with_events: bool = True) -> list[str]:
        if self.route is not None:
            events = list(self._event_lines(self.route)) if with_events else []
            lines = [margin_words(self.margin), *_listed(events)]
            if call := self.closest_call:
                spare = counted(call.deadline - 1 - call.tick, "tick")
                lines.append(
                    f"Closest call: on {call.cell} at tick {call.tick:,}; {self._loss(call)} "
                    f"({spare} to spare)."
                )
        elif self.reason == "outrun":
            lines = self._outrun()
        elif self.reason == "locked":
            lines = _listed([self._barrier_words(door) for door in self.doors])
        elif self.region is None:
            lines = ["Working out why went past the limit on memory or time."]
        else:
            size, top_left, bottom_right = self.region
            box = f"from {top_left} to {bottom_right}" if size > 1 else f"the start {top_left}"
            lines = [f"Doors aside, {counted(size, 'cell')} can be reached: {box}.", self._lacking]
        return [printable(line) for line in lines]

    def _price(self, name: str) -> int:
        return next((need.keys for need in self._needs if need.name == name), 1)

    def _event_lines(self, route: Route) -> Iterator[str]:
        far_ends = (landing.cell for landing in route._landings)
        for event in self.events:
            end = next(far_ends, None) if event.kind == "portal" else None
            yield event_words(event, end, self._price(event.name))

    def _outrun(self) -> list[str]:
        cut, worst = self.cut_off, self.closest_call
        if cut is None or worst is None or self.margin is None:
            return ["There is a way, but it closes too soon.", margin_words(None)]
        if pit := self._pit:
            return [
                f"The best try steps on {pit.name} at {pit.cell}, which is a pit: it is deadly "
                "from the outset, however early the player sets out.",
                "There is a way round the pits, but it closes too soon."
                if pit.has_way_round
                else "There is no way round the pits.",
            ]
        lines = [f"The best try gets to {cut.cell} at tick {cut.tick:,}, but {self._loss(cut)}."]
        if worst != cut:
            where = f"on {worst.cell} at tick {worst.tick:,}"
            lines.append(f"It is furthest behind {where}: {self._loss(worst)}.")
        return [*lines, f"A head start of {counted(int(-self.margin), 'tick')} would do."]

    def _loss(self, call: Call) -> str:
        if call in self._ties:
            return f"{call.cause} takes that exit at tick {call.deadline - 1:,}, with a tie allowed"
        if call.cause == "the time limit":
            return f"the time limit runs out after tick {call.deadline - 1:,}"
        return f"{call.cause} takes that cell at tick {call.deadline:,}"

    def _barrier_words(self, door: Barrier) -> str:
        key_cell = dict(self._key_cells).get(door.name)
        if door.name in self._detours:
            keys = self._price(door.name)
            sought = f"{keys:,} keys" if keys > 1 else "key"
            return (
                f"Door {door.name} at {door.cell} bars the way: no single run gets {sought} "
                f"{door.name} and goes on through it to the goal."
            )
        cause = {
            "missing": f"key {door.name} is missing from the map",
            "too-few": f"the map has no other key {door.name}",
            "out-of-reach": f"key {door.name} at {key_cell} is out of reach",
            "used-up": f"no key {door.name} is left for it",
        }[door.key]
        for name, keys, at_most in self._needs:
            if name == door.name and keys > 1 and at_most < keys:
                cause = f"it needs {keys:,} keys, the player has {at_most:,} at most, and {cause}"
            elif name == door.name and keys > 1 and door.key == "used-up":
                cause = f"it needs {keys:,} keys, and other doors leave too few"
        return f"Door {door.name} at {door.cell} bars the way: {cause}."


def length_words(route: Route) -> str:
    moves = counted(route.steps, "move")
    return moves if route.ticks == route.steps else f"{moves} and {counted(route.ticks, 'tick')}"


def margin_words(margin: float | None) -> str:
    if margin is None:
        return "Margin: unknown, as working it out went past the budget or the time allowed."
    if margin == inf:
        return "Margin: unlimited, as some route stays safe for good."
    if margin == 0:
        return "Margin: 0, so there is no time to lose."
    return f"Margin: {margin:,}, so the player could set out {counted(int(margin), 'tick')} later."


def event_words(event: Event, end: Position | None = None, price: int = 1) -> str:
    """`end` is where the event's move ends, and `price` how many keys its door takes."""
    action = _ACTIONS[event.kind].format(name=event.name, cell=event.cell, keys=price_words(price))
    return f"Tick {event.tick:,}: {action}{f' to {end}' if end and event.kind == 'portal' else ''}."


def price_words(keys: int) -> str:
    return "a key" if keys == 1 else f"{keys:,} keys"


def _listed(lines: list[str]) -> list[str]:
    rest = len(lines) - _MOST_LISTED
    return lines if rest <= 0 else [*lines[:_MOST_LISTED], f"... and {rest:,} more."]
