"""Paints the map of a scene."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from ..engine.hazards import NEVER
from ..model.grid import Position
from . import style
from .glyphs import CRASH, PLAYER, RING, START, font, glyph
from .scene import Scene, Thing
from .shading import Shading

Point = tuple[float, float]

SMALLEST_GLYPH = 18  # pixels
MOST_ENLARGED = 300  # things; more of them would hide a large map
ROOMY = 8  # pixels a cell needs for lanes and arrows


class Board:
    def __init__(self, scene: Scene, most_pixels: int) -> None:
        self.scene = scene
        height, width = scene.level.shape
        fit = min(most_pixels / width, most_pixels / height, 56)
        if fit < 2:
            fit *= 1.5
        self.cell = int(fit) if fit >= 1 else fit
        self.size = (max(1, round(width * self.cell)), max(1, round(height * self.cell)))
        self.shading = Shading(scene, thin_walls=self.cell < 4)
        self.margin = SMALLEST_GLYPH if self.cell < SMALLEST_GLYPH else int(self.cell) // 4 + 2
        self.glyph_size = int(self.cell if is_crowded(scene) else max(self.cell, SMALLEST_GLYPH))
        self.placed = scene.placed() if self.glyph_size >= 4 else []
        self.lanes = lanes(scene.path) if self.cell >= ROOMY else []

    def paint(self, tick: int | None) -> Image.Image:
        """The map at a tick or, with none, the whole story."""
        scene = self.scene
        size = (self.size[0] + 2 * self.margin, self.size[1] + 2 * self.margin)
        image = Image.new("RGBA", size, style.PAPER)
        image.paste(self._cells(tick), (self.margin, self.margin))
        shown = len(scene.moves) if tick is None else min(tick, len(scene.moves))
        ended = tick is None or tick >= scene.last_tick
        if self.cell >= ROOMY:
            self._rule(image)
            self._lanes(image, shown, ended)
        else:
            self._thread(image, shown, ended)
        if tick is None and self.cell >= 30 and not scene.region:
            self._numbers(image)
        big = int(max(self.cell, SMALLEST_GLYPH))
        if self.glyph_size > 4 * self.cell:
            self._clearings(image)
        for row, column, code in self.placed:
            used = tick is not None and scene.used_at.get((row, column), NEVER) <= tick
            self._stamp(image, scene.things[code], (row, column), self.glyph_size, used)
        if scene.departures is None:
            self._stamp(image, START, scene.level.start, big)
        if tick is not None:
            self._stamp(image, PLAYER, scene.path[shown], big)
        if ended:
            for position in scene.rings[:MOST_ENLARGED]:
                self._stamp(image, RING, position, big * 3 // 2)
            if scene.crash and scene.codes[scene.crash] in scene.things and self.cell >= 30:
                corner = (scene.crash[0] - 0.3, scene.crash[1] + 0.3)  # so as not to hide the cause
                self._stamp(image, CRASH, corner, big * 2 // 3)
            elif scene.crash:
                self._stamp(image, CRASH, scene.crash, big)
        return image.convert("RGB")

    def _cells(self, tick: int | None) -> Image.Image:
        indices, palette = self.shading.indices(tick), list(self.shading.palette)
        if not self.placed:
            indices = indices.copy()
            for code, thing in self.scene.things.items():
                if thing.kind != "one-way":
                    palette += [thing.colour] * (thing.colour not in palette)
                    indices[self.scene.codes == code] = palette.index(thing.colour)
        image = Image.fromarray(indices)
        image.putpalette([channel for colour in palette for channel in colour])
        resampling = Image.Resampling.NEAREST if self.cell >= 1 else Image.Resampling.BOX
        return image.convert("RGB").resize(self.size, resampling)

    def _clearings(self, image: Image.Image) -> None:
        """Without these, things are lost in the fine lines of a large map."""
        radius = self.glyph_size * 0.8
        for row, column, _ in self.placed:
            x, y = self._pixel((column, row))
            box = [x - radius, y - radius, x + radius, y + radius]
            ImageDraw.Draw(image).ellipse(box, style.PAPER)

    def _rule(self, image: Image.Image) -> None:
        layer = Image.new("RGBA", image.size)
        draw = ImageDraw.Draw(layer)
        near, (right, bottom) = self.margin, (side + self.margin for side in self.size)
        for x in range(near, right, int(self.cell)):
            draw.line([x, near, x, bottom], (*style.INK, 22))
        for y in range(near, bottom, int(self.cell)):
            draw.line([near, y, right, y], (*style.INK, 22))
        draw.rectangle([near - 1, near - 1, right, bottom], outline=style.WALL)
        image.alpha_composite(layer)

    def _numbers(self, image: Image.Image) -> None:
        scene, draw = self.scene, ImageDraw.Draw(image)
        values = scene.threats.arrival if scene.departures is None else scene.departures
        plain = scene.where("floor") if scene.departures is None else ~scene.where("wall", "exit")
        for position in scene.path if scene.departures is None else ():
            plain[position] = False
        for row, column in np.argwhere(plain & (np.abs(values) < 10_000)).tolist():
            colour = self.shading.palette[self.shading.after[row, column]]
            ink = style.blend(colour, style.ink_on(colour), 0.75)
            x, y = self._pixel((column - 0.43, row - 0.48))
            draw.text((x, y), str(int(values[row, column])), ink, font(int(self.cell) // 5 + 3))

    def _thread(self, image: Image.Image, shown: int, ended: bool) -> None:
        """The route as a plain line, where cells are too small for more."""
        draw = ImageDraw.Draw(image)
        plan = self.scene.planned_path[: None if ended else 1]
        for path, colour in ((plan, style.INK), (self.scene.path[: shown + 1], style.ROUTE)):
            points = (np.array(path)[:, ::-1] + 0.5) * self.cell + self.margin
            width = max(int(self.cell * 0.7), 1 if len(path) > 20_000 else 3)
            draw.line(points.ravel().tolist(), colour, width)
        path = self.scene.path
        for tick in range(len(path) // 16 + 1, shown, len(path) // 8 + 8):
            ahead = path[min(tick + int(6 / self.cell) + 1, shown)]
            tail, tip = (self._pixel((column, row)) for row, column in (path[tick], ahead))
            draw.polygon(_arrow(tail, tip, 8), style.ROUTE, style.PAPER)

    def _lanes(self, image: Image.Image, shown: int, ended: bool) -> None:
        """Drawn at twice the size, as Pillow's lines have jagged edges."""
        layer = Image.new("RGBA", (2 * image.width, 2 * image.height))
        draw = ImageDraw.Draw(layer)
        width = max(4, round(self.cell * 0.2))

        def doubled(point: Point) -> Point:
            x, y = self._pixel(point)
            return 2 * x, 2 * y

        plan = self.scene.planned_path[: None if ended else 1]
        for (row, column), (next_row, next_column) in pairwise(plan):
            for share in (1 / 3, 2 / 3, 1):
                x, y = doubled(
                    (column + (next_column - column) * share, row + (next_row - row) * share)
                )
                draw.ellipse(
                    [x - width * 0.6, y - width * 0.6, x + width * 0.6, y + width * 0.6],
                    style.ROUTE,
                )
        ticks = [[doubled(point) for point in points] for points in self.lanes[: shown + 1]]
        line = [point for points in ticks for point in points]
        for colour, thickness in ((style.PAPER, width + max(2, width // 2)), (style.ROUTE, width)):
            draw.line(line, colour, thickness, joint="curve")
        every = max(2, round(70 / self.cell))
        for before, after in list(pairwise(ticks))[::every]:
            draw.polygon(_arrow(before[-1], after[0], width * 1.55), style.ROUTE)
        image.alpha_composite(layer.reduce(2))

    def _pixel(self, point: Point) -> Point:
        return (point[0] + 0.5) * self.cell + self.margin, (
            point[1] + 0.5
        ) * self.cell + self.margin

    def _stamp(
        self, image: Image.Image, thing: Thing, position: Point, size: int, faded: bool = False
    ) -> None:
        x, y = self._pixel((position[1], position[0]))
        image.alpha_composite(glyph(thing, size, faded), (round(x - size / 2), round(y - size / 2)))


def is_crowded(scene: Scene) -> bool:
    return sum(scene.layout.counts().values()) > MOST_ENLARGED


def lanes(path: Sequence[Position]) -> list[list[Point]]:
    """The (x, y) points that the route's line passes at each tick, in cells.

    A stretch that is walked both ways keeps to the right, so there and back are separate lines.
    """
    steps = list(pairwise(path))
    walked = set(steps)
    shifts = [
        (0.17 * (a[0] - b[0]), 0.17 * (b[1] - a[1])) if (b, a) in walked else (0.0, 0.0)
        for a, b in steps
    ]
    shifts = [*shifts[:1], *shifts, *shifts[-1:]] or [(0, 0)] * 2
    points = []
    for tick, (row, column) in enumerate(path):
        before, after = shifts[tick], shifts[tick + 1]
        ends = path[max(tick - 1, 0)], path[min(tick + 1, len(path) - 1)]
        if ends[0][0] != ends[1][0] and ends[0][1] != ends[1][1] and 0 < tick < len(path) - 1:
            before = after = (before[0] + after[0], before[1] + after[1])
        points.append([(column + x, row + y) for x, y in dict.fromkeys((before, after))])
    return points


def _arrow(tail: Point, tip: Point, size: float) -> list[Point]:
    """An arrowhead halfway from one point to the next."""
    middle = (complex(*tail) + complex(*tip)) / 2
    forward = complex(*tip) - complex(*tail)
    forward *= size / (abs(forward) or 1)
    corners = (middle + forward * turn for turn in (1.1, -0.7 + 0.9j, -0.7 - 0.9j))
    return [(corner.real, corner.imag) for corner in corners]
