"""What a picture shows, whatever it is drawn on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.audit import Audit
from ..analysis.explanation import Explanation
from ..engine.budget import DEFAULT_BUDGET, Spending
from ..engine.events import Event, events_along
from ..engine.hazards import hazard_ticks
from ..kernels.cells import EXIT, FIRST_KEY, NEVER
from ..model.arrays import inner
from ..model.errors import RouteError, printable
from ..model.grid import Position, members
from ..model.level import Level
from ..model.roles import Role
from ..model.route import Route
from . import style
from .style import Colour


class Thing(NamedTuple):
    """How one role looks. A key and its doors share their label and colour."""

    kind: str
    name: str = ""
    label: str = ""
    colour: Colour = style.INK


class Threats(NamedTuple):
    """For each cell, the first tick at which it is taken, and which of `causes` takes it."""

    arrival: NDArray[np.int32]
    cause: NDArray[np.uint8]
    causes: list[Thing]


@dataclass(frozen=True, eq=False)
class Scene:
    level: Level
    title: str
    notes: Sequence[str] = ()
    moves: str = ""  # one a tick
    plan: str = ""  # what would have followed
    crash: Position | None = None  # where it goes wrong
    rings: Sequence[Position] = ()
    ring_meaning: str = ""
    region: bytes = b""
    departures: NDArray[np.float64] | None = None
    symbols: Mapping[str, Role] | None = None  # if not those of the level's rules

    @cached_property
    def codes(self) -> NDArray[np.uint8]:
        return self._inner(self.level._grid.cells, np.uint8)

    @cached_property
    def in_region(self) -> NDArray[np.bool_] | None:
        return self._inner(self.region, np.bool_) if self.region else None

    @cached_property
    def path(self) -> tuple[Position, ...]:
        return Route(self.level.start, self.moves).cells

    @cached_property
    def events(self) -> list[Event]:
        return events_along(self.level, self.moves)

    @cached_property
    def things(self) -> dict[int, Thing]:
        """The look of each code on the map, walls and floor aside."""
        grid = self.level._grid
        names = [grid.palette.keys[name] for name in members(grid.keys | grid.doors)]
        labels = _labels(names)
        hazards = [grid.palette.role(code).name for code in grid.hazard_codes]
        own = _labels([name for name in hazards if name not in style.HAZARDS])
        things = {}
        for code in grid.counts:
            kind, name = grid.palette.role(code)
            things[code] = Thing(kind, name)
            if code >= FIRST_KEY:
                colour = style.KEYS[names.index(name) % len(style.KEYS)]
                things[code] = Thing(kind, name, labels[name], colour)
            elif kind == "hazard":
                things[code] = Thing(kind, name, "", style.HAZARDS.get(name, style.INK))
                if name in own:
                    colour = style.OTHER_HAZARDS[list(own).index(name) % len(style.OTHER_HAZARDS)]
                    things[code] = Thing(kind, name, own[name], colour)
        return things

    def placed(self) -> list[tuple[int, int, int]]:
        """(row, column, code) of every thing."""
        rows, columns = np.nonzero(self.codes >= EXIT)
        return list(
            zip(rows.tolist(), columns.tolist(), self.codes[rows, columns].tolist(), strict=True)
        )

    @cached_property
    def threats(self) -> Threats:
        level, grid = self.level, self.level._grid
        arrival = np.full(level.shape, NEVER, np.int32)
        cause = np.zeros(level.shape, np.uint8)
        causes = []
        if level._supplied:
            arrival[:] = self._inner(level._supplied, np.int32)
            causes.append(Thing("hazard", "deadline", "", style.BLUE))
        for code in grid.hazard_codes:
            with Spending(DEFAULT_BUDGET) as budget:
                ticks = self._inner(hazard_ticks(level, code, budget), np.int32)
            cause[ticks < arrival] = len(causes)
            np.minimum(arrival, ticks, out=arrival)
            causes.append(self.things[code])
        return Threats(arrival, cause, causes)

    @property
    def ends_on_bad_move(self) -> bool:
        """Then the plan is only that move, and it takes one more tick to show why it is bad."""
        return self.crash not in (None, self.path[-1])

    @property
    def last_tick(self) -> int:
        return len(self.moves) + self.ends_on_bad_move

    @cached_property
    def holdings(self) -> list[tuple[int, list[str]]]:
        """(tick, the keys held from then on)."""
        changes = [(0, list(self.level.rules.holding))]
        for event in self.events:
            held = changes[-1][1].copy()
            if event.kind == "key":
                changes.append((event.tick, [*held, event.name]))
            elif event.kind == "unlock":
                held.remove(event.name)
                changes.append((event.tick, held))
        return changes

    @cached_property
    def used_at(self) -> dict[Position, int]:
        """The tick at which each key is picked up and each door first opened."""
        return {event.cell: event.tick for event in reversed(self.events)}

    def _inner(self, buffer: bytes | bytearray, dtype: Any) -> NDArray[Any]:
        return inner(buffer, self.level._grid.width, dtype)


def _labels(names: list[str]) -> dict[str, str]:
    """For each name a letter of its own, taken from the name if one is free, and then numbers."""
    free = [*ascii_lowercase, *map(str, range(len(ascii_lowercase) + 1, len(names) + 1))]
    labels = {}
    for name in sorted(names, key=len):
        labels[name] = next((letter for letter in name.lower() if letter in free), free[0])
        free.remove(labels[name])
    return labels


def scene_of_result(level: Level, found: Explanation) -> Scene:
    details, call = found._details(), found.closest_call
    scene = Scene(level, found._headline().rstrip("."), details, region=found._seen)
    if call:
        scene = replace(
            scene,
            rings=[call.cell],
            ring_meaning="closest call" if found.route else "furthest behind",
        )
    if found.route:
        notes = [line for line in details if not line.startswith(("Tick", "..."))]
        return replace(scene, moves=found.route.moves, notes=notes)
    if cut := found.cut_off:
        moves, plan = found._attempt[: cut.tick], found._attempt[cut.tick :]
        return replace(
            scene, moves=moves, plan=plan, crash=cut.cell, rings=scene.rings if call != cut else ()
        )
    return replace(scene, rings=[door.cell for door in found.doors], ring_meaning="bars the way")


def scene_of_failure(level: Level, moves: str, error: RouteError) -> Scene:
    """A person's own moves, up to the one that fails."""
    legal, failing = moves[: error.legal_moves], moves[error.legal_moves :][:1]
    *_, before, (row, column) = (level.start, *Route(level.start, legal + failing).cells)
    on_map = 0 <= row < level.shape[0] and 0 <= column < level.shape[1]
    if str(error).startswith("the start"):
        on_map, before = False, level.start
    note = str(error)[0].upper() + str(error)[1:] + "."
    return Scene(
        level,
        "Not a legal route",
        [note],
        legal,
        failing * on_map,
        (row, column) if on_map else before,
    )


def scene_of_audit(level: Level, report: Audit) -> Scene:
    if report.softlock is None or report.culprit is None:
        return scene_of_result(level, report.explanation)
    return Scene(
        level,
        "Soft-lock",
        report._findings(),
        report.softlock,
        crash=report.culprit.cell,
        rings=[item.cell for item in report.unreachable],
        ring_meaning="never reached",
    )


def scene_of_departures(level: Level, departures: NDArray[np.float64]) -> Scene:
    note = "The last tick at which a player who starts on a cell can set out and still escape."
    return Scene(level, "Latest departure", [note], departures=departures)


def name_of(thing: Thing) -> str:
    return printable(f"{thing.kind} {thing.name}".strip() if thing.kind != "hazard" else thing.name)
