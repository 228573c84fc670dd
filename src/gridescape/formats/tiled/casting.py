"""Gives each tile and object its role, and says what to add for those that have none."""

import json
from collections.abc import Collection

from ...model.errors import InputError, printable, quoted, unknown
from ...model.grid import Position
from ...model.roles import Role, RoleTable, read_role
from ...model.rules import Rules
from .layers import Layer
from .tilesets import Tile

FLOOR, START = 0, 1  # in the list of roles


class Casting:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.roles = [Role("floor"), Role("start")]
        self._strange_tiles: dict[str, str] = {}  # id or class: where it first occurs
        self._plain_objects: dict[str, str] = {}  # layer: the same for objects without a class
        self._layers_with_classes: set[str] = set()

    def entry_of(self, layer: Layer) -> str | None:
        entries = self.rules.layers
        return next((entries[name] for name in layer.names if name in entries), None)

    def refuse_mistyped_layers(self, names: Collection[str]) -> None:
        """One rules file serves many maps, so an entry may name no layer, but not nearly one."""
        unlisted = {name.strip().lower(): name for name in names if name not in self.rules.layers}
        for entry in self.rules.layers:
            if entry not in names and (meant := unlisted.get(entry.strip().lower())):
                raise InputError(f"in the rules: {unknown('layer', entry, [meant])}")

    def number_of(self, layer: Layer, tile: Tile, position: Position) -> int:
        """The index of its role. One that has none is floor until `refuse_strangers`."""
        role, name = self._role_of(layer, tile), layer.names[0]
        if tile.gid or tile.tile_class:
            self._layers_with_classes.add(name)
        if role is None:
            what = f"tile {tile.gid}" if tile.gid else "an object"
            place = f"{what}, first at {position} on layer {quoted(name)}"
            if tile.gid or tile.tile_class:
                self._strange_tiles.setdefault(tile.tile_class or str(tile.gid), place)
            else:
                self._plain_objects.setdefault(name, place)
            return FLOOR
        if role not in self.roles:
            self.roles.append(role)
            RoleTable(self.roles)  # refuses too many names
        return self.roles.index(role)

    def _role_of(self, layer: Layer, tile: Tile) -> Role | None:
        tiles, hazards = self.rules.tiles, self.rules.hazards
        by_id = tiles.get(str(tile.gid)) if tile.gid else None
        if listed := self.entry_of(layer) or by_id or tiles.get(tile.tile_class):
            return read_role(listed, hazards)
        try:
            role = read_role(tile.tile_class, hazards)
            # Under "*", format version 1 read these classes as no role, and they must stay so.
            if "*" not in tiles or not (role.kind in ("portal", "landing") or role.cost != 1):
                return role
        except InputError:
            # Surely meant as a role, so "*" must not turn it into something harmless.
            if tile.tile_class.startswith(("hazard ", "one-way ")):
                raise
        return read_role(tiles["*"], hazards) if "*" in tiles else None

    def refuse_strangers(self) -> None:
        sections = {"tiles": dict(self._strange_tiles), "layers": {}}
        for name, place in self._plain_objects.items():
            # A layer's entry would override the roles of everything else on it.
            if name in self._layers_with_classes:
                sections["tiles"].setdefault("*", f"{place}; or give it a class")
            else:
                sections["layers"][name] = place
        lines = []
        for section, entries in sections.items():
            lines += ["", f"[{section}]"] * bool(entries)
            for name, place in entries.items():
                lines += [printable(f'{json.dumps(name, ensure_ascii=False)} = "floor"  # {place}')]
        if lines:
            heading = (
                "some tiles or objects have no role. Add these lines to the rules file, and "
                'replace "floor" wherever another role is meant:'
            )
            raise InputError("\n".join([heading, *lines]))
