"""Latest departures by searching backwards, once for each set of kept keys."""

from functools import cache

from ..engine.ground import Locks, ground_of
from ..kernels.backward import search_backward
from ..kernels.cells import FIRST_KEY
from ..kernels.memory import Budget
from ..model.grid import members
from ..model.level import Level


def departures_by_key_set(
    level: Level, locks: Locks, ticks: bytearray | None, budget: Budget
) -> bytearray:
    """Each cell's value with no key yet. A key's cell is worth what it is with that key in hand."""
    grid = level._grid
    key_cells = {name: grid.find(FIRST_KEY + name) for name in members(locks.wanted | locks.locked)}

    def search(have: int) -> bytearray:
        missing = [name for name in key_cells if not have >> name & 1]
        seeds = {c: at_keys(have | 1 << name)[c] for name in missing for c in key_cells[name]}
        left = Locks(locks.wanted & ~have, locks.locked & ~have, locks.barred)
        return departures_from(level, left, ticks, seeds, budget)

    @cache
    def at_keys(have: int) -> dict[int, int]:
        values = memoryview(search(have)).cast("i")
        return {cell: values[cell] for name in members(have) for cell in key_cells[name]}

    return search(0)


def departures_from(
    level: Level, locks: Locks, ticks: bytearray | None, seeds: dict[int, int], budget: Budget
) -> bytearray:
    """One search, from the goals and from the `seeds`: cells where the keys held change."""
    ground = ground_of(level, locks, None if locks.wanted else level.rules.goal)
    return search_backward(ground, level._grid.stride, ticks, seeds, budget)
