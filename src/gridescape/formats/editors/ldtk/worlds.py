"""Finds the maps in a project: each is a level, or the levels of a world that touch."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

import numpy as np

from ....model.errors import InputError, inside, printable, quoted
from ....model.level import Level
from ....model.rules import Rules
from ...doubts import RuleLine
from ...files import opened, whole_text
from ...stored_level import StoredLevel
from ..cast import Cast
from ..layers import EditorMap, Room
from ..level import level_of, tiles_by_id
from ..nodes import FieldError, Node, well_formed, whole
from .definitions import LDTK, Definitions
from .rooms import read_room

MAX_LEVELS = 10_000

_PLACED_LAYOUTS = ("Free", "GridVania")

RulesFor = Callable[[str], Rules]  # of the level with this name


def is_ldtk(document: Node) -> bool:
    """A project, or one of its level files."""
    has_levels = "jsonVersion" in document and ("levels" in document or "worlds" in document)
    return has_levels or "__header__" in document or "layerInstances" in document


def parse_ldtk(text: str) -> Node:
    with well_formed(LDTK):
        document = json.loads(text)
        if not isinstance(document, dict):
            raise FieldError("it is no JSON object")
        return document


def ldtk_levels(document: Node, path: str, rules_for: RulesFor) -> list[StoredLevel]:
    with well_formed(LDTK):
        if "layerInstances" in document:
            return _LdtkProject(_with_project(document, path), path, rules_for).levels()
        return _LdtkProject(document, path, rules_for).levels()


def project_path(level_path: str) -> str:
    """The folder of a project's level files has the project's name."""
    return os.path.dirname(os.path.abspath(level_path)) + ".ldtk"


def _with_project(level: Node, path: str) -> Node:
    """A level file does not say what its IntGrid values are called."""
    if not os.path.isfile(project := project_path(path)):
        raise InputError(
            f"this is one level of an LDtk project, and the project {printable(project)} is "
            "missing. Give the .ldtk file"
        )
    with opened(project) as file, well_formed(LDTK):
        return dict(json.loads(whole_text(file)), levels=[level], worlds=[])


class _LdtkProject:
    def __init__(self, document: Node, path: str, rules_for: RulesFor) -> None:
        self._definitions, self._rules_for = Definitions(document), rules_for
        self._folder = os.path.dirname(path)
        self._worlds = [document, *(document.get("worlds") or [])]
        count = sum(len(world.get("levels") or []) for world in self._worlds)
        if not count:
            raise InputError("the project has no levels. Draw one in LDtk")
        if count > MAX_LEVELS:
            raise InputError(f"its {count:,} levels are past the limit of {MAX_LEVELS:,}. Split it")

    def levels(self) -> list[StoredLevel]:
        return [
            StoredLevel(partial(self._read, rooms), name, partial(self._tiles_by_id, rooms))
            for name, rooms in self._maps
        ]

    @cached_property
    def _maps(self) -> list[tuple[str, Sequence[Room]]]:
        return [found for world in self._worlds for found in self._maps_of(world)]

    def _maps_of(self, world: Node) -> Iterator[tuple[str, Sequence[Room]]]:
        """In the order of the file. Joined levels go by the name of the one with the start."""
        levels, rooms = world.get("levels") or [], []
        for level in levels:
            with inside(f"level {quoted(level['identifier'])}"), well_formed(LDTK):
                rooms.append(read_room(level, self._definitions, self._folder))
        found = {at: (room.name, [room]) for at, room in enumerate(rooms)}
        if rooms and world.get("worldLayout") in _PLACED_LAYOUTS:
            for group in _touching(rooms, [whole(level, "worldDepth", 0) for level in levels]):
                if len(group) > 1 and (name := self._joined_name([rooms[at] for at in group])):
                    found[group[0]] = name, [found.pop(at)[1][0] for at in group]
        return (found[at] for at in sorted(found))

    def _joined_name(self, rooms: Sequence[Room]) -> str | None:
        """None unless they are one map. While a role is missing, that cannot be told."""
        casts = [Cast(self._drawn([room]), self._rules_for(room.name)) for room in rooms]
        starts = [room.name for room, cast in zip(rooms, casts, strict=True) if cast.has_start]
        if len(starts) == 1:
            return starts[0]
        return rooms[0].name if not starts and any(cast.missing_lines for cast in casts) else None

    def _drawn(self, rooms: Sequence[Room]) -> EditorMap:
        corner = complex(min(r.corner.real for r in rooms), min(r.corner.imag for r in rooms))
        moved = [room._replace(corner=room.corner - corner) for room in rooms]
        names = [layer.name for room in rooms for layer in room.layers]
        return EditorMap(moved, self._definitions.cell, self._definitions.vocabulary(names))

    def _read(self, rooms: Sequence[Room], rules: Rules) -> Level:
        with well_formed(LDTK):
            return level_of(self._drawn(rooms), rules, lambda: self._missing_lines)

    def _tiles_by_id(self, rooms: Sequence[Room], rules: Rules) -> dict[str, str]:
        with well_formed(LDTK):
            return tiles_by_id(self._drawn(rooms), rules)

    @cached_property
    def _missing_lines(self) -> list[tuple[RuleLine, str]]:
        """For all the levels at once, so that one round of pasting serves the whole project."""
        for_all = [room for _, rooms in self._maps for room in rooms]
        with suppress(InputError):
            return Cast(self._drawn(for_all), self._rules_for("")).missing_lines
        return []


def _touching(rooms: Sequence[Room], depths: list[int]) -> Iterator[list[int]]:
    """The groups of levels that overlap or share a stretch of edge, at one depth."""
    firsts = np.array([(room.corner.real, room.corner.imag) for room in rooms]).reshape(-1, 2)
    lasts = firsts + [((room.size or 0j).real, (room.size or 0j).imag) for room in rooms]
    at_depth, is_left = np.array(depths), np.ones(len(rooms), np.bool_)
    while is_left.any():
        group = [int(is_left.argmax())]
        is_left[group[0]] = False
        for at in group:
            shared = np.minimum(lasts, lasts[at]) - np.maximum(firsts, firsts[at])
            touches = (shared.min(axis=1) >= 0) & (shared.max(axis=1) > 0)
            found = np.flatnonzero(is_left & touches & (at_depth == depths[at]))
            is_left[found] = False
            group += found.tolist()
        yield sorted(group)
