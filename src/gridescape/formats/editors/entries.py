"""Which entries of [tiles] and [layers] a map has anything for, and which nearly match."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ...model.errors import quoted
from ...model.map_warning import Entry, near_miss, slip_for
from ..doubts import Doubt, Line
from .layers import Catalogue, Layer
from .rulebook import CLASSLESS, EMPTY_CELL, IGNORE, Rulebook
from .things import Thing, Tileset


def matched_entries(
    rulebook: Rulebook, catalogue: Catalogue, things: Collection[Thing]
) -> dict[Entry, bool]:
    """One rules file serves many maps, so a tile counts even if this map does not place it."""
    rules, found = rulebook.rules, _names(catalogue, things)
    for thing in things:
        found.update(rulebook.fitting(thing))
    for entry in rules.tiles:
        is_id = re.fullmatch("[1-9][0-9]{0,9}", entry)
        if _names_a_tile(entry, catalogue) or (is_id and catalogue.tile_of(int(entry))):
            found.add(entry)
    general = ("*", CLASSLESS, EMPTY_CELL)
    return {
        **{Entry("tiles", name): name in found for name in rules.tiles if name not in general},
        **{Entry("layers", name): name in catalogue.layer_names for name in rules.layers},
    }


def near_misses(
    matched: Mapping[Entry, bool], catalogue: Catalogue, things: Collection[Thing]
) -> Iterator[Doubt]:
    if all(matched.values()):
        return
    values = (
        f"{name}={value}"
        for thing in things
        for name, values in thing.properties.items()
        for value in values
    )
    names = {"tiles": {*_names(catalogue, things), *values}, "layers": {*catalogue.layer_names}}
    unlisted = {
        section: sorted(name for name in found if (section, name) not in matched)
        for section, found in names.items()
    }
    for entry, is_matched in matched.items():
        typed = re.sub(r"\s*=\s*", "=", entry.name, count=1)
        if not is_matched and (meant := slip_for(typed, unlisted[entry.section])):
            yield Doubt("near-miss", near_miss(entry, meant))


def image_layer(layer: Layer, rulebook: Rulebook) -> Doubt | None:
    role = "wall" if rulebook.is_marked_solid(layer) else rulebook.layer_role(layer)
    if not layer.is_image or role in (None, IGNORE, "floor"):
        return None
    finding = (
        f"The layer {quoted(layer.name)} is {quoted(role)}, but it is an image and has no cells. "
        "Draw them with tiles or rectangles, or else leave the layer out"
    )
    return Doubt("image-layer", f"{finding} with {Line('layers', layer.name, IGNORE)} in [layers]")


def twin_names(things: Collection[Thing]) -> set[str]:
    """The names that two different tilesets among these things have."""
    pictures: dict[str, set[tuple[str, int]]] = defaultdict(set)
    for thing in things:
        if tileset := thing.tileset:
            # Without an image, only its place in the file tells one from the other.
            pictures[tileset.name].add((tileset.picture, 0 if tileset.picture else id(tileset)))
    return {name for name, found in pictures.items() if len(found) > 1}


def tiles_by_id(entries: Collection[str], things: Collection[Thing]) -> dict[str, set[str]]:
    """Which tiles each global id in the rules is, in words that are the same in every map."""
    tiles: dict[str, set[str]] = defaultdict(set)
    for thing in things:
        if thing.id_entry and thing.id_entry in entries and thing.tileset:
            tiles[thing.id_entry].add(_described(thing.tileset, thing.local_id))
    return tiles


def _described(tileset: Tileset, local_id: int) -> str:
    image = os.path.basename(tileset.picture)
    is_implied = os.path.splitext(image)[0] in ("", tileset.name)
    return f"{tileset.name}:{local_id}{'' if is_implied else f' of {image}'}"


def _names(catalogue: Catalogue, things: Collection[Thing]) -> set[str]:
    names = {tileset.entry for tileset in catalogue.tilesets}
    for thing in things:
        names.update(thing.classes, (thing.name_entry, thing.tile_entry, thing.id_entry))
    return names - {""}


def _names_a_tile(entry: str, catalogue: Catalogue) -> bool:
    found = re.fullmatch("(.+):(0|[1-9][0-9]{0,9})", entry)
    return found is not None and any(
        tileset.name == found[1]
        and (tileset.tile_count is None or int(found[2]) < tileset.tile_count)
        for tileset in catalogue.tilesets
    )
