"""Which entries of [tiles] and [layers] a map has anything for, and which nearly match."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ...model.errors import quoted
from ...model.map_warning import Entry, near_miss, slip_for
from ..doubts import Doubt, RuleLine
from .layers import Layer, Vocabulary
from .pieces import Piece, Tileset
from .rulebook import CLASSLESS, EMPTY_CELL, IGNORE, Rulebook


def matched_entries(
    rulebook: Rulebook, vocabulary: Vocabulary, pieces: Collection[Piece]
) -> dict[Entry, bool]:
    """One rules file serves many maps, so a tile counts even if this map does not place it."""
    rules, found = rulebook.rules, _names(vocabulary, pieces)
    for piece in pieces:
        found.update(rulebook.fitting(piece))
    for entry in rules.tiles:
        is_id = re.fullmatch("[1-9][0-9]{0,9}", entry)
        if _names_a_tile(entry, vocabulary) or (is_id and vocabulary.tile_of(int(entry))):
            found.add(entry)
    general = ("*", CLASSLESS, EMPTY_CELL)
    return {
        **{Entry("tiles", name): name in found for name in rules.tiles if name not in general},
        **{Entry("layers", name): name in vocabulary.layer_names for name in rules.layers},
    }


def near_misses(
    matched: Mapping[Entry, bool], vocabulary: Vocabulary, pieces: Collection[Piece]
) -> Iterator[Doubt]:
    if all(matched.values()):
        return
    values = (
        f"{name}={value}"
        for piece in pieces
        for name, values in piece.properties.items()
        for value in values
    )
    names = {"tiles": {*_names(vocabulary, pieces), *values}, "layers": {*vocabulary.layer_names}}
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
    return Doubt(
        "image-layer", f"{finding} with {RuleLine('layers', layer.name, IGNORE)} in [layers]"
    )


def twin_names(pieces: Collection[Piece]) -> set[str]:
    """The names that two different tilesets among these pieces have."""
    pictures: dict[str, set[tuple[str, int]]] = defaultdict(set)
    for piece in pieces:
        if tileset := piece.tileset:
            # Without an image, only its place in the file tells one from the other.
            pictures[tileset.name].add((tileset.picture, 0 if tileset.picture else id(tileset)))
    return {name for name, found in pictures.items() if len(found) > 1}


def tiles_by_id(entries: Collection[str], pieces: Collection[Piece]) -> dict[str, set[str]]:
    """Which tiles each global id in the rules is, in words that are the same in every map."""
    tiles: dict[str, set[str]] = defaultdict(set)
    for piece in pieces:
        if piece.id_entry and piece.id_entry in entries and piece.tileset:
            tiles[piece.id_entry].add(_described(piece.tileset, piece.local_id))
    return tiles


def _described(tileset: Tileset, local_id: int) -> str:
    image = os.path.basename(tileset.picture)
    is_implied = os.path.splitext(image)[0] in ("", tileset.name)
    return f"{tileset.name}:{local_id}{'' if is_implied else f' of {image}'}"


def _names(vocabulary: Vocabulary, pieces: Collection[Piece]) -> set[str]:
    names = {tileset.entry for tileset in vocabulary.tilesets}
    for piece in pieces:
        names.update(piece.classes, (piece.name_entry, piece.tile_entry, piece.id_entry))
    return names - {""}


def _names_a_tile(entry: str, vocabulary: Vocabulary) -> bool:
    found = re.fullmatch("(.+):(0|[1-9][0-9]{0,9})", entry)
    return found is not None and any(
        tileset.name == found[1]
        and (tileset.tile_count is None or int(found[2]) < tileset.tile_count)
        for tileset in vocabulary.tilesets
    )
