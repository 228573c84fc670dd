"""What a global tile id or an object's template stands for."""

import os
from bisect import bisect_right
from typing import NamedTuple

from ...model.errors import InputError
from .documents import Node, class_of, read_document

ID_BITS = 0x0FFFFFFF  # the rest say how the tile is flipped


class Tile(NamedTuple):
    gid: int  # 0 for none
    tile_class: str = ""
    tileset: Node | None = None
    image: Node | None = None  # its own entry in the tileset, which may give its size


def _tile_in(tileset: Node, local_id: int, gid: int) -> Tile:
    own = tileset["by_id"].get(local_id, {})
    return Tile(gid, class_of(own), tileset, own)


class Tilesets:
    def __init__(self, map_path: str, entries: list[Node]) -> None:
        self.folder = os.path.dirname(map_path)
        self._documents: dict[str, Node] = {}
        entries = sorted(entries, key=lambda entry: int(entry["firstgid"]))
        self._first_ids = [int(entry["firstgid"]) for entry in entries]
        self._tilesets = [self._tileset(entry, self.folder) for entry in entries]

    def tile(self, gid: int) -> Tile:
        index = bisect_right(self._first_ids, gid) - 1
        if index < 0:
            return Tile(gid)
        return _tile_in(self._tilesets[index], gid - self._first_ids[index], gid)

    def complete(self, instance: Node) -> tuple[Node, Tile]:
        """An object with its template's fields filled in, and its tile, which has its class."""
        base, tile = {}, Tile(0)
        if "template" in instance:
            template = self._linked("template", self.folder, instance["template"])
            base = template["object"]
            if "gid" in base:
                folder = os.path.dirname(os.path.join(self.folder, instance["template"]))
                tile = self._template_tile(template["tileset"], folder, int(base["gid"]) & ID_BITS)
        if "gid" in instance:
            tile = self.tile(int(instance["gid"]) & ID_BITS)
        return base | instance, tile._replace(
            tile_class=class_of(instance) or class_of(base) or tile.tile_class
        )

    def _template_tile(self, entry: Node, folder: str, gid: int) -> Tile:
        """A template numbers tiles in its own way."""
        tileset, local = self._tileset(entry, folder), gid - int(entry["firstgid"])
        pairs = zip(self._first_ids, self._tilesets, strict=True)
        in_map = next((first + local for first, other in pairs if other is tileset), 0)
        return _tile_in(tileset, local, in_map)

    def _tileset(self, entry: Node, folder: str) -> Node:
        tileset = self._linked("tileset", folder, entry["source"]) if "source" in entry else entry
        if "by_id" not in tileset:
            tiles = tileset.get("tiles") or []
            # Before version 1.2, JSON kept tiles and their properties in tables by id.
            by_id = tiles if isinstance(tiles, dict) else {tile["id"]: tile for tile in tiles}
            for number, properties in tileset.get("tileproperties", {}).items():
                by_id.setdefault(number, {})["properties"] = properties
            tileset["by_id"] = {int(number): tile for number, tile in by_id.items()}
        return tileset

    def _linked(self, kind: str, folder: str, name: str) -> Node:
        path = os.path.realpath(os.path.join(folder, name.replace("\\", "/")))
        if path not in self._documents:
            if not os.path.isfile(path):
                raise InputError(
                    f"the {kind} {name[-200:]!r} is missing. Put it there, or embed it in the map"
                )
            self._documents[path] = read_document(path)
        return self._documents[path]
