"""When each cell is lost."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

from ..kernels.cells import (
    CODE_COUNT,
    EXIT,
    FIRST_DOOR,
    NEVER,
    OPEN,
    OUTSIDE,
    WALL,
    locate,
    survey,
)
from ..kernels.memory import Budget
from ..kernels.spread import lower_ticks, spread, uniform_ticks
from ..model.grid import MAX_CELLS
from ..model.hazard import Hazard
from ..model.level import Level, require_level
from .budget import DEFAULT_BUDGET, Spending

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LAST_TICK = NEVER - 1  # stands for every later tick as well

Pace = tuple[int, int, int, int, int, int]


def deadlines(level: Level) -> NDArray[np.int32]:
    """The first tick at which each cell is unsafe; NEVER where it is safe for good."""
    from ..model.arrays import as_int32_array, inner

    require_level(level)
    grid = level._grid
    with Spending(DEFAULT_BUDGET) as budget:
        ticks = deadline_ticks(level, budget) or uniform_ticks(len(grid.cells), NEVER)
    result = as_int32_array(ticks, grid.height, grid.width)
    if level._supplied is not None:
        given = inner(level._supplied, grid.width, "int32")
        result[given < 0] = given[given < 0]
    return result


def has_deadlines(level: Level) -> bool:
    return bool(level._grid.hazard_codes or level.rules.time_limit is not None or level._supplied)


def deadline_ticks(level: Level, budget: Budget, origin: int = 0) -> bytearray | None:
    """Each cell's deadline as int32, or None if the level has none.

    Ticks are counted from `origin` and held between 0 and LAST_TICK, which loses nothing for a
    route that sets out at `origin`, however large the speeds and delays are.
    """
    if not has_deadlines(level):
        return None
    limit = level.rules.time_limit
    ticks = uniform_ticks(
        len(level._grid.cells), NEVER if limit is None else _held(limit + 1 - origin)
    )
    for number, code in enumerate(level._grid.hazard_codes):
        _add_hazard(level, code, ticks, limit is None and not number, budget, origin)
    if level._supplied is not None:
        lower_ticks(ticks, level._supplied, min(origin, 2 * NEVER))
    return ticks


def hazard_ticks(level: Level, code: int, budget: Budget, origin: int = 0) -> bytearray:
    """The deadlines that one hazard sets."""
    ticks = uniform_ticks(len(level._grid.cells), NEVER)
    _add_hazard(level, code, ticks, True, budget, origin)
    return ticks


def _add_hazard(
    level: Level, code: int, ticks: bytearray, is_first: bool, budget: Budget, origin: int
) -> None:
    grid = level._grid
    hazard = hazard_of(level, code)
    ground = survey(grid.cells, grid.stride, _passage(hazard), False)
    sources = locate(grid.cells, code, grid.counts[code])
    late_exits = grid.cells if hazard.exit == "tie" else None
    spread(ground, grid.stride, sources, ticks, _pace(hazard, origin), is_first, late_exits, budget)


def after_every_deadline(level: Level) -> int:
    hazards = [hazard_of(level, code) for code in level._grid.hazard_codes]
    arrivals = [h.delay + (ceil(MAX_CELLS / h.speed) if h.speed else 0) for h in hazards]
    return 1 + max(NEVER, level.rules.time_limit or 0, *arrivals)


def hazard_of(level: Level, code: int) -> Hazard:
    return level.rules.hazards[level._grid.palette.role(code).name]


def _held(tick: int) -> int:
    return max(0, min(tick, LAST_TICK))


@lru_cache(maxsize=64)
def _passage(hazard: Hazard) -> bytes:
    """The traits of each cell code, as a hazard sees them."""
    traits = bytearray([OPEN if hazard.speed else 0]) * CODE_COUNT
    traits[OUTSIDE] = 0
    if hazard.exit == "dry":
        traits[EXIT] = 0
    if "walls" not in hazard.crosses:
        traits[WALL] = 0
    if "doors" not in hazard.crosses:
        traits[FIRST_DOOR:] = bytes(CODE_COUNT - FIRST_DOOR)
    return bytes(traits)


@lru_cache(maxsize=256)
def _pace(hazard: Hazard, origin: int) -> Pace:
    """`delay + ceil(k / speed) - origin` for every k, in numbers that fit the kernel."""
    per_cell = _round_up(1 / hazard.speed) if hazard.speed else Fraction(1)
    wait = origin - hazard.delay
    skipped = 0 if wait <= 0 else min((wait - 1) // per_cell + 1, MAX_CELLS + 1)
    exact = skipped * per_cell
    whole, part = divmod(per_cell.numerator, per_cell.denominator)
    carry = (skipped * part - 1) % per_cell.denominator
    return skipped, _held(ceil(exact) - wait), _held(whole), part, per_cell.denominator, carry


def _round_up(value: Fraction) -> Fraction:
    """The least fraction not below `value` whose denominator is at most MAX_CELLS.

    No hazard goes further than that, so ceil(k * value) is the same for both.
    """
    nearest = value.limit_denominator(MAX_CELLS)
    if nearest >= value:
        return nearest
    # The next such fraction c/d after a/b has c*b - a*d = 1, with d as large as is allowed.
    a, b = nearest.as_integer_ratio()
    d = -pow(a, -1, b) % b
    d += (MAX_CELLS - d) // b * b
    return Fraction((1 + a * d) // b, d)
