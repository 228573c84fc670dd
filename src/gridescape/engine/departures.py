"""The margin from every cell at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays.cells import HORIZON
from ..kernels.fields.departures import as_floats
from ..model.arrays import inner
from ..model.errors import LimitError
from ..model.level import Level, layout_of, require_level
from .limits import DEFAULT_BUDGET, Limits
from .questions import DEPARTURES
from .rules.world import World

_LARGEST_FLOAT = 10**308


def latest_departure(
    level: Level, *, budget: float = DEFAULT_BUDGET, seconds: float | None = None
) -> NDArray[np.float64]:
    """A float64 array of each cell's margin, had the player started there.

    Walls and doors have -inf. Raises LimitError past `budget` bytes or past `seconds`.

    >>> ge.latest_departure(ge.Level.from_array([[1, 1]], exits=[(0, 1)], deadlines=[[9, 5]]))
    array([[3., 4.]])
    """
    require_level(level, needs_start=False)
    return find_departures(level, Limits(budget, seconds))


def find_departures(level: Level, limits: Limits) -> NDArray[np.float64]:
    world = World(level)
    with limits as solver:

        def search(origin: int) -> bytearray:
            return solver.ask(DEPARTURES, world.departing_at(origin))

        origin = world.threats.before_every_deadline()
        floats, exact = as_floats(search(origin), world.grid.width, origin, solver.budget)
        result = np.frombuffer(floats).reshape(level.shape)
        if not exact:
            _settle_late_cells(result, origin + HORIZON, search)
    if any(lock.doors for lock in world.tables.locks.values()):
        result[layout_of(level).mask_array(lambda role: role.kind == "door")] = -np.inf
    return result


def _settle_late_cells(
    result: NDArray[np.float64], least: int, search: Callable[[int], bytearray]
) -> None:
    """Ticks past 32 bits are worked out one window at a time, leaping over the empty ones."""
    pending, leap = (result >= least) & (result != np.inf), 0
    while pending.any():
        if least > _LARGEST_FLOAT:
            raise LimitError("gave up: some latest departures are too large for a float")
        origin = min(least + leap, _LARGEST_FLOAT)
        values = inner(search(origin), result.shape[1], np.int32)
        if (values[pending] < 0).any():
            leap //= 2
            continue
        settled = pending & (values < HORIZON)
        result[settled] = [origin + value for value in values[settled].tolist()]
        pending &= ~settled
        least, leap = origin + HORIZON, 0 if settled.any() else 2 * leap + HORIZON
