"""The margin from every cell at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..engine.budget import DEFAULT_BUDGET, Spending
from ..engine.ground import Locks, locks_of, spends_keys, stops_of
from ..engine.hazards import LAST_TICK, deadline_ticks
from ..kernels.backward import as_floats
from ..kernels.cells import FIRST_DOOR, FIRST_KEY, FLOOR, HORIZON, NEVER
from ..kernels.memory import Budget
from ..model.arrays import inner
from ..model.errors import LimitError
from ..model.grid import members
from ..model.level import Level, require_level
from .backward import departures_by_key_set, departures_from
from .margin import first_origin, margin_by_trial

_LARGEST_FLOAT = 10**308


def latest_departure(level: Level, *, budget: float = DEFAULT_BUDGET) -> NDArray[np.float64]:
    """The margin of each cell, had the player started there; -inf on walls and doors."""
    require_level(level)
    grid = level._grid
    with Spending(budget) as allowance:
        search = _search_for(level, allowance)
        origin = first_origin(level)
        floats, exact = as_floats(search(origin), grid.width, origin)
        result = np.frombuffer(floats).reshape(level.shape)
        if not exact:
            _settle_late_cells(result, origin + HORIZON, search)
    if grid.doors:
        result[inner(grid.cells, grid.width, np.uint8) >= FIRST_DOOR] = -np.inf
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


def _search_for(level: Level, budget: Budget) -> Callable[[int], bytearray]:
    """A search for each key set if those are few; else one, from each key's own margin."""
    locks = locks_of(level)
    key_count = sum(level._grid.counts.get(FIRST_KEY + name, 0) for name in members(locks.tracked))
    key_sets = 1 << locks.tracked.bit_count()
    if not spends_keys(level, locks) and key_sets <= min(1 + 16 * key_count, 1024):
        return lambda origin: departures_by_key_set(
            level, locks, deadline_ticks(level, budget, origin), budget
        )
    margins = {cell: _margin_from(level, locks, cell, budget) for cell in stops_of(level, locks)}

    def search(origin: int) -> bytearray:
        seeds = {cell: _in_window(value, origin) for cell, value in margins.items()}
        return departures_from(level, locks, deadline_ticks(level, budget, origin), seeds, budget)

    return search


def _margin_from(level: Level, locks: Locks, cell: int, budget: Budget) -> float:
    """The margin on having just picked up this key, or spent a held key on this door."""
    grid = level._grid
    kind, name = grid.role(cell)
    holding = list(level.rules.holding)
    if kind == "key":
        holding.append(name)
    elif name in holding:
        holding.remove(name)
    else:
        return -np.inf
    played = Level._of(grid.with_codes({cell: FLOOR}), cell, level.rules._changed(holding=holding))
    wanted = locks.wanted & ~(1 << grid.palette.keys.index(name))
    return margin_by_trial(level, played, locks_of(played)._replace(wanted=wanted), budget)


def _in_window(value: float, origin: int) -> int:
    if isinstance(value, float):
        return NEVER if value > 0 else -NEVER
    return max(-HORIZON, min(value - origin, LAST_TICK))
