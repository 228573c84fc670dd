"""Finds a shortest route, with the cheapest search that is exact for the level."""

from ..kernels.key_sets import search_planes
from ..kernels.memory import Budget
from ..model.grid import members
from ..model.level import Level, require_level
from ..model.route import Route
from .budget import DEFAULT_BUDGET, Spending
from .events import events_along
from .ground import (
    Locks,
    flood,
    ground_of,
    has_one_way_cells,
    held_names,
    locks_of,
    spends_keys,
    stop_codes,
)
from .hazards import deadline_ticks
from .legs import direct_moves, tour_moves

_FEW_STATES = 1 << 15  # cheaper to search than to reason about
_MOST_STOPS = 4096  # the ways between more cost more than they can save


def solve(level: Level, *, budget: float = DEFAULT_BUDGET) -> Route | None:
    """A shortest safe route, or None if there is none. Raises LimitError past `budget` bytes."""
    require_level(level)
    with Spending(budget) as allowance:
        return find_route(level, allowance)


def find_route(level: Level, budget: Budget) -> Route | None:
    moves = find_moves(level, deadline_ticks(level, budget), budget)
    return None if moves is None else Route(level.start, moves)


def find_moves(
    level: Level, ticks: bytearray | None, budget: Budget, locks: Locks | None = None
) -> str | None:
    """The moves of a shortest route under the deadlines in `ticks`.

    Doors are left open until a shortest route goes through one without its key. Leaving doors
    open only adds routes, so a shortest one that needs no such favour is truly shortest, and a key
    that does not matter is never searched over.
    """
    wanted, locked, barred = locks = locks_of(level) if locks is None else locks
    if not wanted | locked or _has_few_states(level, locks):
        return _search(level, locks, ticks, budget)
    reached = flood(level, locks, budget)
    if not reached.at_goal:
        return None
    barred |= locked & ~reached.keys & ~held_names(level)
    del reached
    watched = locked & wanted
    while True:
        moves = _search(level, Locks(wanted, watched, barred), ticks, budget)
        if moves is None or watched == locked:
            return moves
        forced = locked & _forced_doors(level, moves)
        if not forced:
            return moves
        if level.rules.keys == "spent":
            # Every cell of a watched name doubles the states, so start with the rarest name.
            forced = 1 << min(members(forced), key=lambda n: _stop_count(level, Locks(0, 1 << n)))
        watched |= forced
        for name in members(forced):
            # A key that no route can do without guides the search as if the goal asked for it.
            without = Locks(locks.wanted, locked & ~(1 << name), barred | 1 << name)
            if not held_names(level) >> name & 1 and not flood(level, without, budget).at_goal:
                wanted |= 1 << name


def _forced_doors(level: Level, moves: str) -> int:
    names = {event.name for event in events_along(level, moves) if event.kind == "locked"}
    return sum(1 << level._grid.palette.keys.index(name) for name in names)


def is_winnable(level: Level, budget: Budget, locks: Locks | None = None) -> bool:
    """Whether there is a route when deadlines are ignored."""
    locks = locks_of(level) if locks is None else locks
    if has_one_way_cells(level) or spends_keys(level, locks):
        return find_moves(level, None, budget, locks) is not None
    return flood(level, locks, budget).at_goal


def _stop_count(level: Level, locks: Locks) -> int:
    return sum(level._grid.counts.get(code, 0) for code in stop_codes(locks))


def _has_few_key_sets(level: Level, locks: Locks) -> bool:
    """Whether one pass over the grid for each key set costs less than one for each stop."""
    stops = _stop_count(level, locks)
    return 1 << locks.tracked.bit_count() <= stops or stops > _MOST_STOPS


def _has_few_states(level: Level, locks: Locks) -> bool:
    names = locks.tracked.bit_count()
    bits = _stop_count(level, locks) if spends_keys(level, locks) else names
    return len(level._grid.cells) << bits <= _FEW_STATES


def _search(level: Level, locks: Locks, ticks: bytearray | None, budget: Budget) -> str | None:
    if not locks.tracked:
        return direct_moves(level, locks, ticks, budget)
    grid, ground = level._grid, ground_of(level, locks, level.rules.goal)
    if not spends_keys(level, locks) and (
        _has_few_states(level, locks) or _has_few_key_sets(level, locks)
    ):
        return search_planes(
            grid.cells, ground, grid.stride, ticks, level._start, locks.wanted, budget
        )
    return tour_moves(level, locks, ground, ticks, budget)
