"""What a picture shows, whatever it is drawn on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.examination import Examination
from ..analysis.story import Story
from ..engine.rules.pieces import wide_pieces_of
from ..engine.rules.world import World
from ..migrations import upgraded
from ..model.errors import RouteError
from ..model.grid import Position
from ..model.layout import Layout
from ..model.level import Level, layout_of
from ..model.moves import MOVES
from ..model.role import Role
from .run import NOT_USED, Run, trace_of
from .things import Thing, things_of
from .threats import Spread, Threats, first_threats, spreads_of

_MOST_ENLARGED = 150  # things; more of them would hide a large map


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
    ends_on_bad_move: bool = False  # then the plan is only that move

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(upgraded("Scene", state))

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
    def run(self) -> Run | None:
        """A map of departures has no player, and its level may have no start."""
        if self.departures is not None:
            return None
        return Run(World(self.level), self.moves, self.plan, self.ends_on_bad_move)

    @cached_property
    def things(self) -> dict[int, Thing]:
        return things_of(self.level)

    @cached_property
    def landmarks(self) -> list[Position]:
        """The things that stay visible however small the cells are: exits, then the rarest."""
        counts, cells = self.layout.counts(), list[Position]()
        for role in sorted(counts, key=lambda role: (role.kind != "exit", counts[role])):
            if role.kind != "one-way" and len(cells) + counts[role] <= _MOST_ENLARGED:
                cells += self.layout.find(role)
        return cells

    @cached_property
    def spreads(self) -> list[Spread]:
        return spreads_of(self.level, self.things.values())

    @cached_property
    def threats(self) -> Threats:
        return first_threats(self.level.shape, self.spreads)

    @cached_property
    def pieces(self) -> NDArray[np.int32]:
        """The cells of a key or door that covers several share a number. All others have 0."""
        world, numbers = World(self.level), np.zeros(self.level.shape, np.int32)
        for number, cells in enumerate(wide_pieces_of(world.grid, world.rules), 1):
            numbers[tuple(zip(*map(world.grid.position, cells), strict=True))] = number
        return numbers

    @cached_property
    def joins(self) -> NDArray[np.uint8]:
        """The sides on which each cell's key or door goes on: 1 up, 2 down, 4 left and 8 right."""
        pieces, sides = self.pieces, np.zeros(self.level.shape, np.uint8)
        if pieces.any():
            rim = np.pad(pieces, 1)
            beside = rim[:-2, 1:-1], rim[2:, 1:-1], rim[1:-1, :-2], rim[1:-1, 2:]
            for bit, other in enumerate(beside):
                sides[(pieces == other) & (pieces > 0)] |= 1 << bit
        return sides

    @cached_property
    def used_at(self) -> NDArray[np.int32]:
        """The step at which each key is picked up, each door opened and each wall broken."""
        steps = np.full(self.level.shape, NOT_USED, np.int32)
        if self.run:
            cells, first = self.run.first_entries()
            steps[cells] = np.where(self.where("key", "door", "wall")[cells], first, NOT_USED)
            if self.pieces.any():
                by_piece = np.full(self.pieces.max() + 1, NOT_USED, np.int32)
                np.minimum.at(by_piece, self.pieces[cells], first)
                steps = np.where(self.pieces, by_piece[self.pieces], steps)
        return steps


def scene_of_story(level: Level, story: Story) -> Scene:
    found = story.explanation
    title, call = found.headline().rstrip("."), found.closest_call
    scene = Scene(level, title, found.details(with_events=False), region=story.reached)
    if call:
        scene = replace(
            scene,
            rings=[call.cell],
            ring_meaning="closest call" if found.route else "furthest behind",
        )
    if found.route:
        return replace(scene, moves=found.route.moves)
    if cut := found.cut_off:
        moves, plan = story.attempt[: story.cut_off_move], story.attempt[story.cut_off_move :]
        return replace(
            scene, moves=moves, plan=plan, crash=cut.cell, rings=scene.rings if call != cut else ()
        )
    named = [door.cell for door in found.doors if door.cell not in found.evidence.repeats]
    return replace(scene, rings=named, ring_meaning="bars the way")


def scene_of_failure(level: Level, moves: str, error: RouteError) -> Scene:
    """A person's own moves, up to the one that fails. The error only gives the caption."""
    trace = trace_of(World(level), moves)
    assert trace.failure is not None
    plan = ""
    if trace.failure.move is not None:
        move, (row, column) = MOVES[moves[len(trace.moves)]], trace.end
        if layout_of(level).contains((row + move.down, column + move.right)):
            plan = move.letter
    note = str(error)[0].upper() + str(error)[1:] + "."
    scene = Scene(level, "Not a legal route", [note], trace.moves, plan, trace.failure.cell)
    return replace(scene, ends_on_bad_move=bool(plan))


def scene_of_audit(level: Level, found: Examination) -> Scene:
    report = found.audit
    if report.softlock is None or report.culprit is None:
        if found.verdict == "undecided":
            moves = report.route.moves if report.route else ""
            return Scene(level, "Undecided", report.flaws(), moves)
        return scene_of_story(level, found.story)
    return Scene(
        level,
        "Soft-lock",
        report.findings(),
        report.softlock,
        crash=report.culprit.cell,
        rings=[item.cell for item in report.unreachable],
        ring_meaning="never reached",
    )


def scene_of_departures(level: Level, departures: NDArray[np.float64]) -> Scene:
    note = "The last tick at which a player who starts on a cell can set out and still escape."
    return Scene(level, "Latest departure", [note], departures=departures)
