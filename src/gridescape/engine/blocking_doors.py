"""The question of which doors stand in the way, in a still and untimed world."""

from collections.abc import Iterable

from ..model.role import Role
from .playthrough import forced_doors
from .questions import ANY_ROUTE, ROUTE
from .rules.view import Locks
from .rules.world import World
from .solver import Question, Solver


@Question
def BLOCKING_DOORS(
    world: World, solver: Solver, region: bytearray, key: str | None
) -> Iterable[int]:
    """The doors on some ways from the reached region to a name's other keys, or to the goal."""
    keys = world.keys_within(region)
    shut = frozenset(name for name, lock in world.tables.locks.items() if keys[name] < lock.price)
    if key is not None:
        beyond = [cell for cell in world.grid.find(Role("key", key)) if not region[cell]]
        world = world.leaving_by(beyond)
    return doors_to_blame(world.with_locks(Locks(barred=shut)), solver)


def doors_to_blame(world: World, solver: Solver) -> list[int]:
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
