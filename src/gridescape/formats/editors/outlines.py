"""Shapes in the plane. A point is x + yj, and y grows downwards."""

from cmath import rect
from collections.abc import Callable
from math import pi
from typing import Literal, NamedTuple

Form = Literal["area", "polyline", "text"]

_POINTS_A_QUARTER = 8


class Outline(NamedTuple):
    points: tuple[complex, ...]
    form: Form = "area"

    def mapped(self, move: Callable[[complex], complex]) -> "Outline":
        return Outline(tuple(map(move, self.points)), self.form)

    def bounds(self) -> tuple[complex, complex]:
        """Its top left and its bottom right."""
        xs, ys = [point.real for point in self.points], [point.imag for point in self.points]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def size(self) -> complex:
        first, last = self.bounds()
        return last - first

    def edges(self) -> list[tuple[complex, complex]]:
        ends = self.points[1:] + self.points[: self.form != "polyline"]
        return list(zip(self.points, ends, strict=False))

    def is_upright_rectangle(self) -> bool:
        return len(self.points) == 4 and all(
            one.real == other.real or one.imag == other.imag for one, other in self.edges()
        )

    def thickness(self) -> float:
        """Its area over its length, which for a rectangle is its shorter side."""
        size = self.size()
        if self.form == "polyline" or not size:
            return 0
        area = abs(sum((one.conjugate() * other).imag for one, other in self.edges())) / 2
        return area / max(size.real, size.imag)


def scaled(point: complex, factors: complex) -> complex:
    return complex(point.real * factors.real, point.imag * factors.imag)


def divided(point: complex, unit: complex) -> complex:
    return complex(point.real / unit.real, point.imag / unit.imag)


def rectangle(corner: complex, size: complex) -> Outline:
    return Outline((corner, corner + size.real, corner + size, corner + size.imag * 1j))


def rounded(size: complex, radii: complex) -> Outline:
    """A rectangle with round corners, such as an ellipse or a capsule."""
    points = []
    for quarter, side in enumerate((1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)):
        centre = size / 2 + scaled(size / 2 - radii, side)
        for step in range(_POINTS_A_QUARTER + 1):
            points.append(
                centre + scaled(rect(1, (quarter + step / _POINTS_A_QUARTER) * pi / 2), radii)
            )
    return Outline(tuple(points))
