"""What each kind of event does to the looks of cells."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.replay.player import Player
from ..engine.events import EventKind
from ..engine.trace import Moment
from ..model.level import Level, layout_of
from ..model.role import GATES
from .looks import CRATE, DESIGNS, Look
from .timeline import Timeline

Change = Callable[[Look], Look]
_Edit = tuple[int, list[int], Change]  # a step and cells
_SET_UP = -1  # the step of what is so before the run


class Effect(NamedTuple):
    """The looks of some cells change.

    They are the event's own cell with the rest of its key or door, the event's target, or all the
    switches or gates that have the event's name.
    """

    scope: Literal["cell", "target", "switches", "gates"]
    change: Change


def _with(**fields: Any) -> Change:
    return lambda look: look._replace(**fields)


def _turned_to(kind: Literal["broken", "hole", "filled"]) -> Change:
    return _with(kind=kind, colour=DESIGNS[kind].colour, bears=None)


_ON, _OFF, _USED = _with(is_on=True), _with(is_on=False), _with(is_faded=True)
EFFECTS: dict[EventKind, list[Effect]] = {
    "key": [Effect("cell", _USED)],
    "door": [Effect("cell", _USED)],
    "unlock": [Effect("cell", _USED)],
    "break": [Effect("cell", _turned_to("broken"))],
    "jump": [],  # the route's line shows these two
    "portal": [],
    "switch": [Effect("switches", lambda look: look._replace(is_on=not look.is_on))],
    "on": [Effect("gates", _ON)],
    "off": [Effect("gates", _OFF)],
    "push": [Effect("cell", _with(bears=None)), Effect("target", _with(bears=CRATE))],
    "press": [Effect("cell", _ON)],
    "release": [Effect("cell", _OFF)],
    "fill": [Effect("cell", _turned_to("filled"))],
    "sink": [Effect("cell", _with(bears=None))],
    "crumble": [Effect("cell", _turned_to("hole"))],
}


class Changes:
    """A list of (step, cell, look) in order of time, as three columns. A look is its number.

    `looks` has those of the map's `codes`, and after them all that cells come to have.
    `first` has each cell's before the run, with the crates in their places.
    """

    def __init__(
        self, codes: NDArray[np.uint8], looks: Mapping[int, Look], edits: Iterable[_Edit]
    ) -> None:
        self.looks = [looks.get(code, Look("floor")) for code in range(max(looks) + 1)]
        numbers = {look: number for number, look in looks.items()}
        rows, first, latest = list[int](), codes.ravel().data, dict[int, int]()
        for step, cells, change in sorted(edits, key=lambda edit: edit[0]):
            becomes: dict[int, int] = {}
            for cell in cells:
                if (before := latest.get(cell, first[cell])) not in becomes:
                    look = change(self.looks[before])
                    becomes[before] = numbers.setdefault(look, len(self.looks))
                    self.looks += [look] * (becomes[before] == len(self.looks))
                if becomes[before] != before:
                    latest[cell] = becomes[before]
                    rows += step, cell, becomes[before]
        table = np.array(rows, np.int32).reshape(-1, 3)
        self.first = codes.astype(np.uint16, order="C")
        for _, cell, number in table[table[:, 0] == _SET_UP].tolist():
            self.first.flat[cell] = number
        self.steps, self.cells, self.numbers = table[table[:, 0] != _SET_UP].T
        self.is_scar = np.array([look.design.is_scar for look in self.looks])[self.numbers]

    def at(self, step: int, is_still: bool = False) -> NDArray[np.uint16]:
        """The number of each cell's look. A still picture shows the start, and the scars so far."""
        shown = np.flatnonzero((self.steps <= step) & (self.is_scar | (not is_still)))[::-1]
        cells, latest = np.unique(self.cells[shown], return_index=True)
        numbers = self.first.copy()
        numbers.ravel()[cells] = self.numbers[shown[latest]]
        return numbers


def edits_of(
    level: Level,
    timeline: Timeline | None,
    codes: NDArray[np.uint8],
    looks: Mapping[int, Look],
    pieces: list[list[int]],
) -> Iterator[_Edit]:
    whole, layout = {cell: piece for piece in pieces for cell in piece}, layout_of(level)

    @cache
    def members(name: str, *kinds: str) -> list[int]:
        alike = [c for c, look in looks.items() if look.name == name and look.kind in kinds]
        return list(np.flatnonzero(np.isin(codes, alike)).tolist())

    crates = {row * layout.width + column for row, column in layout.crates()}
    for name in (look.name for look in looks.values() if look.kind == "plate"):
        yield _SET_UP, [cell for cell in members(name, "plate") if cell in crates], _ON
        if crates.issuperset(members(name, "plate")):
            yield _SET_UP, members(name, *GATES), _ON
    yield _SET_UP, sorted(crates), _with(bears=CRATE)
    if level.rules.shut_exit and level.start:
        yield from _exit_edits(level, timeline.moments if timeline else [], members("", "exit"))
    if timeline is None:
        return
    for name in (look.name for look in looks.values() if look.kind == "hazard"):
        if delay := level.rules.hazards[name].delay:
            start = int(np.count_nonzero(timeline.ticks < min(delay, 2**62)))
            yield 0, members(name, "hazard"), _with(kind="waiting")
            yield start, members(name, "hazard"), _with(kind="hazard")
    for step, ways in timeline.pushes.items():
        passed = [timeline.number(cell) for way in ways for cell in way[1:-1]]
        yield step, passed, _with(has_trail=True)
        yield step + 1, passed, _with(has_trail=False)
    for _, step, event, target, _ in timeline.moments:
        for scope, change in EFFECTS[event.kind]:
            if scope in ("switches", "gates"):
                kinds = GATES if scope == "gates" else ("switch",)
                yield step, members(event.name, *kinds), change
            else:
                cell = timeline.number(target if scope == "target" else event.cell)
                is_whole = event.kind != "push"
                yield step, whole.get(cell, [cell]) if is_whole else [cell], change
    # A spare key adds nothing to the bag, so no event tells of it.
    if keys := [code for code, look in looks.items() if look.kind == "key"]:
        entered = timeline.numbers(timeline.enters[: timeline.survived + 1])
        steps = np.flatnonzero(np.isin(codes.ravel()[entered], keys))
        for step in steps[np.unique(entered[steps], return_index=True)[1]].tolist():
            cell = int(entered[step])
            yield step, whole.get(cell, [cell]), _USED


def _exit_edits(level: Level, moments: list[Moment], exits: list[int]) -> Iterator[_Edit]:
    """No event tells of a shut exit, so a player is asked what the goal still lacks."""
    player, (height, width) = Player(level), level.shape
    yield _SET_UP, [cell for cell in exits if player.lacking(divmod(cell, width))], _ON
    if level.rules.goal == "edge":
        exits = [c for c in exits if c // width in (0, height - 1) or c % width in (0, width - 1)]
    was_shut = bool(exits and player.lacking(divmod(exits[0], width)))
    for _, step, (_, cell, kind, name), _, _ in moments if exits else ():
        if kind == "key" and step:
            player.keyring.pick_up(cell)
        elif kind in ("press", "release"):
            player.map.unpressed[name] += 1 if kind == "release" else -1
        if was_shut != bool(player.lacking(divmod(exits[0], width))):
            was_shut = not was_shut
            yield step, exits, _with(is_on=was_shut)
