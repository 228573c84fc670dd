"""Which entries of [tiles] and [layers] a map has anything for."""

import os
import re
from collections.abc import Collection, Iterator

from ...model.rules import Rules
from ...model.warnings import Entry
from .documents import spelled
from .tilesets import Thing, Tilesets, base_name

COLLISION = "collision", "true"  # also fits a tile with a shape in the collision editor


class PropertyEntries:
    """The entries such as "collides=true", in the order of the rules."""

    def __init__(self, rules: Rules) -> None:
        self._pairs = {}
        for entry in rules.tiles:
            name, equals, value = entry.partition("=")
            if equals:
                self._pairs[entry] = name.strip(), _comparable(value)

    def fitting(self, thing: Thing) -> Iterator[str]:
        for entry, (name, value) in self._pairs.items():
            has_it = name in thing.properties and _comparable(thing.properties[name]) == value
            if has_it or (thing.has_shape and (name, value) == COLLISION):
                yield entry


def _comparable(value: str) -> str:
    value = value.strip()
    if re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+", value):
        return spelled(float(value))
    return value.lower() if value.lower() in ("true", "false") else value


def matched_entries(
    rules: Rules, tilesets: Tilesets, things: Collection[Thing], layer_names: Collection[str]
) -> dict[Entry, bool]:
    """One rules file serves many maps, so a tile counts even if this map does not place it."""
    properties, by_name = PropertyEntries(rules), {tileset.name: tileset for tileset in tilesets}
    found = {f"{name}:*" for name in by_name} | tiles_by_id(rules, tilesets).keys()
    for entry in rules.tiles:
        local = re.fullmatch("(.+):(0|[1-9][0-9]{0,9})", entry)
        if local and local[1] in by_name and by_name[local[1]].has(int(local[2])):
            found.add(entry)
    unplaced = (tileset.thing(number, 0) for tileset in tilesets for number in tileset.tiles)
    for thing in (*things, *unplaced):
        found.update(thing.classes or [""], properties.fitting(thing))
        found.update(filter(None, (thing.local_name, thing.name_if_classless)))
        found.update([str(thing.gid)] * bool(thing.gid))
        found.update([f"{thing.tileset.name}:*"] if thing.tileset else [])
    return {
        **{Entry("tiles", name): name in found for name in rules.tiles if name != "*"},
        **{Entry("layers", name): name in layer_names for name in rules.layers},
    }


def tiles_by_id(rules: Rules, tilesets: Tilesets) -> dict[str, str]:
    """Which tile each global id in the rules is, in words that are the same in every map."""
    tiles = {}
    for entry in rules.tiles:
        if re.fullmatch("[1-9][0-9]{0,9}", entry):
            tile = tilesets.tile(int(entry))
            if tile.tileset and tile.tileset.has(tile.local_id):
                node = tile.tileset.node
                image = base_name(node.get("image") or node.get("imagesource") or "")
                is_implied = os.path.splitext(image)[0] in ("", tile.tileset.name)
                picture = "" if is_implied else f" of {image}"
                tiles[entry] = f"{tile.tileset.name}:{tile.local_id}{picture}"
    return tiles
