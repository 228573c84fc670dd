"""Lazy locking: doors are left open until a shortest route goes through one without its keys.

Leaving doors open only adds routes. So a shortest one that needs no such favour is truly shortest,
and a key that does not matter is never searched over.
"""

from ..playing import forced_doors
from ..questions import REACH, ROUTE
from ..solver import Solver
from ..view import Locks
from ..world import World

NAME = "lazy locking"


def lock_lazily(world: World, solver: Solver) -> str | None:
    untimed, by_name = world.untimed(), world.tables.locks
    reach = solver.ask(REACH, untimed)
    if not reach.meets_goal:
        return None
    locks, keys = world.view.locks, world.keys_within(reach.cells)
    del reach
    hopeless = {name for name in locks.locked if keys[name] < by_name[name].price}
    locks = locks._replace(locked=locks.locked - hopeless, barred=locks.barred | hopeless)
    # The keys that the goal asks for are searched over in any case.
    relaxed = locks._replace(locked=locks.locked & (locks.wanted | locks.collected))
    inner = solver.without(ROUTE, NAME)
    while True:
        moves = inner.ask(ROUTE, world.with_locks(relaxed))
        if moves is None or relaxed.locked == locks.locked:
            return moves
        forced = {world.grid.role(cell).name for cell in forced_doors(untimed, moves, solver)}
        if not forced:
            return moves
        if "one bit a name" not in world.guarantees:
            # Every cell of a counted name doubles the states, so start with the rarest name.
            forced = {min(sorted(forced), key=lambda n: by_name[n].keys + by_name[n].doors)}
        relaxed = relaxed._replace(locked=relaxed.locked | forced)
        for name in sorted(forced):
            if _is_unavoidable(name, untimed, locks, solver):
                relaxed = _wanting(name, relaxed, world)


def _is_unavoidable(name: str, world: World, locks: Locks, solver: Solver) -> bool:
    """Whether every route passes a door of this name."""
    without = locks._replace(locked=locks.locked - {name}, barred=locks.barred | {name})
    return not solver.ask(REACH, world.with_locks(without)).meets_goal


def _wanting(name: str, locks: Locks, world: World) -> Locks:
    """Keys that no route can do without guide the search as if the goal asked for them."""
    lock = world.tables.locks[name]
    missing = lock.price - lock.held
    if missing <= 0 or name in locks.collected:
        return locks
    if missing == lock.keys > 1:
        return locks._replace(wanted=locks.wanted - {name}, collected=locks.collected | {name})
    return locks._replace(wanted=locks.wanted | {name})
