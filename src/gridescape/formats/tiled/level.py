"""Gives every tile and object its role, and stacks the layers into a level."""

import json
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels.cells import OUTSIDE
from ...model.errors import InputError, inside, printable, quoted
from ...model.grid import Grid, Position, check_size
from ...model.level import Level
from ...model.roles import Palette, Role, read_role
from ...model.rules import Rules
from ..files import name_of
from ..maptext import start_from_rules
from .documents import Node, read_document, well_formed
from .layers import Layer, flattened, object_box, tile_blocks, unsupported_shape
from .tilesets import Tile, Tilesets

_FLOOR, _START = 0, 1  # in the list of roles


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
        self.roles = [Role("floor"), Role("start")]
        self.patches: list[_Patch] = []
        self.strangers: dict[tuple[str, str], str] = {}  # (section, entry to add): first place

    def level(self) -> Level:
        for layer in flattened(self.document):
            entry = next(
                (self.rules.layers[n] for n in layer.names if n in self.rules.layers), None
            )
            if entry != "ignore":
                with inside(f"layer {quoted(layer.names[0])}"):
                    (self._add_tiles if layer.node["type"] == "tilelayer" else self._add_objects)(
                        layer, entry
                    )
        if self.strangers:
            raise InputError(self._stranger_list())
        stacked = self._stacked()
        palette = Palette.of(self.roles)
        codes = np.array([palette.code(role) for role in self.roles], np.uint8)[stacked]
        framed = np.pad(codes, ((1, 1), (0, 1)), constant_values=OUTSIDE)
        grid = Grid(framed.tobytes(), stacked.shape[1], palette)
        starts: list[Position] = [
            (row, column) for row, column in np.argwhere(stacked == _START)[:2].tolist()
        ]
        if len(starts) > 1:
            raise InputError(
                f"a second start at {starts[1]}; the first is at {starts[0]}. Keep only one"
            )
        advice = 'Give a tile or object the role "start", or put start = [row, column] in the rules'
        level = Level._of(
            grid,
            grid.cell(starts[0]) if starts else start_from_rules(grid, self.rules, advice),
            self.rules,
        )
        level._require_exit('Give a tile or object the role "exit"')
        return level

    def _add_tiles(self, layer: Layer, entry: str | None) -> None:
        down, right = (
            int(layer.offset.imag / self.cell.imag),
            int(layer.offset.real / self.cell.real),
        )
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
                    roles[index] = self._role(
                        layer, entry, self.tilesets.tile(gid), (top + row, left + column)
                    )
            self.patches.append(_Patch(top, left, roles[np.searchsorted(found, ids)]))

    def _add_objects(self, layer: Layer, entry: str | None) -> None:
        objects = list(map(self.tilesets.complete, layer.node.get("objects", [])))
        if layer.node.get("draworder", "topdown") == "topdown":
            objects.sort(key=lambda pair: float(pair[0].get("y", 0)))
        for node, tile in objects:
            rows, columns = object_box(node, tile, layer.offset, self.cell)
            position = rows.start, columns.start
            role = self._role(layer, entry, tile, position)
            if role != _FLOOR and (shape := unsupported_shape(node, rows, columns)):
                raise InputError(
                    f"the {shape} at {position} is not supported. Use tiles, rectangles or points"
                )
            if self.shape:
                rows = range(max(rows.start, 0), min(rows.stop, self.shape[0]))
                columns = range(max(columns.start, 0), min(columns.stop, self.shape[1]))
            if rows and columns:
                roles = np.broadcast_to(np.uint8(role), (len(rows), len(columns)))
                self.patches.append(_Patch(rows.start, columns.start, roles))
            elif self.roles[role].kind not in ("floor", "wall"):
                raise InputError(
                    f"{quoted(str(self.roles[role]))} at {position} is off the map. Move it in"
                )

    def _role(self, layer: Layer, entry: str | None, tile: Tile, position: Position) -> int:
        tiles = self.rules.tiles
        listed = entry or (tile.gid and tiles.get(str(tile.gid))) or tiles.get(tile.tile_class)
        for text in (listed, tile.tile_class, tiles.get("*")):
            with suppress(InputError):
                role = read_role(text, self.rules.hazards)
                break
        else:
            what = f"tile {tile.gid}" if tile.gid else "an object"
            name = tile.tile_class or str(tile.gid or "")
            key = ("tiles", name) if name else ("layers", layer.names[0])
            self.strangers.setdefault(
                key, f"{what}, first at {position} on layer {quoted(layer.names[0])}"
            )
            return _FLOOR
        if role not in self.roles:
            self.roles.append(role)
            Palette.of(self.roles)  # refuses too many names
        return self.roles.index(role)

    def _stranger_list(self) -> str:
        lines = [
            "some tiles or objects have no role. Add these lines to the rules file, and replace "
            '"floor" wherever another role is meant:'
        ]
        for section in ("tiles", "layers"):
            entries = [
                printable(f'{json.dumps(name, ensure_ascii=False)} = "floor"  # {place}')
                for (kind, name), place in self.strangers.items()
                if kind == section
            ]
            lines += ["", f"[{section}]", *entries] if entries else []
        return "\n".join(lines)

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
            np.copyto(target, roles, where=roles != _FLOOR)
        return stacked
