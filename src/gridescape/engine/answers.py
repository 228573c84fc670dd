"""The route, the margin and the deadlines of a level."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..model.level import Level, layout_of, require_level
from ..model.route import Route
from .limits import DEFAULT_BUDGET, Limits
from .playthrough import route_of
from .questions import MARGIN, REACH, ROUTE
from .rules.world import World
from .solver import Solver

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ..model.role import Role


def solve(
    level: Level, *, budget: float = DEFAULT_BUDGET, seconds: float | None = None
) -> Route | None:
    """A shortest safe Route, or None if there is none.

    Raises LimitError past `budget` bytes or past `seconds`.

    >>> ge.solve(ge.parse("a@A>")).moves
    'LRRR'
    """
    require_level(level)
    with Limits(budget, seconds) as solver:
        return find_route(World(level), solver)


def find_route(world: World, solver: Solver) -> Route | None:
    moves = solver.ask(ROUTE, world)
    return None if moves is None else route_of(world, moves, solver)


def margin(level: Level, *, budget: float = DEFAULT_BUDGET, seconds: float | None = None) -> float:
    """The most ticks that the player can wait and still escape: an int, inf or -inf.

    A negative margin is the head start that is needed.
    Raises LimitError past `budget` bytes or past `seconds`.

    >>> ge.margin(ge.Level.from_array([[1, 1]], (0, 0), [(0, 1)], deadlines=[[9, 5]]))
    3
    """
    require_level(level)
    with Limits(budget, seconds) as solver:
        return solver.ask(MARGIN, World(level))


def reached_cells(world: World, solver: Solver) -> bytearray:
    """1 on each cell of the grid that is in reach, if nothing ends the run and no key is spent."""
    world = world.untimed()
    return solver.ask(REACH, world.viewed(world.view._replace(goal=None))).cells


def count_reached(world: World, role: Role, solver: Solver) -> int:
    reached = reached_cells(world, solver)
    return sum(reached[cell] for cell in world.grid.find(role))


def deadlines(level: Level) -> NDArray[np.int32]:
    """An int32 array of the first tick at which each cell is unsafe, or NEVER.

    >>> ge.deadlines(ge.parse("*.@.>"))[0, :4].tolist()
    [0, 1, 2, 3]
    """
    from ..model.arrays import as_int32_array

    require_level(level, needs_start=False)
    with Limits() as solver:
        result = as_int32_array(World(level).threats.deadlines(0, solver.budget), *level.shape)
    given = layout_of(level).deadline_array()
    if given is not None:
        result[given < 0] = given[given < 0]
    return result


def hazard_arrivals(level: Level, name: str) -> NDArray[np.int32]:
    """The tick at which one hazard takes each cell."""
    from ..model.arrays import as_int32_array

    with Limits() as solver:
        return as_int32_array(World(level).threats.arrivals(name, 0, solver.budget), *level.shape)
