"""The story of a route, or why there is none, as a value and in words."""

from math import inf
from typing import Any, NamedTuple

from ..engine.events import Event
from ..model.errors import counted, printable
from ..model.grid import Position
from ..model.route import Route
from ..model.value import Value
from .barriers import Barrier

_MOST_LISTED = 60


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


class Explanation(Value):
    """`reason` is None if there is a route, else "outrun", "locked" or "walled-off"."""

    reason: str | None = None
    route: Route | None = None
    margin: float | None = None  # None if working it out went past the budget
    events: tuple[Event, ...] = ()
    closest_call: Call | None = None
    cut_off: Call | None = None  # when outrun, where the best try is first too late
    doors: tuple[Barrier, ...] = ()
    region: Region | None = None
    _attempt: str = ""  # when outrun, the moves that need the least head start
    _seen: bytes = b""  # the region, framed like the grid
    _lacking: str = ""  # what lies outside the region
    _key_cells: tuple[tuple[str, Position], ...] = ()

    def __init__(self, **fields: object) -> None:
        self._set(**fields)

    def _identity(self) -> tuple[Any, ...]:
        return tuple(sorted(vars(self).items()))

    def __repr__(self) -> str:
        return f"<Explanation: {self.reason or 'there is a route'}>"

    def __str__(self) -> str:
        return "\n".join([self._headline(), *self._details()])

    def _headline(self) -> str:
        if self.route is not None:
            return f"Escaped in {counted(self.route.steps, 'move')}."
        if self.reason is None:
            return "No route."
        return f"No route: {self.reason.replace('-', ' ')}."

    def _details(self) -> list[str]:
        if self.route is not None:
            lines = [margin_words(self.margin), *_listed([_event_words(e) for e in self.events])]
            if call := self.closest_call:
                spare = counted(call.deadline - 1 - call.tick, "tick")
                lines.append(
                    f"Closest call: on {call.cell} at tick {call.tick:,}; {_loss(call)} "
                    f"({spare} to spare)."
                )
        elif self.reason == "outrun":
            lines = self._outrun()
        elif self.reason == "locked":
            lines = _listed([self._barrier_words(door) for door in self.doors])
        elif self.region is None:
            lines = ["Working out why went past the budget."]
        else:
            size, top_left, bottom_right = self.region
            box = f"from {top_left} to {bottom_right}" if size > 1 else f"the start {top_left}"
            lines = [f"Doors aside, {counted(size, 'cell')} can be reached: {box}.", self._lacking]
        return [printable(line) for line in lines]

    def _outrun(self) -> list[str]:
        cut, worst = self.cut_off, self.closest_call
        if cut is None or worst is None or self.margin is None:
            return ["There is a way, but it closes too soon.", margin_words(None)]
        lines = [f"The best try gets to {cut.cell} at tick {cut.tick:,}, but {_loss(cut)}."]
        if worst != cut:
            lines += [
                f"It is furthest behind on {worst.cell} at tick {worst.tick:,}: {_loss(worst)}."
            ]
        return [*lines, f"A head start of {counted(int(-self.margin), 'tick')} would do."]

    def _barrier_words(self, door: Barrier) -> str:
        key_cell = dict(self._key_cells).get(door.name)
        cause = {
            "missing": f"key {door.name} is missing from the map",
            "out-of-reach": f"key {door.name} at {key_cell} is out of reach",
            "used-up": f"no key {door.name} is left for it",
        }[door.key]
        return f"Door {door.name} at {door.cell} bars the way: {cause}."


def margin_words(margin: float | None) -> str:
    if margin is None:
        return "Margin: unknown, as working it out went past the budget."
    if margin == inf:
        return "Margin: unlimited, as some route stays safe for good."
    if margin == 0:
        return "Margin: 0, so there is no time to lose."
    return f"Margin: {margin:,}, so the player could set out {counted(int(margin), 'tick')} later."


def _loss(call: Call) -> str:
    if call.cause == "the time limit":
        return f"the time limit runs out after tick {call.deadline - 1:,}"
    return f"{call.cause} takes that cell at tick {call.deadline:,}"


def _event_words(event: Event) -> str:
    action = {"key": "picks up key", "door": "passes door", "unlock": "spends a key on door"}
    return f"Tick {event.tick:,}: {action[event.kind]} {event.name} at {event.cell}."


def _listed(lines: list[str]) -> list[str]:
    rest = len(lines) - _MOST_LISTED
    return lines if rest <= 0 else [*lines[:_MOST_LISTED], f"... and {rest:,} more."]
