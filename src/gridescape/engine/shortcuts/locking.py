"""Lazy locking: doors are left open until a shortest route goes through one without its keys.

Leaving doors open only adds routes. So a shortest one that needs no such favour is truly shortest,
and a key that does not matter is never searched over.
"""

from ..playing import forced_doors, play
from ..questions import REACH, ROUTE
from ..solver import DeclinedError, Solver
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


def ignore_deadlines_first(world: World, solver: Solver) -> str | None:
    """Deadlines only take routes away, so a shortest route without them will do if it is safe."""
    if world.departure is None:
        raise DeclinedError
    try:
        moves = solver.ask(ROUTE, world.departing_at(None))
    except OverflowError:
        raise DeclinedError from None  # the deadlines may stop every route before it is too long
    if moves is not None and play(world, moves, solver).refusal:
        raise DeclinedError
    return moves
