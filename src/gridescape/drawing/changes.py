"""What each kind of event does to the looks of cells."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.events import EventKind
from ..model.level import Level
from . import style
from .looks import Look
from .timeline import Timeline


class Effect(NamedTuple):
    """Some cells get new values for these fields of their looks.

    They are the event's own cell with the rest of its key or door, the event's target, or all the
    switches and gates that have the event's name.
    """

    scope: Literal["cell", "target", "signal"]
    fields: Mapping[str, Any]


_USED = Effect("cell", {"is_faded": True})
EFFECTS: dict[EventKind, list[Effect]] = {
    "key": [_USED],
    "door": [_USED],
    "unlock": [_USED],
    "break": [Effect("cell", {"kind": "broken", "colour": style.HOPELESS})],
    "jump": [],  # the route's line shows these two
    "portal": [],
    "switch": [],  # it is followed by "on" or "off"
    "on": [Effect("signal", {"is_on": True})],
    "off": [Effect("signal", {"is_on": False})],
}

_Edit = tuple[int, list[int], Mapping[str, Any]]  # a step, cells and fields


class Changes:
    """A list of (step, cell, look) in order of time, as three columns. A look is its number.

    `looks` has those of the map's `codes`, and after them all that cells come to have.
    """

    def __init__(
        self, codes: NDArray[np.uint8], looks: Mapping[int, Look], edits: list[_Edit]
    ) -> None:
        self._codes = codes
        self.looks = [looks.get(code, Look("floor")) for code in range(max(looks) + 1)]
        numbers = {look: number for number, look in looks.items()}
        rows, first, latest = list[int](), codes.ravel().data, dict[int, int]()
        for step, cells, fields in sorted(edits, key=lambda edit: edit[0]):
            becomes: dict[int, int] = {}
            for cell in cells:
                if (before := latest.get(cell, first[cell])) not in becomes:
                    look = self.looks[before]._replace(**fields)
                    becomes[before] = numbers.setdefault(look, len(self.looks))
                    self.looks += [look] * (becomes[before] == len(self.looks))
                if becomes[before] != before:
                    latest[cell] = becomes[before]
                    rows += step, cell, becomes[before]
        self.steps, self.cells, self.numbers = np.array(rows, np.int32).reshape(-1, 3).T
        self.is_scar = np.array([look.design.is_scar for look in self.looks])[self.numbers]

    def at(self, step: int, is_still: bool = False) -> NDArray[np.uint16]:
        """The number of each cell's look. A still picture shows the start, and the scars so far."""
        shown = np.flatnonzero((self.steps <= step) & (self.is_scar | (not is_still)))[::-1]
        cells, latest = np.unique(self.cells[shown], return_index=True)
        numbers = self._codes.astype(np.uint16, order="C")
        numbers.ravel()[cells] = self.numbers[shown[latest]]
        return numbers


def edits_of(
    level: Level,
    timeline: Timeline,
    codes: NDArray[np.uint8],
    looks: Mapping[int, Look],
    pieces: list[list[int]],
) -> Iterator[_Edit]:
    whole = {cell: piece for piece in pieces for cell in piece}

    @cache
    def members(family: str, name: str) -> list[int]:
        alike = [
            c for c, look in looks.items() if (look.design.family, look.name) == (family, name)
        ]
        return list(np.flatnonzero(np.isin(codes, alike)).tolist())

    for name in (look.name for look in looks.values() if look.kind == "hazard"):
        if delay := level.rules.hazards[name].delay:
            start = int(np.count_nonzero(timeline.ticks < min(delay, 2**62)))
            yield 0, members("hazard", name), {"kind": "waiting"}
            yield start, members("hazard", name), {"kind": "hazard"}
    for moment in timeline.moments:
        for scope, fields in EFFECTS[moment.event.kind]:
            if scope == "signal":
                yield moment.step, members("switch", moment.event.name), fields
            else:
                cell = timeline.number(moment.target if scope == "target" else moment.event.cell)
                yield moment.step, whole.get(cell, [cell]), fields
    # A spare key adds nothing to the bag, so no event tells of it.
    if keys := [code for code, look in looks.items() if look.kind == "key"]:
        entered = timeline.numbers(timeline.enters[: timeline.survived + 1])
        steps = np.flatnonzero(np.isin(codes.ravel()[entered], keys))
        for step in steps[np.unique(entered[steps], return_index=True)[1]].tolist():
            cell = int(entered[step])
            yield step, whole.get(cell, [cell]), _USED.fields
