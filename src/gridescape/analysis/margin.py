"""How late the player can set out."""

from math import inf

from ..engine.budget import DEFAULT_BUDGET, Spending
from ..engine.ground import Locks, locks_of, spends_keys
from ..engine.hazards import after_every_deadline, deadline_ticks, has_deadlines
from ..engine.search import find_moves, is_winnable
from ..kernels.cells import HORIZON, NEVER
from ..kernels.memory import Budget
from ..model.grid import EARLIEST_DEADLINE
from ..model.level import Level, require_level
from .backward import departures_by_key_set

_FEW_NAMES = 6  # with more, a search for each key set costs more than trying departures


def margin(level: Level, *, budget: float = DEFAULT_BUDGET) -> float:
    """The most ticks that the player can wait and still escape: an int, inf or -inf.

    A negative margin is the head start that is needed.
    """
    require_level(level)
    with Spending(budget) as allowance:
        return find_margin(level, allowance)


def find_margin(level: Level, budget: Budget) -> float:
    grid, locks = level._grid, locks_of(level)
    if grid.hazard_codes or level._supplied:
        names = locks.tracked.bit_count()
        if names <= _FEW_NAMES and not spends_keys(level, locks):
            origin = first_origin(level)
            ticks = deadline_ticks(level, budget, origin)
            values = departures_by_key_set(level, locks, ticks, budget)
            value = memoryview(values).cast("i")[level._start]
            if abs(value) == NEVER:
                return value * inf
            if value < HORIZON:
                return origin + value
    elif level.rules.time_limit is not None:
        moves = find_moves(level, None, budget)
        return -inf if moves is None else level.rules.time_limit - len(moves)
    return margin_by_trial(level, level, locks, budget)


def first_origin(level: Level) -> int:
    """A tick that no deadline is before."""
    return EARLIEST_DEADLINE if level._supplied else 0


def margin_by_trial(timed: Level, played: Level, locks: Locks, budget: Budget) -> float:
    """The margin of `played` under the deadlines of `timed`.

    Setting out earlier is never worse, so the margin can be found by doubling and halving.
    """
    if not is_winnable(played, budget, locks):
        return -inf
    if not has_deadlines(timed):
        return inf

    def latest_for_a_route_at(departure: int) -> int | None:
        ticks = deadline_ticks(timed, budget, departure)
        moves = find_moves(played, ticks, budget, locks)
        if moves is None or ticks is None:
            return None
        return departure + tightest(played, moves, ticks)[0]

    if latest_for_a_route_at(after_every_deadline(timed)) is not None:
        return inf
    works: int | None = None
    fails: int | None = None
    trial, leap = 0, 1
    while True:
        latest = latest_for_a_route_at(trial)
        if latest is None:
            fails = trial
        else:
            works = latest
        if works is None:
            trial -= leap
        elif fails is None:
            trial = works + leap
        elif works + 1 < fails:
            trial = (works + fails) // 2
        else:
            return works
        leap *= 2


def tightest(level: Level, moves: str, ticks: bytearray) -> tuple[int, int, int]:
    """(ticks to spare, tick, cell) where these moves first come closest to a deadline."""
    deadlines = memoryview(ticks).cast("i")
    return min(
        (deadlines[cell] - 1 - tick if deadlines[cell] != NEVER else NEVER, tick, cell)
        for tick, cell in enumerate(level._grid.trail(level._start, moves))
    )
