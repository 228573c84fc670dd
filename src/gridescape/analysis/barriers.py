"""Which doors bar the way in a locked level."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.events import events_along
from ..engine.ground import Locks, Reach, ground_of, held_names, locks_of
from ..engine.search import find_moves
from ..kernels.cells import BARRED, FIRST_DOOR, FIRST_KEY, GOAL, NEVER
from ..kernels.memory import Budget
from ..model.grid import Position, members
from ..model.level import Level
from .backward import minus_distances


class Barrier(NamedTuple):
    """A door in the way. Its key is "missing", "out-of-reach", or "used-up" on other doors."""

    cell: Position
    name: str
    key: str


def find_barriers(level: Level, reached: Reach, budget: Budget) -> tuple[Barrier, ...]:
    grid = level._grid
    obtainable = reached.keys | held_names(level)
    doors = (
        _short_of_keys(level, budget) if reached.at_goal else _in_the_way(level, reached, budget)
    )
    barriers = []
    for cell in dict.fromkeys(doors):
        name = grid.cells[cell] - FIRST_DOOR
        if not obtainable >> name & 1:
            key = "out-of-reach" if grid.keys >> name & 1 else "missing"
        elif reached.at_goal:
            key = "used-up" if level.rules.keys == "spent" else "out-of-reach"
        else:
            continue
        barriers.append(Barrier(grid.position(cell), grid.palette.keys[name], key))
    return tuple(barriers)


def _in_the_way(level: Level, reached: Reach, budget: Budget) -> Iterator[int]:
    """The doors before what the goal still needs, then those before their keys, and so on."""
    grid = level._grid
    lacking = grid.keys & ~reached.keys & ~held_names(level)
    sought: list[int | None] = [None, *members(locks_of(level).wanted & lacking)]
    for name in sought:
        for door in _before(level, reached, name, budget):
            yield door
            needed = grid.cells[door] - FIRST_DOOR
            if lacking >> needed & 1 and needed not in sought:
                sought.append(needed)


def _before(level: Level, reached: Reach, name: int | None, budget: Budget) -> Iterator[int]:
    """The doors on the ways from the rim of the region to a key or, with no name, to the goal."""
    import numpy as np

    grid, goal = level._grid, level.rules.goal
    inside = np.frombuffer(reached.seen, np.bool_)
    ground = ground_of(level, Locks(), goal if name is None and goal != "keys" else None)
    traits = np.frombuffer(ground, np.uint8)
    if (traits[inside] & GOAL).any():
        return
    if name is not None:
        traits[grid.find(FIRST_KEY + name)] |= GOAL
    traits[inside] = 0
    values = minus_distances(ground.copy(), grid.stride, budget)
    offsets = list(grid.offsets().values())
    walked = set()
    for cell in np.flatnonzero(np.frombuffer(grid.cells, np.uint8) >= FIRST_DOOR).tolist():
        if values[cell] == -NEVER or not any(inside[cell + offset] for offset in offsets):
            continue
        while cell not in walked:
            walked.add(cell)
            if grid.cells[cell] >= FIRST_DOOR:
                yield cell
            ways = (cell + o for d, o in enumerate(offsets) if not ground[cell] & BARRED << d)
            cell = next((way for way in ways if values[way] > values[cell]), cell)


def _short_of_keys(level: Level, budget: Budget) -> Iterator[int]:
    """Every key can be reached, but not enough of them, or not in time for its door.

    Lock as many names as still leave a route; the other doors on that route are to blame.
    """
    wanted, locked, barred = locks_of(level)
    fine = 0
    moves = find_moves(level, None, budget, Locks(wanted)) or ""
    for name in members(locked | barred):
        trial = fine | 1 << name
        found = find_moves(level, None, budget, Locks(wanted, locked & trial, barred & trial))
        if found is not None:
            fine, moves = trial, found
    events = events_along(level, moves)
    return (level._grid.cell(event.cell) for event in events if event.kind == "locked")
