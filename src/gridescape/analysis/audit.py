"""Whether a level can be won, can be lost for good, or holds things that are never reached."""

from typing import Any, NamedTuple

from ..engine.budget import DEFAULT_BUDGET, Spending
from ..engine.ground import collects, flood, ground_of, has_one_way_cells, locks_of, spends_keys
from ..kernels.cells import EXIT, FIRST_KEY, GOAL, OPEN
from ..kernels.flood import reach
from ..kernels.memory import Budget
from ..model.errors import counted, printable
from ..model.grid import Position
from ..model.level import Level
from ..model.route import Route
from ..model.value import Value
from .dungeon import Dungeon
from .explain import explain
from .explanation import Explanation
from .softlock import find_softlock

_MOST_NAMED = 12


class Item(NamedTuple):
    """Something on the map. `role` is as in a legend, such as "door gold"."""

    cell: Position
    role: str

    def __str__(self) -> str:
        return f"{printable(self.role)} at {self.cell}"


class Audit(Value):
    """`softlock` is the fewest moves that lose the level for good; they end on `culprit`."""

    explanation: Explanation
    softlock: str | None
    culprit: Item | None
    unreachable: tuple[Item, ...]

    def __init__(self, **fields: object) -> None:
        self._set(**fields)

    @property
    def route(self) -> Route | None:
        return self.explanation.route

    @property
    def margin(self) -> float | None:
        return self.explanation.margin

    @property
    def passed(self) -> bool:
        return self.route is not None and self.softlock is None

    def _findings(self) -> list[str]:
        lines = [] if self.route else str(self.explanation).splitlines()
        if self.softlock is not None and self.culprit:
            door = self.culprit.role.startswith("door")
            lines.append(
                f"Soft-lock after {counted(len(self.softlock), 'move')}: "
                f"{'spending a key' if door else 'stepping'} on {self.culprit} loses the level."
            )
        if self.unreachable:
            rest = len(self.unreachable) - _MOST_NAMED
            named = ", ".join(map(str, self.unreachable[:_MOST_NAMED]))
            lines.append(f"Never reached: {named}{f' and {rest:,} more' * (rest > 0)}.")
        return lines

    def _identity(self) -> tuple[Any, ...]:
        return self.explanation, self.softlock, self.culprit, self.unreachable

    def __repr__(self) -> str:
        return f"<Audit: {'passed' if self.passed else 'failed'}>"

    def __str__(self) -> str:
        par = [f"Can be won in {counted(self.route.steps, 'move')}."] if self.route else []
        return "\n".join(par + self._findings())


def audit(level: Level, *, budget: float = DEFAULT_BUDGET) -> Audit:
    """Check a level as its designer would want. Raises LimitError if it cannot be decided."""
    explanation = explain(level, budget=budget)
    grid = level._grid
    with Spending(budget) as allowance:
        winnable = explanation.reason in (None, "outrun")
        softlock = find_softlock(level, allowance) if winnable else None
        seen = _ever_entered(level, allowance)

    def item(cell: int) -> Item:
        return Item(grid.position(cell), str(grid.role(cell)))

    culprit = None if softlock is None else item([*grid.trail(level._start, softlock)][-1])
    codes = [code for code in grid.counts if code == EXIT or code >= FIRST_KEY]
    never = sorted(cell for code in codes for cell in grid.find(code) if not seen[cell])
    return Audit(
        explanation=explanation,
        softlock=softlock,
        culprit=culprit,
        unreachable=tuple(map(item, never)),
    )


def _ever_entered(level: Level, budget: Budget) -> bytearray:
    """The cells that some run enters, deadlines aside. Only an exit or edge goal ends a run."""
    locks = locks_of(level)._replace(wanted=0)
    at_most = flood(level, locks, budget).seen
    if not locks.locked or not (spends_keys(level, locks) or has_one_way_cells(level)):
        return at_most
    goal = None if collects(level) else level.rules.goal
    dungeon = Dungeon(level, locks, goal, budget)
    doubtful = sum(at_most[cell] << place for place, cell in enumerate(dungeon.cells))
    for options in dungeon.explore(past_wins=True):
        doubtful &= ~options.entered
        if not doubtful:
            return at_most
    ground = ground_of(level, locks, goal)
    for place, cell in enumerate(dungeon.cells):
        entered = at_most[cell] and not doubtful >> place & 1
        ground[cell] = ground[cell] & GOAL | OPEN if entered else 0
    return reach(level._grid.cells, ground, level._grid.stride, level._start, True, budget)[0]
