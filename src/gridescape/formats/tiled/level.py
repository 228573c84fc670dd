"""Stacks the layers of a map into a level."""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.errors import InputError, inside, quoted
from ...model.grid import Grid, Position, check_size
from ...model.level import Level, new_level
from ...model.placing import start_from_rules
from ...model.rules import Rules
from ..files import name_of
from .casting import FLOOR, START, Casting
from .documents import Node, read_document, well_formed
from .layers import Layer, flattened, object_box, tile_blocks, unsupported_shape
from .tilesets import Tilesets


class _Patch(NamedTuple):
    top: int
    left: int
    roles: NDArray[np.uint8]


def read_tiled(path: str, rules: Rules) -> Level:
    document = read_document(path)
    with inside(name_of(path)), well_formed():
        if "orientation" not in document:
            raise InputError("not a Tiled map: it has no orientation. Give the map, not a tileset")
        if document["orientation"] != "orthogonal":
            raise InputError(
                f"{quoted(document['orientation'])} maps are not supported, only orthogonal ones"
            )
        return _Reader(path, document, rules).level()


class _Reader:
    def __init__(self, path: str, document: Node, rules: Rules) -> None:
        self.document, self.rules = document, rules
        self.cell = complex(int(document["tilewidth"]), int(document["tileheight"]))
        self.shape = None
        if document.get("infinite") not in (True, "1", "true"):
            self.shape = int(document["height"]), int(document["width"])
            check_size(*self.shape)
        self.tilesets = Tilesets(path, document.get("tilesets", []))
        self.casting = Casting(rules)
        self.patches: list[_Patch] = []

    def level(self) -> Level:
        layers = list(flattened(self.document))
        self.casting.refuse_mistyped_layers({name for layer in layers for name in layer.names})
        for layer in layers:
            if self.casting.entry_of(layer) != "ignore":
                add = self._add_tiles if layer.node["type"] == "tilelayer" else self._add_objects
                with inside(f"layer {quoted(layer.names[0])}"), well_formed():
                    add(layer)
        self.casting.refuse_strangers()
        stacked = self._stacked()
        start = _only_start(stacked)
        grid = Grid.of_roles(stacked, self.casting.roles)
        advice = 'Give a tile or object the role "start", or put start = [row, column] in the rules'
        cell = grid.cell(start) if start else start_from_rules(grid, self.rules, advice)
        return new_level(grid, cell, self.rules, 'Give a tile or object the role "exit"')

    def _add_tiles(self, layer: Layer) -> None:
        down = ceil(layer.offset.imag / self.cell.imag - 0.5)
        right = ceil(layer.offset.real / self.cell.real - 0.5)
        for top, left, ids in tile_blocks(layer.node, self.shape):
            rows, columns = np.flatnonzero(ids.any(axis=1)), np.flatnonzero(ids.any(axis=0))
            if not rows.size:
                continue
            ids = ids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            top, left = top + down + int(rows[0]), left + right + int(columns[0])
            found, firsts = np.unique(ids, return_index=True)
            roles = np.zeros(found.size, np.uint8)
            for index, (gid, first) in enumerate(zip(found.tolist(), firsts.tolist(), strict=True)):
                if gid:
                    row, column = divmod(first, ids.shape[1])
                    roles[index] = self.casting.number_of(
                        layer, self.tilesets.tile(gid), (top + row, left + column)
                    )
            self.patches.append(_Patch(top, left, roles[np.searchsorted(found, ids)]))

    def _add_objects(self, layer: Layer) -> None:
        objects = list(map(self.tilesets.complete, layer.node.get("objects", [])))
        if layer.node.get("draworder", "topdown") == "topdown":
            objects.sort(key=lambda pair: float(pair[0].get("y", 0)))
        for node, tile in objects:
            rows, columns = object_box(node, tile, layer.offset, self.cell)
            position = rows.start, columns.start
            role = self.casting.number_of(layer, tile, position)
            shape = unsupported_shape(node, rows, columns)
            # Floor covers nothing up. It only gives an infinite map its size, if it has an area.
            if role == FLOOR and (self.shape or shape or not node.get("width")):
                continue
            if role == START:  # a sprite larger than a cell stands on its feet
                rows, columns = rows[-1:], columns[(len(columns) - 1) // 2 :][:1]
            if shape:
                raise InputError(
                    f"the {shape} at {position} is not supported. Use tiles, rectangles or points"
                )
            if self.shape:
                rows = range(max(rows.start, 0), min(rows.stop, self.shape[0]))
                columns = range(max(columns.start, 0), min(columns.stop, self.shape[1]))
            if rows and columns:
                roles = np.broadcast_to(np.uint8(role), (len(rows), len(columns)))
                self.patches.append(_Patch(rows.start, columns.start, roles))
            elif (lost := str(self.casting.roles[role])) != "wall":
                raise InputError(f"{quoted(lost)} at {position} is off the map. Move it in")

    def _stacked(self) -> NDArray[np.uint8]:
        """The topmost role other than floor. An infinite map is cropped to what is drawn on it."""
        top = left = 0
        height, width = self.shape or (0, 0)
        if not self.shape and self.patches:
            top, left = min(p.top for p in self.patches), min(p.left for p in self.patches)
            height = max(p.top + p.roles.shape[0] for p in self.patches) - top
            width = max(p.left + p.roles.shape[1] for p in self.patches) - left
            check_size(height, width)
        if min(height, width) < 1:
            raise InputError("the map is empty. Draw a level on it")
        stacked = np.zeros((height, width), np.uint8)
        for patch in self.patches:
            row, column = patch.top - top, patch.left - left
            roles = patch.roles[max(-row, 0) :, max(-column, 0) :]
            target = stacked[max(row, 0) :, max(column, 0) :][: roles.shape[0], : roles.shape[1]]
            roles = roles[: target.shape[0], : target.shape[1]]
            np.copyto(target, roles, where=roles != FLOOR)
        return stacked


def _only_start(stacked: NDArray[np.uint8]) -> Position | None:
    cells, width = stacked.tobytes(), stacked.shape[1]
    first = cells.find(START)
    if (second := cells.find(START, first + 1)) >= 0:
        raise InputError(
            f"a second start at {divmod(second, width)}; the first is at {divmod(first, width)}. "
            "Keep only one"
        )
    return divmod(first, width) if first >= 0 else None
