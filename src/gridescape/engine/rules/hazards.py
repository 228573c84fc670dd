"""When each cell is lost."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ...kernels.arrays.cells import NEVER as NEVER
from ...kernels.arrays.cells import OPEN, ground_of, locate
from ...kernels.containers.memory import Budget
from ...kernels.fields.spread import lower_ticks, spread, uniform_ticks
from ...model.grid import EARLIEST_DEADLINE, MAX_CELLS, Grid
from ...model.hazard import Hazard
from ...model.role import GATES, Role, RoleTable
from ...model.rules import Rules

LAST_TICK = NEVER - 1  # stands for every later tick as well


class Pace(NamedTuple):
    """The tick of each layer of cells round a hazard's sources, in numbers that fit the kernel.

    The first `skipped` layers have tick 0 and the next has tick `first`. Each further one takes
    `whole + part / parts` ticks, with `carry / parts` of a tick left over at the outset.
    """

    skipped: int = 0
    first: int = 0
    whole: int = 1
    part: int = 0
    parts: int = 1
    carry: int = 0


class Threats:
    """All that sets deadlines in a level: the `hazards` on its map, its time limit, and an array.

    Their ticks are counted from an `origin` and held between 0 and LAST_TICK. That loses nothing
    for a route that sets out at the origin, however large the speeds and delays are.
    """

    def __init__(
        self, grid: Grid, rules: Rules, supplied: bytes | None, hazards: tuple[str, ...]
    ) -> None:
        self._grid, self._rules, self._supplied = grid, rules, supplied
        self.hazards = hazards
        self.vary_by_cell = bool(hazards) or supplied is not None

    def deadlines(self, origin: int, budget: Budget) -> bytearray:
        """Each cell's deadline as int32."""
        limit = self._rules.time_limit
        tick = NEVER if limit is None else _held(limit + 1 - origin)
        ticks = uniform_ticks(len(self._grid.cells), tick, budget)
        for number, name in enumerate(self.hazards):
            self._add_hazard(name, ticks, limit is None and not number, origin, budget)
        if self._supplied is not None:
            lower_ticks(ticks, self._supplied, min(origin, 2 * NEVER))
        return ticks

    def arrivals(self, name: str, origin: int, budget: Budget) -> bytearray:
        """The deadlines that one hazard sets."""
        ticks = uniform_ticks(len(self._grid.cells), NEVER, budget)
        self._add_hazard(name, ticks, True, origin, budget)
        return ticks

    def hazard_on(self, cell: int, tick: int, budget: Budget) -> str | None:
        """The first hazard that has taken a cell by a tick."""
        for name in self.hazards:
            if memoryview(self.arrivals(name, tick, budget)).cast("i")[cell] == 0:
                return name
        return None

    @property
    def pits(self) -> list[str]:
        return [name for name in self.hazards if self._rules.hazards[name].is_pit()]

    def before_every_deadline(self) -> int:
        return 0 if self._supplied is None else EARLIEST_DEADLINE

    def after_every_deadline(self) -> int:
        hazards = [self._rules.hazards[name] for name in self.hazards]
        arrivals = [h.delay + (ceil(MAX_CELLS / h.speed) if h.speed else 0) for h in hazards]
        return 1 + max(NEVER, self._rules.time_limit or 0, *arrivals)

    def _add_hazard(
        self, name: str, ticks: bytearray, is_first: bool, origin: int, budget: Budget
    ) -> None:
        grid, hazard, role = self._grid, self._rules.hazards[name], Role("hazard", name)
        spread(
            ground_of(grid.cells, grid.stride, _passage(hazard, grid.table), False),
            grid.stride,
            locate(grid.cells, grid.table.code(role) or 0, grid.count(role)),
            ticks,
            _pace(hazard, origin),
            hazard.diagonal,
            is_first,
            grid.cells if hazard.exit == "tie" else None,
            budget,
        )


def _held(tick: int) -> int:
    return max(0, min(tick, LAST_TICK))


@lru_cache(maxsize=64)
def _passage(hazard: Hazard, table: RoleTable) -> bytes:
    """The traits of each cell code, as a hazard sees them."""
    stops = {
        "wall": "walls" not in hazard.crosses,
        "door": "doors" not in hazard.crosses,
        "exit": hazard.exit == "dry",
    }
    traits = bytearray(256)
    for code, role in table.roles.items():
        traits[code] = (
            OPEN
            if hazard.speed and not stops.get("door" if role.kind in GATES else role.kind)
            else 0
        )
    return bytes(traits)


@lru_cache(maxsize=256)
def _pace(hazard: Hazard, origin: int) -> Pace:
    """`delay + ceil(k / speed) - origin` for every k."""
    per_cell = _round_up(1 / hazard.speed) if hazard.speed else Fraction(1)
    wait = origin - hazard.delay
    skipped = 0 if wait <= 0 else min((wait - 1) // per_cell + 1, MAX_CELLS + 1)
    first = _held(ceil(skipped * per_cell) - wait)
    whole, part = divmod(per_cell.numerator, per_cell.denominator)
    carry = (skipped * part - 1) % per_cell.denominator
    return Pace(skipped, first, _held(whole), part, per_cell.denominator, carry)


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
