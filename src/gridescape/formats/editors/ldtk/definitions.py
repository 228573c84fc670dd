"""What a project defines for all of its levels: IntGrid values, tilesets and kinds of entity."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from ..layers import Vocabulary
from ..nodes import Node, point, spelled, whole
from ..pieces import Label, Piece, Properties, Tileset

LDTK = "LDtk"


class IntGrid:
    """The values of one layer. The rules name them as the tiles of a tileset: "Walls:1"."""

    def __init__(self, name: str, definition: Node) -> None:
        values = {whole(value, "value"): value for value in definition.get("intGridValues", [])}
        groups = {g["uid"]: g["identifier"] for g in definition.get("intGridValuesGroups", [])}
        self.tileset = Tileset(Label(name), tile_count=max(values, default=0) + 1)
        self.pieces: dict[int, Piece] = {}
        for number, value in values.items():
            self.piece(number, value.get("identifier"), groups.get(value.get("groupUid")))

    def piece(self, value: int, *names: object) -> Piece:
        if value not in self.pieces:
            classes = tuple(str(name) for name in names if name)
            self.pieces[value] = Piece(f"value {value}", value, self.tileset, value, classes)
        return self.pieces[value]


class TaggedTileset:
    """A tileset. A tile's enum tags are its classes, and its custom data is the property `data`."""

    def __init__(self, definition: Node, path: str) -> None:
        self.tileset = Tileset(Label(str(definition.get("identifier", ""))), path)
        self.size = whole(definition, "tileGridSize", 0, least=0) * (1 + 1j)
        self._tags: dict[int, list[str]] = defaultdict(list)
        for tag in definition.get("enumTags", []):
            for tile in tag["tileIds"]:
                self._tags[int(tile)].append(str(tag["enumValueId"]))
        self._data = {whole(d, "tileId"): str(d["data"]) for d in definition.get("customData", [])}
        self.pieces: dict[int, Piece] = {}
        for tile in [*self._tags, *self._data]:
            self.piece(tile)

    def piece(self, tile: int) -> Piece:
        if tile not in self.pieces:
            self.pieces[tile] = Piece(
                f"tile {tile}",
                tileset=self.tileset,
                local_id=tile,
                classes=tuple(self._tags.get(tile, ())),
                properties={"data": (self._data[tile],)} if tile in self._data else {},
                is_scenery=True,
            )
        return self.pieces[tile]


class Definitions:
    def __init__(self, project: Node) -> None:
        defs = project.get("defs") or {}
        self.cell = whole(project, "defaultGridSize", 16, least=1) * (1 + 1j)
        self._entities = [str(entity["identifier"]) for entity in defs.get("entities", [])]
        self._layers = {str(layer["identifier"]): layer for layer in defs.get("layers", [])}
        self._int_grids = {
            name: IntGrid(name, layer)
            for name, layer in self._layers.items()
            if layer.get("intGridValues")
        }
        self._atlases = {
            tileset["uid"]: TaggedTileset(tileset, str(tileset.get("relPath") or ""))
            for tileset in defs.get("tilesets", [])
        }

    def int_grid(self, layer: str) -> IntGrid:
        return self._int_grids.setdefault(layer, IntGrid(layer, {}))

    def atlas(self, layer: Node) -> TaggedTileset:
        uid = layer.get("overrideTilesetUid") or layer.get("__tilesetDefUid")
        return self._atlases.setdefault(uid, TaggedTileset({}, ""))

    def tile_pivot(self, layer: str) -> complex:
        """Where a tile of another size than the layer's cells is held in its cell."""
        return point(self._layers.get(layer, {}), "tilePivotX", "tilePivotY")

    def vocabulary(self, layer_names: list[str]) -> Vocabulary:
        tilesets, pieces = self._defined
        values = {piece.gid: piece for piece in pieces}
        return Vocabulary(tilesets, pieces, [*self._layers, *layer_names], values.get)

    @cached_property
    def _defined(self) -> tuple[list[Tileset], list[Piece]]:
        sets: list[IntGrid | TaggedTileset] = [*self._int_grids.values(), *self._atlases.values()]
        pieces = [piece for one in sets for piece in one.pieces.values()]
        entities = [Piece("an entity", classes=(name,)) for name in self._entities]
        return [one.tileset for one in sets], pieces + entities


def entity(instance: Node) -> Piece:
    """Its fields are its properties, and so are its definition's `tags`."""
    fields = {str(f["__identifier"]): f.get("__value") for f in instance.get("fieldInstances", [])}
    tags = {"tags": instance["__tags"]} if instance.get("__tags") else {}
    properties: Properties = {name: _values(value) for name, value in (tags | fields).items()}
    name = next((v for n, v in fields.items() if n.lower() == "name" and isinstance(v, str)), "")
    return Piece(
        "an entity",
        classes=(str(instance["__identifier"]),),
        name=name,
        properties=properties,
        own=frozenset(fields),
    )


def _values(value: Any) -> tuple[str, ...]:
    if isinstance(value, list):
        items = [_values(item)[0] for item in value]
        return ",".join(items) if items else "null", *items
    if isinstance(value, dict):  # a reference to an entity, a point or a tile
        return (spelled(value.get("entityIid") or ",".join(map(spelled, value.values()))),)
    return (spelled(value),)
