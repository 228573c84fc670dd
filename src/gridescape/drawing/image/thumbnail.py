"""A small map of a level, which keeps what decides it however large the level is."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from math import ceil
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ...model.errors import LimitError
from ...model.grid import Position
from .. import style
from ..looks import CRASH, START, Look
from ..scenes import Scene
from ..shades import Shades
from .glyphs import glyph
from .projection import Crowd, flat

Item = TypeVar("Item")

DENSITY = 2  # pixels of the image to one of the page, so that it is sharp on a phone
_WIDTH, _HEIGHT = 448, 256  # the most that the map takes
_GLYPH = 30  # the size of a landmark, and of the largest cell
_LEGIBLE = 22  # in cells of this size, no thing needs to be drawn larger
_SMALLEST_IN_CELL = 12  # in smaller cells, a thing is only a dot of its colour
_MOST_ALIKE, _MOST_LANDMARKS = 5, 16  # more would hide the map
_SIDESTEPS = sorted((complex(x, y) / 2 for x in range(-6, 7) for y in range(-6, 7)), key=abs)
_PART_WALL = style.blend(style.FLOOR, style.WALL, 0.7)
_FAINT = style.blend(style.FLOOR, style.MUTED, 0.3)


def thumbnail(scene: Scene) -> Image.Image:
    return _Thumbnail(scene).paint()


class _Thumbnail:
    """The map is drawn in square blocks of `span` cells a side, each `block` pixels wide.

    A block shows whatever is in any of its cells, since an average would lose a thin wall.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene, (height, width) = scene, scene.level.shape
        self.span = ceil(DENSITY * max(width / _WIDTH, height / _HEIGHT))
        down, across = ceil(height / self.span), ceil(width / self.span)
        self.block = min(_WIDTH // across, _HEIGHT // down, _GLYPH) // DENSITY * DENSITY
        self.size = self.block if self.block >= _LEGIBLE else _GLYPH  # of a landmark
        self.margin = ceil((self.size - self.block) / 2 / DENSITY) * DENSITY  # for what sticks out
        self.map_size = across * self.block, down * self.block
        size = self.map_size[0] + 2 * self.margin, self.map_size[1] + 2 * self.margin
        self.image = Image.new("RGBA", size)
        first, looks = scene.set_up.first, scene.set_up.looks
        places = {
            looks[number]: np.argwhere(self._pooled(first == number))
            for number in np.flatnonzero(np.bincount(first.ravel())).tolist()
            if not looks[number].is_bare
        }
        self.is_start_bare = looks[first[scene.level.start]].is_bare
        self.places = dict(sorted(places.items(), key=lambda p: (p[0].kind != "exit", len(p[1]))))

    def paint(self) -> Image.Image:
        ground = Image.fromarray(self._ground()).resize(self.map_size, Image.Resampling.NEAREST)
        self.image.paste(ground, (self.margin, self.margin))
        self._paint_looks(under_route=True)
        with suppress(LimitError):  # the row then says why there is no replay
            self._paint_route()
        self._paint_looks(under_route=False)
        start = self._point_of(self.scene.level.start)
        for look, point in self._landmarks(start) if self.size > self.block else ():
            if look.design.needs_halo:
                corners = point + self.size * np.array([-0.5 - 0.5j, 0.5 + 0.5j])
                ImageDraw.Draw(self.image).ellipse(flat(corners), style.PAPER, style.MUTED)
            self._stamp(look, point, self.size)
        is_covering = self.size == self.block and not self.is_start_bare
        self._stamp(START, start, self.size * 2 // 3 if is_covering else self.size)
        if self.scene.crash:
            beside = self._point_of(self.scene.crash) + self.size * (0.2 + 0.2j)
            self._stamp(CRASH, beside, self.size * 3 // 5)
        return self.image.quantize(64, Image.Quantize.FASTOCTREE)

    def _paint_looks(self, under_route: bool) -> None:
        for look, blocks in self.places.items() if self.block >= _SMALLEST_IN_CELL else ():
            for point in self._points(blocks).tolist() if look.is_flat == under_route else ():
                self._stamp(look, point, self.block)

    def _pooled(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The highest value in each block."""
        if self.span == 1:
            return cells
        tops, lefts = (range(0, length, self.span) for length in cells.shape)
        rows = np.array([cells[top : top + self.span].max(axis=0) for top in tops])
        return np.maximum.reduceat(rows, lefts, axis=1)

    def _ground(self) -> NDArray[np.uint8]:
        shades, is_wall = Shades(self.scene, whole_story=False), self.scene.where("wall")
        colours = np.array(shades.palette, np.float64)[self._pooled(shades.indices)]
        cover = shades.cost_cover[self._pooled(self.scene.layout.cost_array())] / 255
        colours += (style.COSTLY - colours) * cover[..., None]
        colours[self._pooled(is_wall)] = _PART_WALL
        colours[~self._pooled(~is_wall)] = style.WALL
        for look, blocks in reversed(self.places.items()):
            if self.block < _SMALLEST_IN_CELL:
                colours[tuple(blocks.T)] = look.dot or _FAINT
        return np.asarray(colours.round(), np.uint8)

    def _paint_route(self) -> None:
        """It shows the gaps that are too narrow to draw. A wall shows through it."""
        if not self.scene.moves or not (timeline := self.scene.timeline):
            return
        enters = self._points(timeline.enters[: timeline.made + 1] // self.span) - (0.5 + 0.5j)
        ends = self._points(timeline.ends[: timeline.made + 1] // self.span) - (0.5 + 0.5j)
        layer, first = Image.new("RGBA", self.image.size), 0
        for last in [
            *np.flatnonzero(enters != ends).tolist(),
            timeline.made,
        ]:  # it breaks at portals
            points = flat(np.append(ends[first:last], enters[last]))
            ImageDraw.Draw(layer).line(points, (*style.ROUTE, 120), DENSITY)
            first = last
        self.image.alpha_composite(layer)

    def _landmarks(self, start: complex) -> Iterator[tuple[Look, complex]]:
        """The things to draw larger than their cells. The first of each steps aside if it must."""
        crowd, gap = Crowd(), self.size * 0.7
        crowd.admits(start, gap, gap)
        kinds: dict[str, list[Look]] = {}
        for look in (look for look in self.places if not look.is_flat):
            kinds.setdefault((look.bears or look).kind, []).append(look)
        samples = {look: self._samples(look) for look in _in_turn(kinds.values())}
        for look, points in islice(samples.items(), _MOST_LANDMARKS):
            choices = points + [points[0] + (gap + 1) * step for step in _SIDESTEPS]
            free = (point for point in choices if self._holds(point))
            if point := next((point for point in free if crowd.admits(point, gap, gap)), None):
                yield look, point
        spares = _in_turn([(look, point) for point in samples[look]] for look in samples)
        fitting = (spare for spare in spares if crowd.admits(spare[1], self.size, self.size))
        yield from islice(fitting, max(_MOST_LANDMARKS - len(samples), 0))

    def _samples(self, look: Look) -> list[complex]:
        blocks = self.places[look]
        chosen = np.linspace(0, len(blocks) - 1, min(len(blocks), _MOST_ALIKE), dtype=int)
        return list(self._points(blocks[chosen]))

    def _holds(self, point: complex) -> bool:
        (width, height), reach = self.image.size, self.size / 2
        return reach <= point.real <= width - reach and reach <= point.imag <= height - reach

    def _points(self, blocks: NDArray[Any]) -> NDArray[np.complex128]:
        pixels: NDArray[np.float64] = (blocks + 0.5) * self.block + self.margin
        return pixels[:, 1] + 1j * pixels[:, 0]

    def _point_of(self, position: Position) -> complex:
        return complex(self._points(np.array([position]) // self.span)[0])

    def _stamp(self, look: Look, point: complex, size: int) -> None:
        corner = point - size * (0.5 + 0.5j)
        self.image.alpha_composite(glyph(look, size), (round(corner.real), round(corner.imag)))


def _in_turn(lists: Iterable[list[Item]]) -> Iterator[Item]:
    return (item for turn in zip_longest(*lists) for item in turn if item is not None)
