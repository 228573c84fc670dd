"""Which entry of the rules gives a piece its role."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...model.errors import InputError, quoted
from ...model.role import BLANK, CLEAR, REACTING, read_role
from ...model.rules import Rules
from .hints import COLLISION, solid_properties, solid_tags
from .layers import Layer, Placed
from .nodes import spelled
from .pieces import Piece

IGNORE = "ignore"
CLASSLESS = ""  # the entry for all that has no class
EMPTY_CELL = "-1"  # the entry for the cells with nothing on them

_ALSO_SCENERY = ("crate", *REACTING)  # so such a class needs an entry

Basis = Literal["layer", "property", "name", "id", "class", "mark", "catch-all"]


class Ruling(NamedTuple):
    role: str  # as the rules write it, so it may have blanks
    basis: Basis
    entry: str = ""

    @property
    def kind(self) -> str:
        return self.role.partition(" ")[0]

    @property
    def ground_kind(self) -> str:
        """That of what lies under a crate or the start, or else its own."""
        return re.sub("^(?:crate|start) on ", "", self.role).partition(" ")[0]

    @property
    def is_floor(self) -> bool:
        """Of any cost."""
        return self.kind in ("floor", CLEAR)


SCENERY = Ruling(IGNORE, "catch-all")
_SOLID = Ruling("wall", "mark")


class Rulebook:
    """`pieces` are all that the game is known to have."""

    def __init__(self, rules: Rules, pieces: Iterable[Piece]) -> None:
        self.rules = rules
        pairs = ((entry, *entry.partition("=")) for entry in rules.tiles)
        self._properties = {
            entry: (name.strip(), _comparable(value)) for entry, name, sign, value in pairs if sign
        }
        self._roles: dict[str, str] = {}
        self._partly_open = {
            name for piece in pieces if not _marks(piece) for name in piece.classes
        }

    def layer_role(self, layer: Layer) -> str | None:
        """Its own, or that of the nearest group around it."""
        roles = self.rules.layers
        return next((roles[label.name] for label in layer.labels if label.name in roles), None)

    def is_ignored(self, layer: Layer) -> bool:
        return self.layer_role(layer) == IGNORE

    def ruling(self, placed: Placed) -> Ruling | None:
        """None if the piece has no role."""
        piece, layer = placed.piece, placed.layer
        role = None if layer.is_skin else self.layer_role(layer)
        of_layer = None if role is None else Ruling(role, "layer")
        if of_layer and not of_layer.is_floor:
            return of_layer
        own = self._own_ruling(piece)
        is_more_than_floor = of_layer and of_layer.role != "floor"
        if own and not (own.is_floor and is_more_than_floor):
            return own
        if self.is_marked_solid(layer):
            return _SOLID
        if is_more_than_floor:
            return of_layer
        if piece.tileset and (found := self._listed(piece.tileset.entry, "catch-all")):
            return found
        if of_layer:
            return Ruling("floor", "catch-all")
        if piece.is_scenery:
            return SCENERY
        entry = CLASSLESS if CLASSLESS in self.rules.tiles and not piece.classes else "*"
        role = self.rules.tiles.get(entry)
        return None if role is None else Ruling(role, "catch-all", entry)

    def is_marked_solid(self, layer: Layer) -> bool:
        """Whether a property says so, and no entry for it, or role of the layer, undoes it."""
        role = self.layer_role(layer)
        marks = (mark for label in layer.labels for mark in solid_properties(label.properties))
        return (role is None or Ruling(role, "layer").is_floor) and any(map(self._stands, marks))

    def fitting(self, piece: Piece) -> Iterator[str]:
        """The entries such as "collides=true" that it matches, in the order of the rules."""
        for entry, (name, value) in self._properties.items():
            has_it = value in map(_comparable, piece.properties.get(name, ()))
            if has_it or (piece.has_shape and (name, value) == COLLISION):
                yield entry

    def _own_ruling(self, piece: Piece) -> Ruling | None:
        """By anything short of a layer or a catch-all."""
        rulings = list(self._candidates(piece))
        if rulings and not rulings[0].is_floor:
            return rulings[0]
        if any(self._holds(mark, piece, rulings) for mark in _marks(piece)):
            return _SOLID
        return rulings[0] if rulings else None

    def _candidates(self, piece: Piece) -> Iterator[Ruling]:
        """From the most particular to the least."""
        fitting = [Ruling(self.rules.tiles[name], "property", name) for name in self.fitting(piece)]
        yield from (found for found in fitting if self._properties[found.entry][0] in piece.own)
        yield from filter(None, [self._listed(piece.name_entry, "name")])
        by_class = list(self._by_class(piece))
        if piece.has_own_class:
            yield from (found for found in by_class if not found.is_floor)
        yield from filter(None, (self._listed(e, "id") for e in (piece.id_entry, piece.tile_entry)))
        # A class may stand for many tiles, so where it says only "floor", a property says more.
        yield from sorted([*by_class, *fitting], key=lambda found: found.role == "floor")

    def _by_class(self, piece: Piece) -> Iterator[Ruling]:
        for name in piece.classes:
            if name in self.rules.tiles:
                yield Ruling(self.rules.tiles[name], "class", name)
            elif role := self._as_role(name):
                yield Ruling(role, "class")

    def _as_role(self, name: str) -> str:
        """The role that a class is, if it is one."""
        if name not in self._roles:
            try:
                role = name if name == CLEAR else str(read_role(name, self.rules.hazards))
                role = "" if role in _ALSO_SCENERY else role
            except InputError:
                # Surely meant as a role, so it is an error later, and "*" cannot make it harmless.
                role = name if name.startswith(("hazard ", "one-way ")) else ""
            self._roles[name] = role
        return self._roles[name]

    def _holds(self, mark: tuple[str, str], piece: Piece, rulings: list[Ruling]) -> bool:
        """Only an entry for the mark itself, or for that very tile or object, undoes it."""
        if not self._stands(mark):
            return False
        for ruling in rulings:
            is_listed_class = ruling.basis == "class" and ruling.entry
            is_for_all = is_listed_class and ruling.entry not in self._partly_open
            is_for_tile = (ruling.basis == "id" or is_for_all) and mark[0] not in piece.own
            if ruling.is_floor and (ruling.basis == "name" or is_for_tile):
                return False
        return True

    def _stands(self, mark: tuple[str, str]) -> bool:
        pair = mark[0], _comparable(mark[1])
        entries = (entry for entry, other in self._properties.items() if other == pair)
        return not any(Ruling(self.rules.tiles[entry], "mark").is_floor for entry in entries)

    def _listed(self, entry: str, basis: Basis) -> Ruling | None:
        is_listed = entry and entry in self.rules.tiles
        return Ruling(self.rules.tiles[entry], basis, entry) if is_listed else None


def filled_in(role: str, piece: Piece) -> str:
    """The role with the piece's name or properties in its blanks."""

    def value(blank: re.Match[str]) -> str:
        word = blank[1].strip()
        found = (piece.name if word == "name" else "") or piece.properties.get(word, ("",))[0]
        if not found.strip():
            lacking = "name" if word == "name" else f"property {quoted(word)}"
            raise InputError(f"it has no {lacking}, which {quoted(role)} needs. Give it one")
        return found

    return re.sub(BLANK, value, role) if "{" in role else role


def null_blank(role: str, piece: Piece) -> str | None:
    """The field that the role needs, if the piece leaves it null."""
    words = (word.strip() for word in re.findall(BLANK, role))
    return next((word for word in words if piece.properties.get(word) == ("null",)), None)


def _marks(piece: Piece) -> list[tuple[str, str]]:
    """All that says that it is solid."""
    tags = [(tag, "") for tag in solid_tags(piece)]
    of_tileset = piece.tileset.label.properties if piece.tileset else {}
    return [
        *solid_properties({**of_tileset, **piece.properties}),
        *[COLLISION] * piece.has_shape,
        *tags,
    ]


def _comparable(value: str) -> str:
    value = value.strip()
    if re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+", value):
        return spelled(float(value))
    return value.lower() if value.lower() in ("true", "false", "null") else value
