"""The locks that a player can walk round. That is often how a misread wall shows itself."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.questions import ANY_ROUTE, IS_WINNABLE, ROUTE
from ..engine.rules.world import World
from ..engine.solver import Solver
from ..engine.trace import Trace
from ..model.role import GATES, Role


class Skip(NamedTuple):
    """These `moves` win, and enter no door with this `role`, or no gate with its name."""

    role: str
    moves: str


def locks_of(world: World) -> list[Role]:
    return sorted({lock for role in world.tables.roles if (lock := _as_lock(role))})


def skips_on(world: World, moves: str, solver: Solver) -> Iterator[Skip]:
    """Those that this route shows."""
    codes = set(map(world.grid.cells.__getitem__, Trace(world, moves, solver).entered))
    entered = {_as_lock(world.grid.table.roles[code]) for code in codes}
    return (Skip(str(lock), moves) for lock in locks_of(world) if lock not in entered)


def route_round(world: World, lock: Role, solver: Solver) -> str | None:
    """A route that ignores deadlines is easier to find or rule out, and often is in time."""
    world = world.shunning(lock)
    untimed = world.avoiding_pits()
    if not untimed.reacts and not solver.ask(IS_WINNABLE, untimed):
        return None
    found = solver.ask(ANY_ROUTE, untimed)
    if found and world.has_deadlines and Trace(world, found.moves, solver).failure:
        return solver.ask(ROUTE, world)
    return found.moves if found else None


def _as_lock(role: Role) -> Role | None:
    if role.kind in GATES:
        return Role("gate", role.name)
    return role if role.kind == "door" else None
