"""The story of a route, or why there is none, as a value."""

from typing import Any, Literal

from ..engine.events import Event
from ..model.errors import printable
from ..model.route import Route
from ..model.value import Value
from . import sentences as wording
from .barriers import Barrier
from .evidence import Call, Evidence, Region

Reason = Literal["outrun", "locked", "walled-off", "stuck"]

_NO_EVIDENCE = Evidence()


class Explanation(Value):
    """`reason` is None if there is a route, else "outrun", "locked", "walled-off" or "stuck"."""

    reason: Reason | None
    route: Route | None
    margin: float | None  # None if working it out went past a limit
    events: tuple[Event, ...]
    closest_call: Call | None
    cut_off: Call | None  # when outrun, the first cell that the best try reaches too late
    doors: tuple[Barrier, ...]
    region: Region | None
    evidence: Evidence

    def __init__(
        self,
        *,
        reason: Reason | None = None,
        route: Route | None = None,
        margin: float | None = None,
        events: tuple[Event, ...] = (),
        closest_call: Call | None = None,
        cut_off: Call | None = None,
        doors: tuple[Barrier, ...] = (),
        region: Region | None = None,
        evidence: Evidence = _NO_EVIDENCE,
    ) -> None:
        self._set(reason=reason, route=route, margin=margin, events=events, doors=doors)
        self._set(closest_call=closest_call, cut_off=cut_off, region=region)
        self._set(evidence=evidence)

    def _identity(self) -> tuple[Any, ...]:
        calls, evidence = (self.closest_call, self.cut_off), self.evidence
        causes = self.doors, self.region, evidence.lacking, evidence.key_cells, evidence.needs
        return self.reason, self.route, self.margin, self.events, calls, causes

    def __repr__(self) -> str:
        return f"<Explanation: {self.reason or 'there is a route'}>"

    def __str__(self) -> str:
        return "\n".join([self.headline(), *self.details()])

    def headline(self) -> str:
        if self.route is not None:
            return f"Escaped in {wording.length_words(self.route)}."
        if self.reason is None:
            return "No route."
        return f"No route: {self.reason.replace('-', ' ')}."

    def details(self, with_events: bool = True) -> list[str]:
        evidence = self.evidence
        if self.route is not None:
            events = self.events if with_events else ()
            lines = wording.route_lines(self.margin, events, self.closest_call, evidence)
        elif self.reason == "outrun":
            lines = wording.outrun_lines(self.margin, self.cut_off, self.closest_call, evidence)
        elif self.reason == "locked":
            lines = wording.locked_lines(self.doors, evidence)
        elif self.reason == "stuck":
            lines = wording.stuck_lines(self.region, evidence)
        elif self.region is not None:
            lines = [wording.region_words(self.region), evidence.lacking]
        else:
            lines = ["Working out why went past the limit on memory or time."]
        return [printable(line) for line in lines]
