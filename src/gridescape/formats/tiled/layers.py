"""Which cells a layer's tiles and objects cover."""

import base64
import zlib
from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.errors import InputError, quoted
from ...model.grid import check_size
from .documents import SHAPES, Node
from .tilesets import ID_BITS, Tile


class Layer(NamedTuple):
    node: Node
    names: tuple[str, ...]  # its own, then those of the groups around it
    offset: complex  # in pixels, x + yj


def flattened(parent: Node, names: tuple[str, ...] = (), offset: complex = 0) -> Iterator[Layer]:
    """The tile and object layers, from the bottom up."""
    for node in parent.get("layers", []):
        shift = complex(float(node.get("offsetx", 0)), float(node.get("offsety", 0)))
        layer = Layer(node, (str(node.get("name", "")), *names), offset + shift)
        if node["type"] == "group":
            yield from flattened(*layer)
        elif node["type"] in ("tilelayer", "objectgroup"):
            yield layer


def tile_blocks(
    layer: Node, shape: tuple[int, int] | None
) -> Iterator[tuple[int, int, NDArray[np.uint32]]]:
    """(top, left, tile ids) for the layer or each of its chunks. An infinite map has no shape."""
    total = 0
    for block in layer.get("chunks", [layer] if shape or layer.get("data") else []):
        height, width = (
            int(block.get(side, shape[at] if shape else 0))
            for at, side in enumerate(("height", "width"))
        )
        if min(height, width) < 0 or (shape and (height > shape[0] or width > shape[1])):
            raise InputError(
                f"its size of {quoted(height)} x {quoted(width)} does not fit the map's size"
            )
        check_size(height, width)
        total += height * width
        check_size(1, total)
        if shape or "chunks" in layer or str(block["data"]).strip():
            ids = _decode(block["data"], layer, height * width)
            yield (
                int(block.get("y", 0)),
                int(block.get("x", 0)),
                (ids & np.uint32(ID_BITS)).reshape(height, width),
            )


def _decode(data: str | list[int], layer: Node, count: int) -> NDArray[np.uint32]:
    encoding, compression = layer.get("encoding", "csv"), layer.get("compression", "")
    if encoding not in ("csv", "base64") or compression not in ("", "zlib", "gzip"):
        raise InputError(
            f"{quoted(compression or encoding)} data is not supported. "
            "In Map Properties, set the tile layer format to CSV, zlib or gzip"
        )
    if isinstance(data, list) or encoding == "csv":
        ids = np.array(
            data if isinstance(data, list) else data.replace(",", " ").split(), np.uint32
        )
    else:
        packed = base64.b64decode(data)
        try:
            # Never unpack more than shows that there is too much.
            raw = (
                zlib.decompressobj(32 + 15).decompress(packed, 4 * count + 4)
                if compression
                else packed
            )
        except zlib.error:
            raise InputError(
                f"its {compression} data is damaged. Save it from Tiled again"
            ) from None
        ids = np.frombuffer(raw, "<u4", len(raw) // 4)
    if ids.size != count:
        how = "unpacks past" if ids.size > count else f"has {ids.size:,} tiles, short of"
        raise InputError(
            f"its data {how} the map's size of {count:,} tiles. Save it from Tiled again"
        )
    return ids


def object_box(node: Node, tile: Tile, offset: complex, cell: complex) -> tuple[range, range]:
    """The rows and columns whose centres an object covers, or else those of its own centre."""
    tileset, image = tile.tileset or {}, tile.image or {}

    def length(side: str, of_cell: float) -> float:
        of_tile = image.get("image" + side) or tileset.get("tile" + side, of_cell)
        return float(node.get(side) or (of_tile if "gid" in node else 0))

    width, height = length("width", cell.real), length("height", cell.imag)
    corner = 0j
    if "gid" in node:
        anchor = tileset.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
        across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
        corner = -complex(width * across, height * down)
    turn = np.exp(1j * np.radians(float(node.get("rotation", 0))))
    origin = complex(float(node.get("x", 0)), float(node.get("y", 0))) + offset
    first, last = (origin + point * turn for point in (corner, corner + complex(width, height)))
    return _span(first.imag / cell.imag, last.imag / cell.imag), _span(
        first.real / cell.real, last.real / cell.real
    )


def unsupported_shape(node: Node, rows: range, columns: range) -> str | None:
    one_cell = len(rows) == len(columns) == 1
    if float(node.get("rotation", 0)) % 90 and not one_cell:
        return "slanted object"
    return next((s for s in SHAPES if node.get(s) and not (one_cell and s in SHAPES[:2])), None)


def _span(one: float, other: float) -> range:
    low, high = sorted((round(float(one), 6), round(float(other), 6)))
    middle = floor((low + high) / 2)
    return range(ceil(low - 0.5), ceil(high - 0.5)) or range(middle, middle + 1)
