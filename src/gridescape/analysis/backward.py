"""Searches backwards from the goals: for latest departures, and for plain distances."""

from functools import cache

from ..engine.ground import Locks, ground_of
from ..kernels.backward import search_backward
from ..kernels.cells import FIRST_KEY
from ..kernels.memory import Budget
from ..kernels.spread import uniform_ticks
from ..model.grid import members
from ..model.level import Level


def departures_by_key_set(
    level: Level, locks: Locks, ticks: bytearray | None, budget: Budget
) -> bytearray:
    """Each cell's value with no key yet. A key's cell is worth what it is with that key in hand."""
    grid = level._grid
    key_cells = {name: grid.find(FIRST_KEY + name) for name in members(locks.tracked)}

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


def minus_distances(ground: bytearray, stride: int, budget: Budget) -> memoryview:
    """Minus each cell's distance to a goal, or -NEVER. Uses up the ground."""
    # That is a cell's latest departure when every deadline is at tick 1.
    ticks = uniform_ticks(len(ground), 1)
    return memoryview(search_backward(ground, stride, ticks, {}, budget)).cast("i")
