"""Which doors bar the way in a locked level."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..engine.blocking_doors import BLOCKING_DOORS, doors_to_blame
from ..engine.questions import Reach
from ..engine.rules.world import World
from ..engine.solver import Solver
from ..model.grid import Position

KeyTrouble = Literal[
    "missing",  # the map has none
    "too-few",  # the map has fewer than the door needs
    "out-of-reach",
    "used-up",  # on other doors
]


class Barrier(NamedTuple):
    """A door in the way, and what is wrong with its key."""

    cell: Position
    name: str
    key: KeyTrouble


def find_barriers(world: World, reach: Reach, solver: Solver) -> tuple[Barrier, ...]:
    """In an untimed world that has a route only if its doors stand open."""
    grid, keys = world.grid, world.keys_within(reach.cells)
    if reach.meets_goal:
        # Every key can be reached, but not enough of them, or not before its door.
        doors: Iterable[int] = doors_to_blame(world, solver)
    else:
        doors = _in_the_way(world, reach, keys, solver)
    barriers = []
    for cell in dict.fromkeys(doors):
        name = grid.role(cell).name
        lock = world.tables.locks[name]
        trouble: KeyTrouble = "out-of-reach"
        if lock.keys + lock.held < lock.price:
            trouble = "too-few" if lock.keys + lock.held else "missing"
        elif keys[name] >= lock.price and not reach.meets_goal:
            continue
        elif keys[name] >= lock.price and lock.is_spent:
            trouble = "used-up"
        barriers.append(Barrier(grid.position(cell), name, trouble))
    return tuple(barriers)


def _in_the_way(world: World, reach: Reach, keys: dict[str, int], solver: Solver) -> Iterator[int]:
    """The doors before what the goal still needs, then those before their keys, and so on."""
    by_name = world.tables.locks
    shut = frozenset(name for name, lock in by_name.items() if keys[name] < lock.price)
    sought: list[str | None] = [None, *world.lacking_keys(keys)]
    for key in sought:
        for door in solver.ask(BLOCKING_DOORS, world, reach.cells, key):
            yield door
            name = world.grid.role(door).name
            lock = by_name[name]
            if name in shut and lock.keys + lock.held >= lock.price and name not in sought:
                sought.append(name)
