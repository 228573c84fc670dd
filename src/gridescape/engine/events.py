"""What happens to keys and doors along some moves."""

from collections import Counter
from typing import NamedTuple

from ..kernels.cells import FIRST_KEY
from ..model.grid import Position
from ..model.level import Level


class Event(NamedTuple):
    """`kind` is "key" (picked up), "door" (passed) or "unlock" (a key was spent on the door)."""

    tick: int
    cell: Position
    kind: str
    name: str


def events_along(level: Level, moves: str) -> list[Event]:
    """Moves that go through a door without its key give an event of the kind "locked"."""
    grid = level._grid
    spent = level.rules.keys == "spent"
    keys = Counter(level.rules.holding)
    used: set[int] = set()
    events = []
    for tick, cell in enumerate(grid.trail(level._start, moves) if grid.keys | grid.doors else ()):
        if grid.cells[cell] < FIRST_KEY:
            continue
        kind, name = grid.role(cell)
        if kind == "key":
            if cell in used or (keys[name] and not spent):
                continue
            keys[name] += 1
        elif cell not in used:
            if not keys[name]:
                kind = "locked"
            elif spent:
                kind = "unlock"
                keys[name] -= 1
        used.add(cell)
        events.append(Event(tick, grid.position(cell), kind, name))
    return events
