"""What a picture shows, whatever it is drawn on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.auditing import Examination
from ..analysis.explain import Story
from ..engine.answers import hazard_arrivals
from ..engine.hazards import NEVER
from ..engine.limits import Limits
from ..engine.trace import Trace
from ..engine.world import World
from ..model.errors import RouteError, printable
from ..model.grid import Position
from ..model.layout import Layout
from ..model.level import Level, layout_of
from ..model.roles import Role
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
    moves: str = ""  # all legal, deadlines aside
    plan: str = ""  # what would have followed
    crash: Position | None = None  # where it goes wrong
    rings: Sequence[Position] = ()
    ring_meaning: str = ""
    region: bytes = b""  # a byte for each cell, row by row
    departures: NDArray[np.float64] | None = None
    symbols: Mapping[str, Role] | None = None  # if not those of the level's rules

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickles of format version 1 also hold what was cached, and a frame round the region."""
        vars(self).update({field.name: state[field.name] for field in fields(self)})
        height, width = self.level.shape
        if len(self.region) > height * width:
            framed = np.frombuffer(self.region, np.uint8).reshape(-1, width + 1)
            vars(self)["region"] = framed[1:-1, :-1].tobytes()

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.level)

    @cached_property
    def codes(self) -> NDArray[np.uint8]:
        """A number for each cell. Those of more than wall or floor are the keys of `things`."""
        return self.layout.numbered()[0]

    def where(self, *kinds: str) -> NDArray[np.bool_]:
        return self.layout.mask_array(lambda role: role.kind in kinds)

    @cached_property
    def in_region(self) -> NDArray[np.bool_] | None:
        if not self.region:
            return None
        return np.frombuffer(self.region, np.bool_).reshape(self.level.shape)

    @cached_property
    def trace(self) -> Trace:
        return _trace_of(World(self.level).departing_at(None), self.moves)

    @property
    def path(self) -> tuple[Position, ...]:
        return self.trace.cells

    @cached_property
    def planned_path(self) -> tuple[Position, ...]:
        """From the end of the path, the cells of the plan, or the cell that it cannot enter."""
        if not self.plan:
            return self.path[-1:]
        whole = _trace_of(World(self.level).departing_at(None), self.moves + self.plan)
        refused = [whole.failure.cell] if whole.failure and whole.failure.step else []
        return *whole.cells[len(self.moves) :], *refused

    @cached_property
    def things(self) -> dict[int, Thing]:
        """The look of each code on the map, walls and floor aside."""
        roles = self.layout.numbered()[1]
        names = sorted({role.name for role in roles.values() if role.kind in ("key", "door")})
        labels = _labels(names)
        hazards = [role.name for role in roles.values() if role.kind == "hazard"]
        own = _labels([name for name in hazards if name not in style.HAZARDS])
        things = {}
        for code, (kind, name) in roles.items():
            if kind in ("key", "door"):
                colour = style.KEYS[names.index(name) % len(style.KEYS)]
                things[code] = Thing(kind, name, labels[name], colour)
            elif kind == "hazard" and name in own:
                colour = style.OTHER_HAZARDS[list(own).index(name) % len(style.OTHER_HAZARDS)]
                things[code] = Thing(kind, name, own[name], colour)
            elif kind == "hazard":
                things[code] = Thing(kind, name, "", style.HAZARDS[name])
            elif kind not in ("wall", "floor"):
                things[code] = Thing(kind, name)
        return things

    def placed(self) -> list[tuple[int, int, int]]:
        """(row, column, code) of every thing."""
        rows, columns = np.nonzero(~self.where("wall", "floor"))
        return list(
            zip(rows.tolist(), columns.tolist(), self.codes[rows, columns].tolist(), strict=True)
        )

    @cached_property
    def threats(self) -> Threats:
        arrival = np.full(self.level.shape, NEVER, np.int32)
        cause = np.zeros(self.level.shape, np.uint8)
        causes = []
        if (supplied := self.layout.deadline_array()) is not None:
            arrival[:] = supplied
            causes.append(Thing("hazard", "deadline", "", style.BLUE))
        for thing in self.things.values():
            if thing.kind == "hazard":
                ticks = hazard_arrivals(self.level, thing.name)
                cause[ticks < arrival] = len(causes)
                np.minimum(arrival, ticks, out=arrival)
                causes.append(thing)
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
        changes = [(0, self.trace.at_start), *((m.step, m.has) for m in self.trace.moments)]
        return [(step, list(Counter(has.keys).elements())) for step, has in changes]

    @cached_property
    def used_at(self) -> dict[Position, int]:
        """The tick at which each key is picked up and each door first opened."""
        return {moment.event.cell: moment.step for moment in reversed(self.trace.moments)}


def _trace_of(world: World, moves: str) -> Trace:
    with Limits() as solver:
        return Trace(world, moves, solver)


def _labels(names: list[str]) -> dict[str, str]:
    """For each name a letter of its own, taken from the name if one is free, and then numbers."""
    free = [*ascii_lowercase, *map(str, range(len(ascii_lowercase) + 1, len(names) + 1))]
    labels = {}
    for name in sorted(names, key=len):
        labels[name] = next((letter for letter in name.lower() if letter in free), free[0])
        free.remove(labels[name])
    return labels


def scene_of_story(level: Level, story: Story) -> Scene:
    found = story.explanation
    title, call = found._headline().rstrip("."), found.closest_call
    scene = Scene(level, title, found._details(with_events=False), region=story.reached)
    if call:
        scene = replace(
            scene,
            rings=[call.cell],
            ring_meaning="closest call" if found.route else "furthest behind",
        )
    if found.route:
        return replace(scene, moves=found.route.moves)
    if cut := found.cut_off:
        moves, plan = story.attempt[: story.cut_off_step], story.attempt[story.cut_off_step :]
        return replace(
            scene, moves=moves, plan=plan, crash=cut.cell, rings=scene.rings if call != cut else ()
        )
    return replace(scene, rings=[door.cell for door in found.doors], ring_meaning="bars the way")


def scene_of_failure(level: Level, moves: str, error: RouteError) -> Scene:
    """A person's own moves, up to the one that fails. The error only gives the caption."""
    trace = _trace_of(World(level), moves)
    assert trace.failure is not None
    is_on_map = trace.failure.step is not None and trace.failure.cell != trace.end
    plan = moves[len(trace.moves)] if is_on_map else ""
    note = str(error)[0].upper() + str(error)[1:] + "."
    return Scene(level, "Not a legal route", [note], trace.moves, plan, trace.failure.cell)


def scene_of_audit(level: Level, found: Examination) -> Scene:
    report = found.audit
    if report.softlock is None or report.culprit is None:
        return scene_of_story(level, found.story)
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
