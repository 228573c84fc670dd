"""The colour of each cell of a scene, and the scales that explain it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.hazards import NEVER
from ..model.errors import printable
from . import style
from .scene import Scene
from .style import Colour

_STEPS = 16


class Scale(NamedTuple):
    """A run of colours from `low` to `high`, or one colour with neither."""

    label: str
    colours: list[Colour]
    low: str = ""
    high: str = ""


class Shading:
    """A cell has colour `palette[before]` until it is taken, and `palette[after]` from then on."""

    def __init__(self, scene: Scene, thin_walls: bool = False) -> None:
        self.scene = scene
        self.palette = [style.FLOOR, style.THIN_WALL if thin_walls else style.WALL]
        self.scales: list[Scale] = []
        self._runs: dict[tuple[Colour, ...], int] = {}
        self._floor = ~scene.where("wall")
        self.after: NDArray[np.uint8] = (~self._floor).astype(np.uint8)
        self.before = self.after.copy()
        if scene.departures is not None:
            self._shade_departures(scene.departures)
        elif scene.in_region is not None:
            self._fill("can be reached", scene.in_region, style.REGION)
            self.before = self.after.copy()
        else:
            self._shade_hazards()

    def indices(self, tick: int | None) -> NDArray[np.uint8]:
        """At a tick or, with none, once everything has happened."""
        if tick is None:
            return self.after
        return np.where(self.scene.threats.arrival <= tick, self.after, self.before)

    def _shade_hazards(self) -> None:
        arrival, cause, causes = self.scene.threats
        for number, thing in enumerate(causes):
            taken = (cause == number) & (arrival != NEVER)
            label = f"{printable(thing.name)} at tick"
            self._grade(
                label, taken, arrival, thing.colour, style.blend(thing.colour, style.PAPER, 0.8)
            )

    def _shade_departures(self, ticks: NDArray[np.float64]) -> None:
        finite = np.isfinite(ticks)
        pale_blue, pale_orange = (
            style.blend(c, style.PAPER, 0.85) for c in (style.BLUE, style.ORANGE)
        )
        self._grade("too late", finite & (ticks < 0), ticks, (176, 70, 8), pale_orange)
        self._grade("leave by tick", finite & (ticks >= 0), ticks, pale_blue, (12, 76, 140))
        self._fill("any time", ticks == np.inf, style.REGION)
        self._fill("no way out", (ticks == -np.inf) & ~self.scene.where("door"), style.HOPELESS)

    def _fill(self, label: str, where: NDArray[np.bool_], colour: Colour) -> None:
        where = where & self._floor
        if where.any():
            self.after[where] = self._first_index([colour])
            self.scales.append(Scale(label, [colour]))

    def _grade(
        self,
        label: str,
        where: NDArray[np.bool_],
        values: NDArray[Any],
        first: Colour,
        last: Colour,
    ) -> None:
        where = where & self._floor
        if not where.any():
            return
        chosen = values[where].astype(np.float64)
        low, high = chosen.min(), chosen.max()
        colours = [style.blend(first, last, step / (_STEPS - 1)) for step in range(_STEPS)]
        steps = np.rint((chosen - low) * ((_STEPS - 1) / max(high - low, 1)))
        self.after[where] = self._first_index(colours) + steps.astype(np.uint8)
        if low == high:
            self.scales.append(Scale(f"{label} {tick_text(low)}", colours[:1]))
        else:
            self.scales.append(Scale(label, colours, tick_text(low), tick_text(high)))

    def _first_index(self, colours: list[Colour]) -> int:
        if tuple(colours) not in self._runs:
            self._runs[tuple(colours)] = len(self.palette)
            self.palette += colours
        return self._runs[tuple(colours)]


def tick_text(tick: float) -> str:
    return (
        f"{tick:,.0f}+" if tick == NEVER - 1 else f"{tick:,.0f}" if tick < 1e12 else f"{tick:.2e}"
    )
