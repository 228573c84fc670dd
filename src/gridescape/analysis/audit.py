"""What an audit found, as a value and in words."""

from typing import Any, NamedTuple

from ..engine.events import EventKind
from ..model.errors import counted, printable
from ..model.grid import Position
from ..model.route import Route
from ..model.value import Value
from .explanation import Explanation
from .sentences import length_words, price_words

_MOST_NAMED = 12
_LOSING_ACTIONS: dict[EventKind | None, str] = {
    "unlock": "spending {keys} on",
    "break": "breaking the",
    "jump": "using a jump to",
    "portal": "taking a portal to",
}


class Item(NamedTuple):
    """Something on the map. `role` is as in a legend, such as "door gold"."""

    cell: Position
    role: str

    def __str__(self) -> str:
        return f"{printable(self.role)} at {self.cell}"


class Audit(Value):
    """`softlock` is the fewest moves that lose the level for good; they end on `culprit`.

    Unless the audit is `complete`, a limit ended it after the verdict was proved. The route is then
    legal and the soft-lock real, but they may not be shortest, and more may be unreachable.
    """

    explanation: Explanation
    softlock: str | None
    culprit: Item | None
    unreachable: tuple[Item, ...]
    _unfinished: tuple[str, ...] = ()  # what a limit left open, in words
    _losing_event: EventKind | None = None
    _losing_price: int = 1  # in keys, if that event unlocks a door
    _repeats: frozenset[Position] = frozenset()  # further cells of a wide door that is unreachable
    _slips: tuple[str, ...] = ()  # the warnings that keep the level from passing

    def __init__(
        self,
        *,
        explanation: Explanation,
        softlock: str | None = None,
        culprit: Item | None = None,
        unreachable: tuple[Item, ...] = (),
        unfinished: tuple[str, ...] = (),
        losing_event: EventKind | None = None,
        losing_price: int = 1,
        repeats: frozenset[Position] = frozenset(),
        slips: tuple[str, ...] = (),
    ) -> None:
        self._set(explanation=explanation, softlock=softlock, culprit=culprit)
        self._set(unreachable=unreachable, _unfinished=unfinished, _losing_event=losing_event)
        self._set(_losing_price=losing_price, _repeats=repeats, _slips=slips)

    @property
    def route(self) -> Route | None:
        return self.explanation.route

    @property
    def margin(self) -> float | None:
        return self.explanation.margin

    @property
    def passed(self) -> bool:
        return self.route is not None and self.softlock is None and not self._slips

    @property
    def complete(self) -> bool:
        return not self._unfinished

    def findings(self) -> list[str]:
        lines = [] if self.route else str(self.explanation).splitlines()
        return lines + self.flaws()

    def flaws(self) -> list[str]:
        lines = []
        if self._slips and self.route and self.softlock is None:
            lines.append("It does not pass, as its rules look like a slip.")
        if self.softlock is not None and self.culprit:
            action = _LOSING_ACTIONS.get(self._losing_event, "stepping on")
            lines.append(
                f"Soft-lock after {counted(len(self.softlock), 'move')}: "
                f"{action.format(keys=price_words(self._losing_price))} {self.culprit} "
                "loses the level."
            )
        if items := [item for item in self.unreachable if item.cell not in self._repeats]:
            rest = len(items) - _MOST_NAMED
            named = ", ".join(map(str, items[:_MOST_NAMED]))
            lines.append(f"Never reached: {named}{f' and {rest:,} more' * (rest > 0)}.")
        if self._unfinished:
            lines.append(f"A limit ended the search, so {' and '.join(self._unfinished)}.")
        return lines

    def _identity(self) -> tuple[Any, ...]:
        findings = self.softlock, self.culprit, self.unreachable
        return self.explanation, findings, self._unfinished, self.passed

    def __repr__(self) -> str:
        return f"<Audit: {'passed' if self.passed else 'failed'}>"

    def __str__(self) -> str:
        par = [f"Can be won in {length_words(self.route)}."] if self.route else []
        return "\n".join([*par, *self.findings(), *(f"Warning: {slip}" for slip in self._slips)])
