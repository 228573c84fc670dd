"""Where Tiled draws a tile or an object, and its collision shapes."""

from cmath import rect
from collections.abc import Callable
from math import radians

from ...flips import FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED
from ..layers import Sprite
from ..nodes import Node, number, point, whole
from ..outlines import Outline, divided, rectangle, rounded, scaled
from ..pieces import Piece
from .tilesets import TilesetTile

Move = Callable[[complex], complex]


def tile_sprite(tile: TilesetTile, flips: int, cell: complex) -> Sprite:
    """On a tile layer, a picture stands on the bottom left corner of its cell."""
    own_size = tile.size(cell)
    size = _transposed(own_size) if flips & TRANSPOSED else own_size
    scale = divided(cell, size) if tile.tileset.get("tilerendersize") == "grid" else 1 + 1j
    size = scaled(size, scale)
    corner = (cell.imag - size.imag) * 1j + scaled(tile.offset, scale)
    shapes = _shapes(tile, own_size, flips, lambda part: corner + scaled(part, size))
    return Sprite(tile.piece, rectangle(corner, size), shapes, flips)


def object_sprite(
    node: Node, piece: Piece, tile: TilesetTile | None, shift: complex, cell: complex
) -> Sprite:
    """`shift` is its layer's offset."""
    if not tile:
        return Sprite(piece, _outline(node).mapped(_placing(node, shift)))
    own_size, given = tile.size(cell), point(node, "width", "height")
    size = complex(given.real or own_size.real, given.imag or own_size.imag)
    anchor = tile.tileset.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
    across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
    down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
    corner = scaled(divided(tile.offset, own_size) - complex(across, down), size)
    flips, place = whole(node, "gid"), _placing(node, shift)
    shapes = _shapes(tile, own_size, flips, lambda part: place(corner + scaled(part, size)))
    sprite = Sprite(piece, rectangle(corner, size).mapped(place), shapes)
    # A class of the object's own speaks of the cell, however its tile is drawn.
    is_turned = piece.classes == tile.piece.classes or not (node.get("class") or node.get("type"))
    return (
        sprite._replace(flips=flips, degrees=number(node, "rotation", 0)) if is_turned else sprite
    )


def _shapes(tile: TilesetTile, size: complex, flips: int, place: Move) -> tuple[Outline, ...]:
    """`place` takes a point as a part of the picture's width and height."""

    def drawn(at: complex) -> complex:
        part = divided(at, size)
        part = _transposed(part) if flips & TRANSPOSED else part
        x = 1 - part.real if flips & FLIPPED_ACROSS else part.real
        y = 1 - part.imag if flips & FLIPPED_DOWN else part.imag
        return place(complex(x, y))

    return tuple(_outline(node).mapped(_placing(node, 0)).mapped(drawn) for node in tile.shapes)


def _outline(node: Node) -> Outline:
    """Before it is moved and turned."""
    if node.get("polygon"):
        return Outline(tuple(map(point, node["polygon"])))
    if node.get("polyline"):
        points = tuple(map(point, node["polyline"]))
        return Outline(points, "polyline") if points[1:] else Outline(points)
    size = point(node, "width", "height")
    if node.get("ellipse"):
        return rounded(size, size / 2)
    if node.get("capsule"):
        return rounded(size, min(size.real, size.imag) * (0.5 + 0.5j))
    return rectangle(0, size)._replace(form="text" if node.get("text") else "area")


def _placing(node: Node, shift: complex) -> Move:
    origin, turn = point(node) + shift, rect(1, radians(number(node, "rotation", 0)))
    return lambda at: origin + at * turn


def _transposed(size: complex) -> complex:
    return complex(size.imag, size.real)
