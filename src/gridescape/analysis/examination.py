"""Audits a level: the verdict first, by the cheapest proof, and then the shortest moves."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from ..engine.events import EventKind
from ..engine.limits import DEFAULT_BUDGET, Limits
from ..engine.playthrough import route_of
from ..engine.questions import (
    ANY_ROUTE,
    ANY_SOFT_LOCK,
    ENTERED,
    REACH,
    ROUTE,
    SOFT_LOCK,
    Found,
    as_shortest,
)
from ..engine.rules.view import NO_NAMES
from ..engine.rules.world import World
from ..engine.solver import Solver
from ..engine.trace import Trace
from ..model.errors import LimitError
from ..model.level import Level, require_level
from .audit import Audit, Item
from .explanation import Explanation
from .slips import slips_of
from .story import Story, repeats_among, story_of

Verdict = Literal["passed", "unsure", "unwinnable", "soft-lock", "undecided"]
Result = TypeVar("Result")


class Examination(NamedTuple):
    """Even with no verdict, the audit holds what is known. `doubt` then names the limit."""

    verdict: Verdict
    audit: Audit
    story: Story
    doubt: str = ""


class _Loss(NamedTuple):
    moves: str
    culprit: Item
    event: EventKind | None  # of the last move
    price: int  # in keys, if that unlocks a door


def audit(level: Level, *, budget: float = DEFAULT_BUDGET, seconds: float | None = None) -> Audit:
    """An Audit of whether the level can be won, and whether it can be soft-locked.

    Raises LimitError if `budget` bytes or `seconds` run out before the verdict.

    >>> ge.audit(ge.parse(">Aa@A.", ge.Rules(keys="spent"))).softlock
    'LRR'
    """
    require_level(level)
    found = examine(level, Limits(budget, seconds))
    if found.verdict == "undecided":
        raise LimitError(found.doubt)
    return found.audit


def examine(level: Level, limits: Limits) -> Examination:
    return Examiner(level, limits).finish()


class Examiner:
    """Settles the `verdict` when it is made. `finish` finds the rest, which can take far longer.

    Each search gets a share of the time that is left, so that a hard one leaves some over.
    """

    def __init__(self, level: Level, limits: Limits) -> None:
        self.world, self.limits = World(level), limits
        self.untimed = self.world.avoiding_pits()
        self.route: Found | None = None
        self.soft_lock: Found | None = None
        self.knows_route = self.knows_soft_lock = False
        self.doubt = ""
        self.slips = slips_of(level)
        self._settle_verdict()

    def _settle_verdict(self) -> None:
        if self._attempt(0.5 if self.world.has_deadlines else 0.8, self._find_any_route):
            self._attempt(0.8 if self.knows_route else 0.4, self._find_any_soft_lock)
        if not self.knows_route:
            self._attempt(0.8, self._find_par)

    def _find_any_route(self, solver: Solver) -> bool:
        """A route that ignores deadlines is easier to find, and often is in time all the same."""
        found = None if self.world.starts_in_pit else solver.ask(ANY_ROUTE, self.untimed)
        if found is None:
            self.knows_route = self.knows_soft_lock = True
            return False
        if not self.world.has_deadlines or not Trace(self.world, found.moves, solver).failure:
            is_shortest = found.is_shortest and "unit ticks" in self.world.guarantees
            self.route, self.knows_route = Found(found.moves, is_shortest), True
        return True

    def _find_any_soft_lock(self, solver: Solver) -> None:
        self.soft_lock, self.knows_soft_lock = solver.ask(ANY_SOFT_LOCK, self.untimed), True

    def _find_par(self, solver: Solver) -> None:
        self.route, self.knows_route = as_shortest(solver.ask(ROUTE, self.world)), True

    def _find_nearest_loss(self, solver: Solver) -> None:
        self.soft_lock = as_shortest(solver.ask(SOFT_LOCK, self.untimed))

    def _attempt(self, share: float, search: Callable[[Solver], Result]) -> Result | None:
        try:
            with self.limits.share(share), self.limits as solver:
                return search(solver)
        except LimitError as error:
            self.doubt = self.doubt or str(error)
            return None

    @property
    def verdict(self) -> Verdict:
        if self.knows_route and self.route is None:
            return "unwinnable"
        if not self.knows_route or not self.knows_soft_lock:
            return "undecided"
        if self.soft_lock is not None:
            return "soft-lock"
        return "unsure" if self.slips else "passed"

    def finish(self) -> Examination:
        entered = self._attempt(0.25, lambda solver: solver.ask(ENTERED, self._roaming()))
        unreachable = self._unreachable(entered)
        self._shorten()
        # Playing moves once takes no search, so what has been proved is never lost to a limit.
        with Limits() as solver:
            route = self.route and route_of(self.world, self.route.moves, solver)
            loss = self.soft_lock and self._loss_of(
                Trace(self.untimed, self.soft_lock.moves, solver)
            )
        story = Story(Explanation(route=route))
        if self.knows_route:
            story = self._attempt(1, lambda _: story_of(self.world, route, self.limits)) or story
        report = Audit(
            explanation=story.explanation,
            softlock=loss.moves if loss else None,
            culprit=loss.culprit if loss else None,
            unreachable=unreachable,
            unfinished=self._open_questions(story.explanation, knows_entered=entered is not None),
            losing_event=loss.event if loss else None,
            losing_price=loss.price if loss else 1,
            repeats=repeats_among(self.world, (item.cell for item in unreachable)),
            slips=tuple(map(str, self.slips)),
        )
        return Examination(self.verdict, report, story, self.doubt)

    def _shorten(self) -> None:
        """The par comes first, as it is mostly the quicker, and leaves the rest of its time."""
        has_long_loss = self.soft_lock is not None and not self.soft_lock.is_shortest
        last_share = 0.7 if self.world.has_deadlines else 0.95  # the margin needs time too
        if self.route and not self.route.is_shortest:
            self._attempt(0.5 if has_long_loss else last_share, self._find_par)
        if has_long_loss:
            self._attempt(last_share, self._find_nearest_loss)

    def _loss_of(self, trace: Trace) -> _Loss:
        role = self.world.grid.role(self.world.grid.cell(trace.end))
        last_events = [m.event.kind for m in trace.moments if m.move == len(trace.moves)]
        event = next((kind for kind in reversed(last_events) if kind not in ("key", "door")), None)
        price = self.world.tables.locks[role.name].price if role.kind == "door" else 1
        return _Loss(trace.moves, Item(trace.end, str(role)), event, price)

    def _open_questions(self, found: Explanation, knows_entered: bool) -> tuple[str, ...]:
        has_margin = self.route is not None or found.reason == "outrun"
        is_open = {
            "a shorter route may exist": self.route and not self.route.is_shortest,
            "a shorter soft-lock may exist": self.soft_lock and not self.soft_lock.is_shortest,
            "it is not known whether a route exists": not self.knows_route,
            "it is not known whether a soft-lock exists": not self.knows_soft_lock,
            "more may be out of reach": not knows_entered,
            "the margin is not known": has_margin and found.margin is None,
            "the reason is not known": self.verdict == "unwinnable" and not found.reason,
        }
        return tuple(words for words in is_open if is_open[words])

    def _roaming(self) -> World:
        """With no hazards. Only a goal that asks for no keys ends a run."""
        world = self.world.untimed()
        locks = world.view.locks
        collects = world.rules.goal.startswith("keys") or locks.collected
        return world.viewed(
            world.view._replace(
                locks=locks._replace(wanted=NO_NAMES, collected=NO_NAMES),
                goal=None if collects else world.view.goal,
            )
        )

    def _unreachable(self, entered: bytearray | None) -> tuple[Item, ...]:
        if entered is None:
            reach = self._attempt(0.25, lambda solver: solver.ask(REACH, self._roaming()))
            if reach is None:
                return ()
            entered = reach.cells
        grid = self.world.grid
        roles = [role for role in grid.roles().values() if role.kind in ("key", "door", "exit")]
        never = sorted(cell for role in roles for cell in grid.find(role) if not entered[cell])
        return tuple(Item(grid.position(cell), str(grid.role(cell))) for cell in never)
