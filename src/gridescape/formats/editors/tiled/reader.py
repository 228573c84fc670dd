"""Reads the layers of a Tiled map."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ....model.errors import InputError, inside, quoted
from ....model.grid import check_size
from ....model.level import Level
from ....model.rules import Rules
from ...flips import ID_BITS
from ...stored_level import StoredLevel
from ..layers import Content, EditorMap, Layer, Room, Sprite, TileBlock, Vocabulary
from ..level import level_of, tiles_by_id
from ..nodes import Node, number, point, well_formed, whole
from ..outlines import scaled
from ..pieces import Label
from .documents import TILED
from .project import project_of
from .sprites import object_sprite, tile_sprite
from .tile_data import tile_blocks
from .tilesets import Tilesets


def tiled_level(document: Node, path: str) -> StoredLevel:
    """`path` is where the paths of its tilesets and templates lead from."""

    def read(rules: Rules) -> Level:
        with well_formed(TILED):
            reader = _TiledReader(document, path)
            level = level_of(reader.editor_map(), rules)
            reader.refuse_unnamed_enums(rules)
            return level

    def tiles(rules: Rules) -> dict[str, str]:
        with well_formed(TILED):
            return tiles_by_id(_TiledReader(document, path).editor_map(), rules)

    if "orientation" not in document:
        raise InputError("not a Tiled map: it has no orientation. Give the map, not a tileset")
    if document["orientation"] != "orthogonal":
        raise InputError(
            f"{quoted(document['orientation'])} maps are not supported, only orthogonal ones"
        )
    return StoredLevel(read, tiles_by_id=tiles)


class _TiledReader:
    def __init__(self, document: Node, path: str) -> None:
        self._document, self._project = document, project_of(path)
        self._cell = complex(*(whole(document, f"tile{s}", least=1) for s in ("width", "height")))
        self._shape = None
        if document.get("infinite") not in (True, "1", "true"):
            self._shape = whole(document, "height", least=0), whole(document, "width", least=0)
            check_size(*self._shape)
        self._tilesets = Tilesets(path, document.get("tilesets", []), self._project)
        self._sprites: dict[int, Sprite] = {}
        self._layer_names: list[str] = []

    def editor_map(self) -> EditorMap:
        layers = list(self._layers(self._document, (), 0))
        size = scaled(complex(*self._shape[::-1]), self._cell) if self._shape else None
        vocabulary = Vocabulary(
            [file.tileset for file in self._tilesets.files],
            list(self._tilesets.described()),
            self._layer_names,
            self._tilesets.existing,
        )
        return EditorMap([Room(layers, size)], self._cell, vocabulary)

    def refuse_unnamed_enums(self, rules: Rules) -> None:
        for entry in rules.tiles:
            name, _, value = (part.strip() for part in entry.partition("="))
            if value and name in self._project.unnamed_enums and not value.isdigit():
                raise InputError(
                    f"the entry {quoted(entry)} names a value of an enum that the map saves as a "
                    "number. Put the Tiled project file, which has the names, beside the map"
                )

    def _layers(self, parent: Node, groups: tuple[Label, ...], offset: complex) -> Iterator[Layer]:
        for node in parent.get("layers", []):
            kind, labels = node["type"], (self._project.label(node), *groups)
            shift = offset + point(node, "offsetx", "offsety")
            self._layer_names.append(labels[0].name)
            if kind == "group":
                yield from self._layers(node, labels, shift)
            elif kind == "imagelayer":
                yield Layer(labels, list, is_image=bool(node.get("image")))
            else:
                read = partial(self._contents, node, shift)
                yield Layer(labels, read, has_objects=kind == "objectgroup")

    def _contents(self, layer: Node, shift: complex) -> list[Content]:
        with inside(f"layer {quoted(str(layer.get('name', '')))}"), well_formed(TILED):
            if layer["type"] == "tilelayer":
                return list(self._blocks(layer, shift))
            objects = list(map(self._tilesets.complete, layer.get("objects", [])))
            if layer.get("draworder", "topdown") == "topdown":
                objects.sort(key=lambda parts: number(parts[0], "y", 0))
            return [object_sprite(*parts, shift, self._cell) for parts in objects]

    def _blocks(self, layer: Node, shift: complex) -> Iterator[TileBlock]:
        for top, left, ids in tile_blocks(layer, self._shape):
            ids = np.where(ids & ID_BITS, ids, 0)  # an empty cell may be flipped too
            rows, columns = np.flatnonzero(ids.any(axis=1)), np.flatnonzero(ids.any(axis=0))
            if rows.size:
                first = complex(left + int(columns[0]), top + int(rows[0]))
                ids = ids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                yield TileBlock(shift + scaled(first, self._cell), self._cell, ids, self._sprite)

    def _sprite(self, flagged_id: int) -> Sprite:
        if flagged_id not in self._sprites:
            tile = self._tilesets.tile(flagged_id & ID_BITS)
            self._sprites[flagged_id] = tile_sprite(tile, flagged_id & ~ID_BITS, self._cell)
        return self._sprites[flagged_id]
