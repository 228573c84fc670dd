"""What the player may do on each cell, given which keys a search keeps track of."""

from functools import lru_cache
from typing import NamedTuple

from ..kernels.cells import (
    BARRED,
    CODE_COUNT,
    DOOR,
    EXIT,
    FIRST_DOOR,
    FIRST_KEY,
    FIRST_ONE_WAY,
    GOAL,
    KEY,
    OPEN,
    OUTSIDE,
    WALL,
    survey,
)
from ..kernels.flood import reach
from ..kernels.memory import Budget
from ..model.grid import members
from ..model.level import Level


class Locks(NamedTuple):
    """Sets of key names. Any other key is floor, and any other door stands open."""

    wanted: int = 0  # must be picked up for the goal
    locked: int = 0  # their doors need a key
    barred: int = 0  # their doors are walls

    @property
    def tracked(self) -> int:
        """The names whose keys a search must keep track of."""
        return self.wanted | self.locked


class Reach(NamedTuple):
    seen: bytearray
    keys: int
    at_goal: bool


def locks_of(level: Level) -> Locks:
    grid, rules = level._grid, level.rules
    if not grid.keys | grid.doors:
        return Locks()
    held = held_names(level)
    barred = grid.doors & ~grid.keys & ~held
    locked = grid.doors & ~barred & ~(held if rules.keys == "kept" else 0)
    return Locks(grid.keys & ~held if collects(level) else 0, locked, barred)


def collects(level: Level) -> bool:
    return level.rules.goal in ("keys", "keys-then-exit")


def spends_keys(level: Level, locks: Locks) -> bool:
    return bool(locks.locked) and level.rules.keys == "spent"


def has_one_way_cells(level: Level) -> bool:
    return any(FIRST_ONE_WAY + direction in level._grid.counts for direction in range(4))


def held_names(level: Level) -> int:
    names, holding = level._grid.palette.keys, level.rules.holding
    return sum(1 << names.index(name) for name in set(holding) if name in names) if holding else 0


def ground_of(level: Level, locks: Locks, goal: str | None) -> bytearray:
    """The traits of every cell. With no `goal`, no cell is marked as one."""
    grid = level._grid
    return survey(grid.cells, grid.stride, traits_of(locks, goal), goal == "edge")


def stops_of(level: Level, locks: Locks) -> list[int]:
    """The key and door cells that are kept track of, in order."""
    return sorted(cell for code in stop_codes(locks) for cell in level._grid.find(code))


def stop_codes(locks: Locks) -> list[int]:
    keys = [FIRST_KEY + name for name in members(locks.tracked)]
    return keys + [FIRST_DOOR + name for name in members(locks.locked)]


def flood(level: Level, locks: Locks, budget: Budget, goal_ends_run: bool | None = None) -> Reach:
    """What can be reached if keys are never spent and nothing is ever too late."""
    if level.rules.holding:
        locks = locks._replace(locked=locks.locked & ~held_names(level))
    if goal_ends_run is None:
        goal_ends_run = not collects(level)
    grid = level._grid
    ground = ground_of(level, locks, level.rules.goal)
    seen, keys, at_goal = reach(
        grid.cells, ground, grid.stride, level._start, goal_ends_run, budget
    )
    return Reach(seen, keys, at_goal and not locks.wanted & ~keys)


@lru_cache(maxsize=256)
def traits_of(locks: Locks, goal: str | None) -> bytes:
    """The traits of each cell code."""
    traits = bytearray([OPEN]) * CODE_COUNT
    for direction in range(4):
        traits[FIRST_ONE_WAY + direction] |= (0b1111 ^ 1 << direction) * BARRED
    for code in stop_codes(locks):
        traits[code] = KEY if code < FIRST_DOOR else DOOR
    for code in (WALL, OUTSIDE, *(FIRST_DOOR + name for name in members(locks.barred))):
        traits[code] = 0
    if goal == "keys":
        return bytes(trait and trait | GOAL for trait in traits)
    if goal in ("exit", "keys-then-exit"):
        traits[EXIT] |= GOAL
    return bytes(traits)
