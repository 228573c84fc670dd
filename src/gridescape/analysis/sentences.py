"""The sentences of an explanation."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ..engine.events import Event, EventKind
from ..model.errors import counted
from ..model.grid import Position
from ..model.route import Route
from .barriers import Barrier
from .evidence import Call, Evidence, Region

_MOST_LISTED = 60
_ACTIONS: dict[EventKind, str] = {
    "key": "picks up key {name} at {cell}",
    "door": "passes door {name} at {cell}",
    "unlock": "spends {keys} on door {name} at {cell}",
    "break": "breaks the wall at {cell}",
    "jump": "uses a jump to {cell}",
    "portal": "takes portal {name} from {cell} to {end}",
    "switch": "flips switch {name} at {cell}",
    "on": "turns {name} on",
    "off": "turns {name} off",
    "push": "pushes the crate from {cell} to {end}",
    "press": "presses plate {name} at {cell}",
    "release": "releases plate {name} at {cell}",
    "fill": "fills the hole at {cell} with that crate",
    "sink": "loses that crate in the hole at {cell}",
    "crumble": "leaves a hole at {cell}",
}


class _Run(NamedTuple):
    """One event, or the pushes of one crate in a row, with where it leads."""

    first: Event
    last_tick: int
    end: Position
    size: int


def route_lines(
    margin: float | None,
    events: Sequence[Event],
    closest: Call | None,
    evidence: Evidence,
) -> list[str]:
    told = [_run_words(run, evidence) for run in _worth_telling(events, evidence)]
    if closest is None:
        return [margin_words(margin), *_listed(told)]
    spare = closest.deadline - 1 - closest.tick
    return [
        margin_words(margin, spare),
        *_listed(told),
        f"Closest call: on {closest.cell} at tick {closest.tick:,}; {_loss(closest, evidence)} "
        f"({counted(spare, 'tick')} to spare).",
    ]


def _worth_telling(events: Sequence[Event], evidence: Evidence) -> list[_Run]:
    told: list[_Run] = []
    for event, end in zip(events, evidence.targets, strict=False):
        is_repeat = event.kind == "door" and event.cell in evidence.repeats
        if is_repeat or event.kind in ("crumble", "release"):
            continue
        if told and event.kind == told[-1].first.kind == "push" and told[-1].end == event.cell:
            told[-1] = _Run(told[-1].first, event.tick, end, told[-1].size + 1)
        else:
            told.append(_Run(event, event.tick, end, 1))
    return told


def _run_words(run: _Run, evidence: Evidence) -> str:
    first, last_tick, end, size = run
    if size == 1:
        return event_words(first, end, evidence.need_of(first.name).keys)
    ticks = f"Ticks {first.tick:,} to" if first.tick < last_tick else "Tick"
    action = _ACTIONS["push"].format(cell=first.cell, end=end)
    return f"{ticks} {last_tick:,}: {action}, in {size:,} pushes."


def stuck_lines(region: Region | None, evidence: Evidence) -> list[str]:
    size = f"All runs together enter {counted(region.size, 'cell')}." if region else ""
    return [line for line in (evidence.cause, size, evidence.beside, evidence.lacking) if line]


def outrun_lines(
    margin: float | None, cut: Call | None, worst: Call | None, evidence: Evidence
) -> list[str]:
    if cut is None or worst is None or margin is None:
        return ["There is a way, but it closes too soon.", margin_words(None)]
    if pit := evidence.pit:
        return [
            f"The best try steps on {pit.name} at {pit.cell}, which is a pit: it is deadly "
            "from the outset, however early the player sets out.",
            "There is a way round the pits, but it closes too soon."
            if pit.has_way_round
            else "There is no way round the pits.",
        ]
    lines = [f"The best try gets to {cut.cell} at tick {cut.tick:,}, but {_loss(cut, evidence)}."]
    if worst != cut:
        where = f"on {worst.cell} at tick {worst.tick:,}"
        lines.append(f"It is furthest behind {where}: {_loss(worst, evidence)}.")
    return [*lines, f"A head start of {counted(int(-margin), 'tick')} would do."]


def locked_lines(doors: Sequence[Barrier], evidence: Evidence) -> list[str]:
    return _listed(
        [
            f"Door {door.name} at {door.cell} bars the way: {_key_trouble(door, evidence)}."
            for door in doors
            if door.cell not in evidence.repeats
        ]
    )


def region_words(region: Region) -> str:
    size, top_left, bottom_right = region
    if size == 1:
        return f"Doors aside, only the start {top_left} can be reached."
    box = f"the rectangle from {top_left} to {bottom_right}"
    return f"Doors aside, {size:,} cells can be reached, all within {box}."


def length_words(route: Route) -> str:
    moves = counted(route.steps, "move")
    return moves if route.ticks == route.steps else f"{moves} and {counted(route.ticks, 'tick')}"


def margin_words(margin: float | None, spare: float = inf) -> str:
    """`spare` is how late the route that is shown could set out."""
    if margin is None:
        return "Margin: unknown, as working it out went past the budget or the time allowed."
    if margin == inf:
        return "Margin: unlimited, as some route stays safe for good."
    if margin == 0:
        return "Margin: 0, so there is no time to lose."
    later = f"{counted(int(margin), 'tick')} later"
    how = ", by another route" if spare < margin else ""
    return f"Margin: {margin:,}, so the player could set out {later}{how}."


def event_words(event: Event, end: Position, price: int) -> str:
    """`end` is where the event's move ends, and `price` how many keys its door takes."""
    action = _ACTIONS[event.kind].format(
        name=event.name, cell=event.cell, end=end, keys=price_words(price)
    )
    return f"Tick {event.tick:,}: {action}."


def price_words(keys: int) -> str:
    return "a key" if keys == 1 else f"{keys:,} keys"


def _loss(call: Call, evidence: Evidence) -> str:
    if call in evidence.ties:
        return f"{call.cause} takes that exit at tick {call.deadline - 1:,}, with a tie allowed"
    if call.cause == "the time limit":
        return f"the time limit runs out after tick {call.deadline - 1:,}"
    if call.cause == "a deadline":
        return f"the deadline of that cell is tick {call.deadline:,}"
    return f"{call.cause} takes that cell at tick {call.deadline:,}"


def _key_trouble(door: Barrier, evidence: Evidence) -> str:
    name, keys, at_most = evidence.need_of(door.name)
    if name in evidence.decoys:
        sought = f"{keys:,} keys" if keys > 1 else "key"
        return f"no single run gets {sought} {name} and goes on through it to the goal"
    cause = {
        "missing": f"key {name} is missing from the map",
        "too-few": f"the map has no other key {name}",
        "out-of-reach": f"key {name} at {dict(evidence.key_cells).get(name)} is out of reach",
        "used-up": f"the player cannot get enough keys {name} for all the doors on the way",
    }[door.key]
    if keys == 1:
        return cause
    if 0 < at_most < keys:
        return f"it needs {keys:,} keys, the player has {at_most:,} at most, and {cause}"
    return f"it needs {keys:,} keys, and {cause}"


def _listed(lines: list[str]) -> list[str]:
    rest = len(lines) - _MOST_LISTED
    return lines if rest <= 0 else [*lines[:_MOST_LISTED], f"... and {rest:,} more."]
