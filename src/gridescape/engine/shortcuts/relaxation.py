"""Lazy locking: doors are left open until a shortest route goes through one without its keys.

Leaving doors open only adds routes. So a shortest one that needs no such favour is truly shortest,
and a key that does not matter is never searched over. Each round asks the other shortcuts.
"""

from ...kernels.grid.breadth_first import codes_on_way, search_breadth_first
from ...model.role import Role
from ..playthrough import forced_doors
from ..questions import REACH, ROUTE
from ..rules.view import Locks
from ..rules.world import World
from ..solver import Solver
from .grid import has_many_states

NAME = "lazy locking"
_SMALL = 1 << 14  # cells
_WORTH_A_FORECAST = 4  # names that are still open


def saves_work(world: World) -> bool:
    """Not where the goal asks for every key, and the edges are as quick to show a lack of one."""
    if not has_many_states(world):
        return False
    locks, is_small = world.view.locks, len(world.grid.cells) < _SMALL
    return not (
        locks.locked <= locks.wanted
        and world.guarantees >= {"one bit a name", "no counters", "no turn ticks"}
        and is_small
        and world.waypoint_count() < 64
    )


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
        elif len(locks.locked - relaxed.locked - forced) >= _WORTH_A_FORECAST:
            forced = _with_doors_on_the_way(untimed, forced, solver) & locks.locked
        relaxed = relaxed._replace(locked=relaxed.locked | forced)


def _with_doors_on_the_way(world: World, names: set[str], solver: Solver) -> set[str]:
    """The doors between the start and these keys, and so on, which later rounds would force."""
    if "four neighbours" not in world.guarantees:
        return names
    grid, roles = world.grid, world.grid.table.roles
    ground = world.viewed(world.view._replace(locks=Locks(), goal=None)).ground()
    search_breadth_first(ground, grid.stride, None, world.start, 0, solver.budget)
    found = list(names)
    for name in found:
        cells = grid.find(Role("key", name))
        if len(cells) == 1:
            on_way = codes_on_way(ground, grid.cells, grid.stride, world.start, cells[0])
            found += {roles[code].name for code in on_way if roles[code].kind == "door"} - {*found}
    return set(found)
