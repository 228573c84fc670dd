"""Reads the layers of one LDtk level."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ....model.errors import InputError, inside, printable, quoted
from ....model.grid import check_size
from ...files import opened, whole_text
from ...flips import FLIPPED_ACROSS, FLIPPED_DOWN
from ..layers import Content, Layer, Room, Sprite, Stamp, TileBlock
from ..nodes import FieldError, Node, pair, point, tile_ids, well_formed, whole
from ..outlines import rectangle, scaled
from ..pieces import Label
from .definitions import LDTK, Definitions, entity

_Read = Callable[[Node, Definitions], Iterator[Content]]


def read_room(level: Node, definitions: Definitions, folder: str) -> Room:
    """`folder` is the project's."""
    name = str(level["identifier"])
    size = complex(whole(level, "pxWid", least=1), whole(level, "pxHei", least=1))
    instances = level.get("layerInstances")
    if instances is None:
        instances = _external(folder, level["externalRelPath"])
    layers = [layer for node in reversed(instances) for layer in _layers(node, definitions)]
    return Room(layers, size, point(level, "worldX", "worldY"), name)


def _external(folder: str, name: str) -> list[Node]:
    path = os.path.join(folder, name.replace("\\", "/"))
    if not os.path.isfile(path):
        raise InputError(f"the level file {printable(name[-200:])} is missing. Put it there")
    with opened(path) as file, well_formed(LDTK):
        return list(json.loads(whole_text(file))["layerInstances"])


def _layers(node: Node, definitions: Definitions) -> Iterator[Layer]:
    kind, labels = node["__type"], (Label(str(node["__identifier"])),)

    def reader(read: _Read) -> Callable[[], list[Content]]:
        return partial(_contents, read, node, definitions)

    if kind == "Entities":
        yield Layer(labels, reader(_entities), has_objects=True)
    elif kind == "IntGrid":
        yield Layer(labels, reader(_values))
        yield Layer(labels, reader(_tiles), is_generated=True, is_skin=True)
    elif kind in ("Tiles", "AutoLayer"):
        yield Layer(labels, reader(_tiles), is_generated=kind == "AutoLayer")
    else:
        raise FieldError(f"a layer is of the unknown type {quoted(kind)}")


def _contents(read: _Read, layer: Node, definitions: Definitions) -> list[Content]:
    with inside(f"layer {quoted(layer['__identifier'])}"), well_formed(LDTK):
        return list(read(layer, definitions))


def _entities(layer: Node, _: Definitions) -> Iterator[Content]:
    for instance in layer["entityInstances"]:
        size = complex(whole(instance, "width", least=0), whole(instance, "height", least=0))
        corner = _offset(layer) + pair(instance, "px") - scaled(size, pair(instance, "__pivot"))
        yield Sprite(entity(instance), rectangle(corner, size))


def _values(layer: Node, definitions: Definitions) -> Iterator[Content]:
    height, width = whole(layer, "__cHei", least=0), whole(layer, "__cWid", least=0)
    check_size(height, width)
    values, pitch = tile_ids(layer["intGridCsv"]), _pitch(layer)
    if values.size != height * width:
        raise FieldError(f"it has {values.size:,} values for {height:,} x {width:,} cells")
    int_grid, picture = definitions.int_grid(layer["__identifier"]), rectangle(0, pitch)
    if values.any():
        ids = values.reshape(height, width)
        yield TileBlock(_offset(layer), pitch, ids, lambda n: Sprite(int_grid.piece(n), picture))


def _tiles(layer: Node, definitions: Definitions) -> Iterator[Content]:
    """Several may lie in one cell, each over those that are listed before it."""
    atlas, pitch, offset = definitions.atlas(layer), _pitch(layer), _offset(layer)
    size = atlas.size or pitch
    picture = rectangle(scaled(pitch - size, definitions.tile_pivot(layer["__identifier"])), size)
    depths, corners = Counter[complex](), defaultdict(list)
    for tile in [*(layer.get("autoLayerTiles") or []), *(layer.get("gridTiles") or [])]:
        corner = offset + pair(tile, "px")
        depths[corner] += 1
        corners[depths[corner], whole(tile, "t"), whole(tile, "f", 0)].append(corner)
    for (_, tile, bits), found in sorted(corners.items()):
        flips = FLIPPED_ACROSS * (bits & 1) | FLIPPED_DOWN * (bits >> 1 & 1)
        yield Stamp(Sprite(atlas.piece(tile), picture, flips=flips), pitch, np.array(found))


def _pitch(layer: Node) -> complex:
    return whole(layer, "__gridSize", least=1) * (1 + 1j)


def _offset(layer: Node) -> complex:
    return point(layer, "__pxTotalOffsetX", "__pxTotalOffsetY")
