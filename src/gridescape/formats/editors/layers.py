"""Pieces placed on layers: all that an editor's file says about a map. Lengths are in pixels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.errors import quoted
from ...model.grid import Position
from .outlines import Form, Outline, scaled
from .pieces import Label, Piece, Tileset


class Sprite(NamedTuple):
    """A piece as it is drawn. An object is placed in its room, and a tile in its own cell."""

    piece: Piece
    picture: Outline
    shapes: tuple[Outline, ...] = ()  # from the collision editor
    flips: int = 0  # the high bits of a Tiled id
    degrees: float = 0


class Stamp(NamedTuple):
    """One tile in any number of the cells of a grid."""

    sprite: Sprite
    pitch: complex  # the size of those cells
    corners: NDArray[np.complex128]


class TileBlock:
    """A rectangle of cells, with a tile in each that is not empty."""

    def __init__(
        self,
        corner: complex,
        pitch: complex,
        ids: NDArray[np.uint32],
        sprite_of: Callable[[int], Sprite],
    ) -> None:
        self.corner, self.pitch = corner, pitch
        found, firsts = np.unique(ids, return_index=True)
        self.indices = np.searchsorted(found, ids).astype(np.min_scalar_type(len(found)))
        self.sprites = [sprite_of(gid) if gid else None for gid in found.tolist()]
        self._firsts = firsts.tolist()

    def first_corner(self, index: int) -> complex:
        row, column = divmod(self._firsts[index], self.indices.shape[1])
        return self.corner + scaled(complex(column, row), self.pitch)

    def stamp(self, index: int) -> Stamp:
        """All the cells that hold one of its sprites."""
        order, starts = self._by_index
        rows, columns = np.divmod(order[starts[index] : starts[index + 1]], self.indices.shape[1])
        sprite = self.sprites[index]
        assert sprite
        corners = self.corner + columns * self.pitch.real + rows * self.pitch.imag * 1j
        return Stamp(sprite, self.pitch, corners)

    @cached_property
    def _by_index(self) -> tuple[NDArray[np.intp], list[int]]:
        flat = self.indices.ravel()
        return flat.argsort(kind="stable"), [0, *np.bincount(flat).cumsum().tolist()]


Content = TileBlock | Stamp | Sprite


@dataclass(eq=False)
class Layer:
    """It is read on first use, so that nothing on a layer that is ignored can spoil the map."""

    labels: tuple[Label, ...]  # its own, then those of the groups around it
    read: Callable[[], list[Content]]  # from the bottom up
    has_objects: bool = False
    is_image: bool = False
    is_generated: bool = False  # by the editor, so its name says nothing of what is on it
    is_skin: bool = False  # the tiles drawn for an IntGrid, whose entry is for the values alone

    @property
    def name(self) -> str:
        return self.labels[0].name

    @cached_property
    def contents(self) -> list[Content]:
        return self.read()


class Room(NamedTuple):
    """A Tiled map, or one level of an LDtk world."""

    layers: Sequence[Layer]  # from the bottom up
    size: complex | None  # None if it is as large as what is drawn in it
    corner: complex = 0
    name: str = ""


class Vocabulary(NamedTuple):
    """What the game defines, whether or not this map places it. One rules file serves many."""

    tilesets: Sequence[Tileset]
    pieces: Sequence[Piece]
    layer_names: Sequence[str]
    tile_of: Callable[[int], Piece | None]  # by its global id


class EditorMap(NamedTuple):
    rooms: Sequence[Room]
    cell: complex  # unless tiles that matter lie on another grid
    vocabulary: Vocabulary


class Placed(NamedTuple):
    """A piece on a layer, and where it is first seen."""

    piece: Piece
    layer: Layer
    room: Room
    position: Position
    is_object: bool
    form: Form

    def __str__(self) -> str:
        where = f" of {quoted(self.room.name)}" if self.room.name else ""
        layer = quoted(self.layer.name)
        return f"{self.piece.noun}, first at {self.position} on layer {layer}{where}"


def placed_on(layer: Layer, room: Room, cell: complex) -> Iterator[Placed]:
    """Each piece once."""
    seen = set()
    for content in layer.contents:
        for sprite, centre in _sightings(content):
            if sprite.piece not in seen:
                seen.add(sprite.piece)
                position = int(centre.imag // cell.imag), int(centre.real // cell.real)
                is_object, form = content is sprite, sprite.picture.form
                yield Placed(sprite.piece, layer, room, position, is_object, form)


def _sightings(content: Content) -> Iterator[tuple[Sprite, complex]]:
    if isinstance(content, Sprite):
        first, last = content.picture.bounds()
        yield content, (first + last) / 2
    elif isinstance(content, Stamp):
        yield content.sprite, complex(content.corners[0]) + content.pitch / 2
    else:
        for index, sprite in enumerate(content.sprites):
            if sprite:
                yield sprite, content.first_corner(index) + content.pitch / 2
