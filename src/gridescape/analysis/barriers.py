"""Which doors bar the way in a locked level."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..engine.playthrough import forced_doors
from ..engine.questions import ANY_ROUTE, ROUTE, Reach
from ..engine.rules.view import Locks
from ..engine.rules.world import World
from ..engine.solver import Solver
from ..model.grid import Position
from ..model.role import Role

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
        doors: Iterable[int] = _doors_to_blame(world, solver)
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
        for door in _doors_before(world, reach, key, shut, solver):
            yield door
            name = world.grid.role(door).name
            lock = by_name[name]
            if name in shut and lock.keys + lock.held >= lock.price and name not in sought:
                sought.append(name)


def _doors_before(
    world: World, reach: Reach, key: str | None, shut: frozenset[str], solver: Solver
) -> Iterable[int]:
    """The doors before the keys of a name that are out of reach or, with no name, the goal."""
    from ..engine import rim

    if world.guarantees >= rim.NEEDS:
        return rim.doors_beyond(world, reach.cells, key, solver)
    if key is not None:
        beyond = [cell for cell in world.grid.find(Role("key", key)) if not reach.cells[cell]]
        world = world.leaving_by(beyond)
    return _doors_to_blame(world.with_locks(Locks(barred=shut)), solver)


def _doors_to_blame(world: World, solver: Solver) -> list[int]:
    """Lock as many names as still leave a route. The other doors on that route are to blame."""
    locks = world.view.locks
    fine = locks.without_doors()
    for name in sorted(locks.locked | locks.barred):
        trial = fine._replace(
            locked=fine.locked | locks.locked & {name}, barred=fine.barred | locks.barred & {name}
        )
        if solver.ask(ANY_ROUTE, world.with_locks(trial)):
            fine = trial
    moves = solver.ask(ROUTE, world.with_locks(fine)) or ""
    return forced_doors(world, moves, solver)
