"""Turns the pieces in a map's rooms into patches of roles on one grid."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...model.errors import InputError, quoted
from ...model.grid import check_size
from ...model.role import Role
from ..doubts import Doubt
from ..flips import as_drawn
from .areas import Area, Box, Cells, box_round, centres
from .cast import Cast
from .footprints import Figure, Footprint, Surveyor
from .gaps import WallEdges
from .layers import Content, EditorMap, Layer, Placed, Room, Sprite, Stamp, TileBlock
from .outlines import Outline, divided, rectangle
from .pieces import Piece
from .role_codes import EMPTY, FLOOR, THIN, RoleCodes
from .rulebook import IGNORE, filled_in
from .stack import Patch


class Rasterizer:
    def __init__(self, drawn: EditorMap, cast: Cast) -> None:
        self._cast, self._surveyor = cast, Surveyor()
        self._placed = {(placed.piece, placed.layer): placed for placed in cast.placed}
        self._footprints: dict[tuple[object, ...], Footprint] = {}
        self._plain: dict[tuple[object, ...], int | None] = {}  # for all the chunks of a layer
        self.role_codes, self.wall_edges = RoleCodes(cast.rules), WallEdges()
        self.patches: list[Patch] = []
        self.doubts: dict[Doubt, list[Area]] = {}
        self.cell = min(self._pitches(drawn), key=abs, default=drawn.cell)
        self.frames = [self._frame_of(room) for room in drawn.rooms]
        for room, frame in zip(drawn.rooms, self.frames, strict=True):
            self._room, self._frame = room, frame
            for layer, content in self._contents(room):
                if isinstance(content, TileBlock):
                    self._add_block(content, layer)
                elif isinstance(content, Stamp):
                    self._add_stamp(content, layer)
                else:
                    self._add_object(content, layer)

    def _contents(self, room: Room) -> Iterator[tuple[Layer, Content]]:
        layers = (layer for layer in room.layers if not self._cast.rulebook.is_ignored(layer))
        return ((layer, content) for layer in layers for content in layer.contents)

    def _pitches(self, drawn: EditorMap) -> Iterator[complex]:
        """Those of the grids that hold something other than floor."""
        for layer, content in (pair for room in drawn.rooms for pair in self._contents(room)):
            if not isinstance(content, Sprite):
                sprites = content.sprites if isinstance(content, TileBlock) else [content.sprite]
                placed = (self._placed[sprite.piece, layer] for sprite in sprites if sprite)
                if any(self._cast.ruling(one).role not in ("floor", IGNORE) for one in placed):
                    yield content.pitch

    def _frame_of(self, room: Room) -> Box | None:
        if room.size is None:
            return None
        corner, size = divided(room.corner, self.cell), divided(room.size, self.cell)
        height, width = ceil(size.imag), ceil(size.real)
        check_size(height, width)
        return Box(
            *(centres(at, at + n) for at, n in ((corner.imag, height), (corner.real, width)))
        )

    def _number(self, sprite: Sprite, layer: Layer) -> int:
        """That of its role."""
        placed = self._placed[sprite.piece, layer]
        ruling = self._cast.ruling(placed)
        if ruling.role == IGNORE:
            return EMPTY
        try:
            number = self.role_codes.number(filled_in(ruling.role, sprite.piece))
        except InputError as error:
            raise InputError(f"{placed}: {error}") from None
        # A layer's entry speaks of the cell, however the tile on it is drawn.
        if ruling.basis == "layer" or "turned-tile" in self._cast.rules.allow:
            return number
        role = self.role_codes.roles[number]
        drawn = as_drawn(role, sprite.flips, sprite.degrees)
        return number if drawn == role else self.role_codes.number(str(drawn))

    def _add_block(self, block: TileBlock, layer: Layer) -> None:
        """Nearly all tiles cover just their own cell, and are painted at once."""
        corner = self._room.corner + block.corner
        phase = complex(corner.real % block.pitch.real, corner.imag % block.pitch.imag)
        numbers, others = np.zeros(len(block.sprites), np.uint16), []
        for index, sprite in enumerate(block.sprites):
            if not sprite:
                continue
            key = sprite.piece, sprite.flips, layer, phase
            if key not in self._plain:
                is_plain = self._is_plain(sprite, layer, phase, block.pitch)
                self._plain[key] = self._number(sprite, layer) if is_plain else None
            if (number := self._plain[key]) is None:
                others.append(index)
            else:
                numbers[index] = number
        height, width = block.indices.shape
        start, pitch = divided(corner, self.cell), divided(block.pitch, self.cell)
        box = Box(
            centres(start.imag, start.imag + height * pitch.imag),
            centres(start.real, start.real + width * pitch.real),
        )
        indices = block.indices
        if pitch != 1 + 1j:
            box = box.within(self._frame or box)[0]
            rows = _sampled(box.rows, start.imag, pitch.imag, height)
            indices = indices[np.ix_(rows, _sampled(box.columns, start.real, pitch.real, width))]
        self._add(Patch(box, numbers[indices]))
        for index in others:
            self._add_stamp(block.stamp(index), layer)

    def _is_plain(self, sprite: Sprite, layer: Layer, phase: complex, pitch: complex) -> bool:
        if (sprite.piece, layer) in self._cast.doubts:
            return False
        if pitch != self.cell:  # one tile may then be several cells, but only one key
            return self.role_codes.roles[self._number(sprite, layer)].kind in ("wall", "floor")
        area, thin, doubt, _ = self._tile_footprint(sprite, layer, phase, pitch)
        home = box_round(self._in_cells(rectangle(0, pitch), phase))
        return not thin and not doubt and isinstance(area, Box) and area == home

    def _add_stamp(self, stamp: Stamp, layer: Layer) -> None:
        number = self._number(stamp.sprite, layer)
        if number == EMPTY and (stamp.sprite.piece, layer) not in self._cast.doubts:
            return
        corners = stamp.corners + self._room.corner
        rows, down = np.divmod(corners.imag, self.cell.imag)
        columns, across = np.divmod(corners.real, self.cell.real)
        cells, phases = Cells(rows.astype(int), columns.astype(int)), across + down * 1j
        for phase in np.unique(phases).tolist():
            footprint = self._tile_footprint(stamp.sprite, layer, phase, stamp.pitch)
            self._add_footprint(
                footprint, number, stamp.sprite.piece, layer, cells.listed(phases == phase)
            )

    def _tile_footprint(
        self, sprite: Sprite, layer: Layer, phase: complex, pitch: complex
    ) -> Footprint:
        """Of a tile whose own cell begins `phase` pixels into the cell (0, 0)."""
        key = sprite.piece, sprite.flips, layer, phase
        if key not in self._footprints:
            home = self._in_cells(rectangle(0, pitch), phase)
            self._footprints[key] = self._footprint(sprite, layer, phase, home, None)
        return self._footprints[key]

    def _footprint(
        self, sprite: Sprite, layer: Layer, shift: complex, home: Outline | None, window: Box | None
    ) -> Footprint:
        placed = self._placed[sprite.piece, layer]
        role = self.role_codes.roles[self._number(sprite, layer)]
        picture, *shapes = (self._in_cells(one, shift) for one in (sprite.picture, *sprite.shapes))
        figure = Figure(picture, tuple(shapes), home)
        try:
            return self._surveyor.footprint(placed, self._cast.ruling(placed), role, figure, window)
        except InputError as error:
            raise InputError(f"{placed}: {error}") from None

    def _add_object(self, sprite: Sprite, layer: Layer) -> None:
        number = self._number(sprite, layer)
        # Floor covers nothing up. It only gives an infinite map its size, if it has an area.
        picture, is_doubtful = sprite.picture, (sprite.piece, layer) in self._cast.doubts
        has_area = picture.form == "area" and picture.is_upright_rectangle() and picture.size()
        if number == FLOOR and not is_doubtful and (self._frame or not has_area):
            return
        footprint = self._footprint(sprite, layer, self._room.corner, None, self._frame)
        _require_on_map(
            self._placed[sprite.piece, layer], self.role_codes.roles[number], footprint, self._frame
        )
        for outline in footprint.walls:
            self.wall_edges.add(outline, self._frame or box_round(outline))
        self._add_footprint(footprint, EMPTY if number == FLOOR else number, sprite.piece, layer)

    def _add_footprint(
        self, footprint: Footprint, number: int, piece: Piece, layer: Layer, at: Cells | None = None
    ) -> None:
        """`at` are the cells from which a tile's footprint is repeated."""
        about_piece = self._cast.doubts.get((piece, layer))
        for area, role in ((footprint.area, number), (footprint.thin, THIN)):
            if area is None:
                continue
            patch = Patch(area, role)
            if at is not None:
                self._surveyor.spend(area.size * at.size)
                patch = Patch(
                    area.listed().repeated(at), role, np.arange(at.size).repeat(area.size)
                )
            area = self._add(patch)
            is_its_own = footprint.thin is None or role == THIN
            for doubt in filter(None, (about_piece, footprint.doubt if is_its_own else None)):
                self.doubts.setdefault(doubt, []).append(area)

    def _add(self, patch: Patch) -> Area:
        patch = patch.within(self._frame) if self._frame else patch
        if patch.area.size:
            self.patches.append(patch)
        return patch.area

    def _in_cells(self, outline: Outline, shift: complex) -> Outline:
        def moved(point: complex) -> complex:
            found = divided(point + shift, self.cell)
            return complex(round(found.real, 6), round(found.imag, 6))

        return outline.mapped(moved)


def _sampled(cells: range, start: float, pitch: float, count: int) -> NDArray[np.int64]:
    """Which of a layer's own cells holds the centre of each of these."""
    found = (np.arange(cells.start, cells.stop) + 0.5 - start) // pitch
    return found.astype(np.int64).clip(0, count - 1)


def _require_on_map(placed: Placed, role: Role, footprint: Footprint, frame: Box | None) -> None:
    is_off = frame and footprint.area and not footprint.area.within(frame)[0].size
    if is_off and role.kind not in ("wall", "floor"):
        raise InputError(f"{placed}, is {quoted(str(role))} and off the map. Move it in")
