"""Works out the story of a route, or why there is none."""

from math import inf

from ..engine.budget import DEFAULT_BUDGET, Spending
from ..engine.events import events_along
from ..engine.ground import Locks, flood, locks_of
from ..engine.hazards import deadline_ticks, has_deadlines, hazard_ticks
from ..engine.search import find_moves, is_winnable, solve
from ..kernels.cells import FIRST_KEY, HORIZON
from ..kernels.memory import Budget
from ..model.errors import LimitError
from ..model.grid import Grid, members
from ..model.level import Level
from ..model.route import Route
from .barriers import find_barriers
from .explanation import Call, Explanation, Region
from .margin import find_margin, tightest


def explain(level: Level, *, budget: float = DEFAULT_BUDGET) -> Explanation:
    """Why there is no route or, if there is one, its story. `str()` puts it in words."""
    return explain_result(level, solve(level, budget=budget), budget)


def explain_result(level: Level, route: Route | None, budget: float) -> Explanation:
    """Explain what `solve` found. A margin that costs more than the budget is left out."""
    with Spending(budget) as allowance:
        if route is not None:
            return Explanation(
                route=route,
                margin=_affordable_margin(level, budget) if has_deadlines(level) else inf,
                events=tuple(events_along(level, route.moves)),
                closest_call=_closest_call(level, route.moves, 0, allowance),
            )
        if has_deadlines(level) and is_winnable(level, allowance):
            return _outrun(level, _affordable_margin(level, budget), allowance)
        if is_winnable(level, allowance, Locks(locks_of(level).wanted)):
            return _locked(level, allowance)
        return _walled_off(level, allowance)


def _affordable_margin(level: Level, budget: float) -> float | None:
    try:
        with Spending(budget) as allowance:
            return find_margin(level, allowance)
    except LimitError:
        return None


def _outrun(level: Level, margin: float | None, budget: Budget) -> Explanation:
    if margin is None:
        return Explanation(reason="outrun")
    grid, departure = level._grid, int(margin)
    ticks = deadline_ticks(level, budget, departure)
    attempt = find_moves(level, ticks, budget)
    assert ticks is not None and attempt is not None
    deadlines = memoryview(ticks).cast("i")
    trail = enumerate(grid.trail(level._start, attempt))
    tick, cell = next((tick, cell) for tick, cell in trail if deadlines[cell] + departure <= tick)
    return Explanation(
        reason="outrun",
        margin=margin,
        closest_call=_closest_call(level, attempt, departure, budget),
        cut_off=_call(level, cell, tick, deadlines[cell] + departure, budget),
        _attempt=attempt,
    )


def _closest_call(level: Level, moves: str, departure: int, budget: Budget) -> Call | None:
    ticks = deadline_ticks(level, budget, departure)
    if ticks is None:
        return None
    spare, tick, cell = tightest(level, moves, ticks)
    if spare >= HORIZON:
        return None
    return _call(level, cell, tick, departure + tick + spare + 1, budget)


def _call(level: Level, cell: int, tick: int, deadline: int, budget: Budget) -> Call:
    return Call(level._grid.position(cell), tick, deadline, _cause(level, cell, deadline, budget))


def _cause(level: Level, cell: int, deadline: int, budget: Budget) -> str:
    grid = level._grid
    for code in grid.hazard_codes:
        if memoryview(hazard_ticks(level, code, budget, deadline)).cast("i")[cell] == 0:
            return grid.palette.role(code).name
    return "the time limit" if level.rules.time_limit == deadline - 1 else "a deadline"


def _locked(level: Level, budget: Budget) -> Explanation:
    grid = level._grid
    reached = flood(level, locks_of(level), budget)
    key_cells = tuple(
        (grid.palette.keys[name], grid.position(grid.cells.index(FIRST_KEY + name)))
        for name in members(grid.keys)
    )
    return Explanation(
        reason="locked",
        margin=-inf,
        doors=find_barriers(level, reached, budget),
        region=_region(grid, reached.seen),
        _seen=bytes(reached.seen),
        _key_cells=key_cells,
    )


def _walled_off(level: Level, budget: Budget) -> Explanation:
    grid, wanted = level._grid, locks_of(level).wanted
    reached = flood(level, Locks(wanted), budget)
    if outside := [grid.palette.keys[name] for name in members(wanted & ~reached.keys)]:
        lacking = f"That region holds no key {', '.join(outside)}."
    elif reached.at_goal:
        lacking = "One-way cells keep any single run from getting to all that the goal needs."
    else:
        lacking = f"That region holds no {'border cell' if level.rules.goal == 'edge' else 'exit'}."
    return Explanation(
        reason="walled-off",
        margin=-inf,
        region=_region(grid, reached.seen),
        _seen=bytes(reached.seen),
        _lacking=lacking,
    )


def _region(grid: Grid, seen: bytearray) -> Region:
    top, bottom = grid.position(seen.index(1))[0], grid.position(seen.rindex(1))[0]
    rows = range(grid.cell((top, 0)), grid.cell((bottom + 1, 0)), grid.stride)
    filled = [row for row in rows if seen.find(1, row, row + grid.width) >= 0]
    left = min(seen.index(1, row) - row for row in filled)
    right = max(seen.rindex(1, row, row + grid.width) - row for row in filled)
    return Region(seen.count(1), (top, left), (bottom, right))
