"""Paints the map of a scene."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..engine.rules.hazards import NEVER
from ..model.grid import Position
from . import style
from .canvas import Canvas, Crowd
from .glyphs import ROOMY, SMALLEST_GLYPH, SMALLEST_IN_CELL, glyph
from .numbering import WITH_TICKS, numbering_of
from .route_line import RouteLine
from .run import NOT_USED
from .scenes import Scene
from .shading import Shading
from .things import BROKEN, CRASH, PLAYER, RING, START, Thing

MOST_RINGS = 300
_BROKEN = 1  # the index of that look


class _Look(NamedTuple):
    thing: Thing
    is_faded: bool = False


class Board:
    """A still board tells the whole story. An animated one shows how things stand at a step."""

    def __init__(self, scene: Scene, most_pixels: int, is_animated: bool) -> None:
        self.scene, self.is_animated = scene, is_animated
        self.canvas = canvas = Canvas(scene.level.shape, most_pixels)
        self.cell = canvas.cell
        self.shading = Shading(scene, whole_story=not is_animated, thin_walls=self.cell < 4)
        self.line = scene.run and RouteLine(scene.run, canvas)
        self._big = int(max(self.cell, SMALLEST_GLYPH))
        self._ground = self._paint_ground()
        self._numbering = numbering_of(canvas, self.shading, with_ticks=not is_animated)
        # A cell's look is an index into these. The second run of things is as used, or as waiting.
        things = list(scene.things.values())
        self._looks: list[_Look | None] = [None, _Look(BROKEN)]
        self._looks += [_Look(thing) for thing in things]
        self._looks += [
            _Look(thing.as_mark("waiting")) if thing.kind == "hazard" else _Look(thing, True)
            for thing in things
        ]
        by_code = np.zeros(256, np.uint16)
        by_code[list(scene.things)] = 2 + np.arange(len(things))
        self._fresh = by_code[scene.codes]
        self._used = np.nonzero(scene.used_at != NOT_USED)
        self._landmarks = self._choose_landmarks()

    def paint(self, step: int = NOT_USED - 1) -> Image.Image:
        scene, run, canvas = self.scene, self.scene.run, self.canvas
        has_ended = not run or step >= run.last
        tick = int(run.ticks[step]) if run and self.is_animated else None
        looks = self._looks_at(step, tick)
        cells = self._ground.copy()
        self._paint_hazards(cells, tick)
        if self.cell >= SMALLEST_IN_CELL and (looks == _BROKEN).any():
            cells.alpha_composite(
                canvas.mosaic([None, glyph(BROKEN, int(self.cell))], looks == _BROKEN)
            )
        image = Image.new("RGBA", canvas.size, style.PAPER)
        image.paste(cells, canvas.corner)
        image.alpha_composite(self._numbering)
        if self.line:
            self.line.paint(image, step, with_plan=has_ended)
        if tick is not None and self.cell < ROOMY:  # or the line would hide them
            self._paint_hazards(cells := image.crop(canvas.map_box), tick)
            image.paste(cells, canvas.corner)
        self._paint_things(image, looks)
        if run:
            self._stamp(
                image, START, run.position(0), self._big, faded=bool(looks[run.position(0)])
            )
        for position in scene.rings[:MOST_RINGS] if has_ended else ():
            self._stamp(image, RING, position, self._big * 3 // 2)
        if run and self.is_animated:
            self._stamp(image, PLAYER, run.position(step), self._big)
        if self.line:
            self.line.label_ticks(image, step)
        if scene.crash:
            at, size = (float(scene.crash[0]), float(scene.crash[1])), self._big
            if self.cell >= WITH_TICKS and (looks[scene.crash] or self.is_animated):
                at, size = (at[0] + 0.28, at[1] + 0.28), size * 2 // 3  # not to hide the cause
            self._stamp(image, CRASH, at, size, faded=not has_ended)
        return image.convert("RGB")

    def _paint_ground(self) -> Image.Image:
        indexed = Image.fromarray(self.shading.indices)
        indexed.putpalette([channel for colour in self.shading.palette for channel in colour])
        image = self.canvas.stretched(indexed.convert("RGB")).convert("RGBA")
        if self.shading.cost_cover.any():
            cover = self.shading.cost_cover[self.scene.layout.cost_array()]
            self._cover(image, style.COSTLY, cover * ~self.scene.where("wall"))
        return image

    def _cover(self, image: Image.Image, colour: style.Colour, cover: NDArray[np.uint8]) -> None:
        image.paste(colour, None, self.canvas.stretched(Image.fromarray(cover)))

    def _paint_hazards(self, cells: Image.Image, tick: int | None) -> None:
        """At a tick each lies over all that it has taken. A still shows only which comes first."""
        scene = self.scene
        if tick is not None:
            extents = [(spread.thing, spread.arrival <= tick) for spread in scene.spreads]
            for thing, taken in extents:
                self._cover(cells, thing.colour, taken * np.uint8(255 * style.HAZARD_COVER))
        elif self.shading.grades_hazards and self.cell >= ROOMY:
            arrival, cause, causes = scene.threats
            ever = (arrival != NEVER) & ~scene.where("wall")
            extents = [(thing, ever & (cause == number)) for number, thing in enumerate(causes)]
        else:
            return
        for thing, taken in extents if self.cell >= ROOMY else ():
            texture = glyph(thing.as_mark("texture"), int(self.cell), faded=tick is None)
            cells.alpha_composite(self.canvas.mosaic([None, texture], taken))

    def _looks_at(self, step: int, tick: int | None) -> NDArray[np.uint16]:
        scene, looks, later = self.scene, self._fresh.copy(), len(self.scene.things)
        cells = tuple(axis[scene.used_at[self._used] <= step] for axis in self._used)
        if tick is None:  # a still shows the things as they are at the start
            looks[cells] = np.where(looks[cells], looks[cells], _BROKEN)
            return looks
        looks[cells] = np.where(looks[cells], looks[cells] + later, _BROKEN)
        for code, thing in scene.things.items():
            if thing.kind == "hazard" and scene.level.rules.hazards[thing.name].delay > tick:
                looks[scene.codes == code] += later
        return looks

    def _choose_landmarks(self) -> list[Position]:
        """The things that are drawn larger than their cells. None then overlaps another."""
        if self.cell >= SMALLEST_GLYPH:
            return []
        crowd, size = Crowd(), SMALLEST_GLYPH
        broken = np.argwhere((self.scene.used_at != NOT_USED) & self.scene.where("wall"))
        cells = [*self.scene.landmarks, *map(tuple, broken[:MOST_RINGS].tolist())]
        return [cell for cell in cells if crowd.admits(self.canvas.point(cell), size, size)]

    def _paint_things(self, image: Image.Image, looks: NDArray[np.uint16]) -> None:
        canvas, size = self.canvas, int(self.cell)
        if size >= SMALLEST_IN_CELL:
            self._paint_joins(image, looks)
            tiles = [
                None,
                None,
                *(look and glyph(look.thing, size, look.is_faded) for look in self._looks[2:]),
            ]
            image.alpha_composite(canvas.mosaic(tiles, looks), canvas.corner)
        elif looks.any():
            dots = np.array([_dot(look) for look in self._looks], np.uint8)
            image.alpha_composite(canvas.stretched(Image.fromarray(dots[looks])), canvas.corner)
        for position in self._landmarks:
            if (look := self._looks[looks[position]]) and not look.is_faded:
                x, y = canvas.point(position).real, canvas.point(position).imag
                ImageDraw.Draw(image).ellipse([x - 11, y - 11, x + 11, y + 11], style.PAPER)
                self._stamp(image, look.thing, position, SMALLEST_GLYPH)

    def _paint_joins(self, image: Image.Image, looks: NDArray[np.uint16]) -> None:
        joins = self.scene.joins
        for number in np.unique(looks[joins > 0]).tolist():
            if look := self._looks[number]:
                marks = (look.thing.as_mark("join", str(sides)) for sides in range(1, 16))
                tiles = [None, *(glyph(mark, int(self.cell), look.is_faded) for mark in marks)]
                layer = self.canvas.mosaic(tiles, joins * (looks == number))
                image.alpha_composite(layer, self.canvas.corner)

    def _stamp(
        self,
        image: Image.Image,
        thing: Thing,
        position: tuple[float, float],
        size: int,
        faded: bool = False,
    ) -> None:
        corner = self.canvas.point(position) - size * (0.5 + 0.5j)
        image.alpha_composite(glyph(thing, size, faded), (round(corner.real), round(corner.imag)))


def _dot(look: _Look | None) -> tuple[int, int, int, int]:
    if look is None or look.thing.kind == "one-way":
        return 0, 0, 0, 0
    return (*look.thing.colour, 70 if look.is_faded else 255)
