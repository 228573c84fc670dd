"""Sets of cells, and which cells an outline covers. Lengths are in cells."""

from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .outlines import Outline

Indices = NDArray[np.int64]


class Box(NamedTuple):
    rows: range
    columns: range

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def bounds(self) -> "Box":
        return self

    def within(self, frame: "Box") -> tuple["Box", Any]:
        """The part in the frame, and the index that picks it from a value for each cell."""
        spans, picks = [], []
        for span, limit in zip(self, frame, strict=True):
            start = max(span.start, limit.start)
            spans.append(range(start, max(start, min(span.stop, limit.stop))))
            picks.append(slice(start - span.start, spans[-1].stop - span.start))
        return Box(*spans), tuple(picks)

    def index_in(self, frame: "Box") -> tuple[slice, slice]:
        top, left = self.rows.start - frame.rows.start, self.columns.start - frame.columns.start
        return slice(top, top + len(self.rows)), slice(left, left + len(self.columns))

    def listed(self, chosen: NDArray[np.bool_] | None = None) -> "Cells":
        if chosen is None:
            chosen = np.ones((len(self.rows), len(self.columns)), np.bool_)
        rows, columns = chosen.nonzero()
        return Cells(rows + self.rows.start, columns + self.columns.start)


class Cells(NamedTuple):
    """Any cells, with the same methods as a Box."""

    rows: Indices
    columns: Indices

    @property
    def size(self) -> int:
        return len(self.rows)

    def bounds(self) -> Box:
        return Box(*(range(int(axis.min()), int(axis.max()) + 1) for axis in self))

    def within(self, frame: Box) -> tuple["Cells", Any]:
        rows, columns = frame
        is_inside = (self.rows >= rows.start) & (self.rows < rows.stop)
        is_inside &= (self.columns >= columns.start) & (self.columns < columns.stop)
        return self.listed(is_inside), is_inside

    def index_in(self, frame: Box) -> tuple[Indices, Indices]:
        return self.rows - frame.rows.start, self.columns - frame.columns.start

    def listed(self, chosen: NDArray[np.bool_] | None = None) -> "Cells":
        return self if chosen is None else Cells(self.rows[chosen], self.columns[chosen])

    def repeated(self, shifts: "Cells") -> "Cells":
        """All of them for the first shift, then for the next, and so on."""
        return Cells(
            *(np.add.outer(by, axis).ravel() for by, axis in zip(shifts, self, strict=True))
        )


Area = Box | Cells


class Runs(NamedTuple):
    """Where an outline lies on the lines through the centres of the rows."""

    rows: Indices
    starts: NDArray[np.float64]
    stops: NDArray[np.float64]


def together(areas: list[Area]) -> Cells:
    listed = [area.listed() for area in areas]
    return Cells(*map(np.concatenate, zip(*listed, strict=True)))


def hull(boxes: list[Box]) -> Box:
    sides = zip(*boxes, strict=True)
    return Box(*(range(min(s.start for s in side), max(s.stop for s in side)) for side in sides))


def centres(low: float, high: float) -> range:
    """The cells along one axis whose centres lie between these."""
    return range(ceil(low - 0.5), ceil(high - 0.5))


def box_round(outline: Outline) -> Box:
    """The cells whose centres lie within its bounds. Where there are none, that of its middle."""
    first, last = outline.bounds()

    def span(low: float, high: float) -> range:
        middle = floor((low + high) / 2)
        return centres(low, high) or range(middle, middle + 1)

    return Box(span(first.imag, last.imag), span(first.real, last.real))


def covered(outline: Outline, window: Box) -> Area:
    """The cells in the window whose centres it holds. One too small for that has its middle."""
    box = box_round(outline)
    if outline.is_upright_rectangle() or box.size == 1 or outline.form == "text":
        return box
    box = box.within(window)[0]
    if outline.form == "polyline":
        return _along(outline)
    rows, starts, stops = runs_of(outline, box.rows)
    changes = np.zeros((len(box.rows), len(box.columns) + 1), np.int8)
    for ends, change in ((starts, 1), (stops, -1)):
        columns = (np.ceil(ends - 0.5) - box.columns.start).clip(0, len(box.columns)).astype(int)
        np.add.at(changes, (rows - box.rows.start, columns), change)
    cells = box.listed(changes.cumsum(axis=1, dtype=np.int8)[:, :-1] > 0)
    first, last = outline.bounds()
    return cells if cells.size else box_round(Outline(((first + last) / 2,)))


def runs_of(outline: Outline, window: range) -> Runs:
    rows, crossings = [np.zeros(0, np.int64)], [np.zeros(0)]
    for one, other in outline.edges():
        span = centres(*sorted((one.imag, other.imag)))
        if span := range(max(span.start, window.start), min(span.stop, window.stop)):
            rows.append(np.arange(span.start, span.stop))
            slope = (other.real - one.real) / (other.imag - one.imag)
            crossings.append((one.real + (rows[-1] + 0.5 - one.imag) * slope).round(6))
    row, x = np.concatenate(rows), np.concatenate(crossings)
    order = np.lexsort((x, row))
    return Runs(row[order][::2], x[order][::2], x[order][1::2])


def _along(polyline: Outline) -> Cells:
    """The cells that it passes through."""
    steps = [np.linspace(a, b, 2 + int(4 * abs(b - a))) for a, b in polyline.edges()]
    points = np.concatenate(steps)
    return Cells(*(np.floor(axis).astype(np.int64) for axis in (points.imag, points.real)))
