"""What a global tile id or an object's template stands for."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ....model.errors import InputError
from ...flips import ID_BITS
from ..nodes import Node, number, point, whole
from ..pieces import Piece, Tileset
from .documents import linked_path, read_document, stated_class
from .project import Project, stated_properties

_BUILT_IN = ":/"  # how a path into Tiled itself begins, as that of its tiles for automapping


class TilesetTile(NamedTuple):
    piece: Piece
    node: Node
    tileset: Node

    def size(self, cell: complex) -> complex:
        """Of its picture."""

        def length(side: str, default: float) -> float:
            field = next((field for field in (side, "image" + side) if self.node.get(field)), "")
            return (
                number(self.node, field) if field else number(self.tileset, "tile" + side, default)
            )

        return complex(
            length("width", cell.real) or cell.real, length("height", cell.imag) or cell.imag
        )

    @property
    def offset(self) -> complex:
        return point(self.tileset.get("tileoffset") or {})

    @property
    def shapes(self) -> list[Node]:
        return _shapes(self.node)


class TilesetFile:
    """Or one that is embedded in the map. `path` is that of the file in either case."""

    def __init__(self, node: Node, path: str, project: Project, name: str = "") -> None:
        self._node, self._project = node, project
        picture = linked_path(os.path.dirname(path), node["image"]) if node.get("image") else ""
        count = whole(node, "tilecount") if "tilecount" in node else None
        self.tileset = Tileset(project.label(node, name), picture, count)
        tiles = node.get("tiles") or []
        # Before version 1.2, JSON kept tiles and their properties in tables by id.
        by_id = tiles if isinstance(tiles, dict) else {tile["id"]: tile for tile in tiles}
        for local_id, properties in node.get("tileproperties", {}).items():
            by_id.setdefault(local_id, {})["properties"] = properties
        self.described = {whole({"id": n}, "id"): tile for n, tile in by_id.items()}

    def has(self, local_id: int) -> bool:
        """Old files do not say how many tiles there are."""
        count = self.tileset.tile_count
        return count is None or local_id < count or local_id in self.described

    def tile(self, local_id: int, gid: int) -> TilesetTile:
        node = self.described.get(local_id, {})
        properties = self._project.properties(stated_class(node), stated_properties(node))
        piece = Piece(
            f"tile {gid}",
            gid,
            self.tileset,
            local_id,
            _classes(stated_class(node), "", properties.get("type", ("",))[0]),
            properties=properties,
            has_shape=bool(_shapes(node)),
        )
        return TilesetTile(piece, node, self._node)


class Tilesets:
    def __init__(self, path: str, entries: list[Node], project: Project) -> None:
        self._path, self._project = path, project
        self._documents: dict[str, Node] = {}
        self._linked: dict[str, TilesetFile] = {}
        self._tiles: dict[int, TilesetTile] = {}
        entries = sorted(entries, key=lambda entry: whole(entry, "firstgid"))
        self._first_ids = [whole(entry, "firstgid") for entry in entries]
        self.files = [self._file(entry, path) for entry in entries]

    def tile(self, gid: int) -> TilesetTile:
        if gid not in self._tiles:
            index = bisect_right(self._first_ids, gid) - 1
            self._tiles[gid] = TilesetTile(Piece(f"tile {gid}", gid), {}, {})
            if index >= 0:
                self._tiles[gid] = self.files[index].tile(gid - self._first_ids[index], gid)
        return self._tiles[gid]

    def existing(self, gid: int) -> Piece | None:
        index = bisect_right(self._first_ids, gid) - 1
        exists = index >= 0 and self.files[index].has(gid - self._first_ids[index])
        return self.tile(gid).piece if exists else None

    def described(self) -> Iterator[Piece]:
        return (file.tile(n, 0).piece for file in self.files for n in file.described)

    def complete(self, instance: Node) -> tuple[Node, Piece, TilesetTile | None]:
        """An object with its template's fields filled in, what a rule knows it by, and its tile."""
        base, tile = {}, None
        if "template" in instance:
            path = linked_path(os.path.dirname(self._path), instance["template"])
            template = self._document("template", path, instance["template"])
            base = template["object"]
            if "gid" in base:
                tile = self._template_tile(template["tileset"], path, whole(base, "gid") & ID_BITS)
        if "gid" in instance:
            tile = self.tile(whole(instance, "gid") & ID_BITS)
        of_tile = stated_class(tile.node if tile else {})
        inherited = stated_class(base) or of_tile
        stated = [stated_properties(node) for node in (tile.node if tile else {}, base, instance)]
        properties = self._project.properties(stated_class(instance) or inherited, *stated)
        types = (str(found["type"][0] or "") for found in reversed(stated) if "type" in found)
        piece = replace(
            tile.piece if tile else Piece(""),
            noun=tile.piece.noun if tile and tile.piece.gid else "an object",
            classes=_classes(stated_class(instance), inherited, next(filter(None, types), "")),
            name=str(instance.get("name") or base.get("name") or ""),
            properties=properties,
            has_own_class=(stated_class(instance) or inherited) != of_tile,
            own=frozenset(n for n in properties if {n, n.split(".")[0]} & {*stated[1], *stated[2]}),
        )
        return base | instance, piece, tile

    def _template_tile(self, entry: Node, path: str, gid: int) -> TilesetTile:
        """A template numbers tiles in its own way."""
        file, local_id = self._file(entry, path), gid - whole(entry, "firstgid")
        pairs = zip(self._first_ids, self.files, strict=True)
        return file.tile(local_id, next((first + local_id for first, f in pairs if f is file), 0))

    def _file(self, entry: Node, owner: str) -> TilesetFile:
        if "source" not in entry:
            return TilesetFile(entry, owner, self._project)
        source = entry["source"]
        path = linked_path(os.path.dirname(owner), source)
        if (key := os.path.realpath(path)) not in self._linked:
            node = {} if source.startswith(_BUILT_IN) else self._document("tileset", path, source)
            name = os.path.splitext(os.path.basename(path))[0]
            self._linked[key] = TilesetFile(node, path, self._project, name)
        return self._linked[key]

    def _document(self, kind: str, path: str, name: str) -> Node:
        if path not in self._documents:
            if not os.path.isfile(path):
                raise InputError(
                    f"the {kind} {name[-200:]!r} is missing. Put it there, or embed it in the map"
                )
            self._documents[path] = read_document(path)
        return self._documents[path]


def _classes(own: str, inherited: str, typed: str) -> tuple[str, ...]:
    """A custom property called type serves where it has no class of its own."""
    return (own,) if own else tuple(filter(None, (inherited, typed)))


def _shapes(tile: Node) -> list[Node]:
    return list((tile.get("objectgroup") or {}).get("objects", []))
