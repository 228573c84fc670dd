"""Which cells a tile or an object covers in its role."""

from typing import NamedTuple

from ...model.errors import InputError, quoted
from ...model.grid import MAX_CELLS
from ...model.role import GATES, NO_PLACE_FOR, TRIGGERS, Role
from ..doubts import Doubt, RuleLine
from .areas import Area, Box, box_round, covered, together
from .layers import Placed
from .outlines import Outline
from .rulebook import IGNORE, Ruling

MAX_COVERED_CELLS = 4 * MAX_CELLS

_THIN = 1 / 3  # of a cell
_LARGEST_START = 1.125  # cells; a rectangle that is drawn by hand is seldom exact
_CROSSING_COST = 100  # the work of following an edge across one row, in cells painted
_BLOCKING = ("wall", "door", "hazard", "hole", *GATES)


class Figure(NamedTuple):
    """A sprite's outlines, in cells."""

    picture: Outline
    shapes: tuple[Outline, ...]
    home: Outline | None = None  # the cell that holds a tile, in its own layer's grid


class Footprint(NamedTuple):
    area: Area | None
    thin: Area | None = None  # the further cells of a wall, of which it fills only a sliver
    doubt: Doubt | None = None
    walls: tuple[Outline, ...] = ()  # what was measured, if it is a wall


class Surveyor:
    """Keeps count of the work, as a small file can hold very many large shapes."""

    def __init__(self) -> None:
        self._work = 0

    def spend(self, cells: int) -> None:
        self._work += cells
        if self._work > MAX_COVERED_CELLS:
            raise InputError(
                "the objects and large tiles together are past the limit of "
                f"{MAX_COVERED_CELLS:,} cells. Use fewer that overlap, or crop the map"
            )

    def footprint(
        self, placed: Placed, ruling: Ruling, role: Role, figure: Figure, window: Box | None
    ) -> Footprint:
        """Of a polygon, only the part in the window is worked out."""
        picture, shapes, home = figure
        has_shapes = bool(shapes) and role.kind in (*_BLOCKING, *NO_PLACE_FOR)
        if home and not has_shapes and role.kind != "crate" and _is_large(picture, home):
            doubt = (
                None if ruling.role in ("floor", IGNORE) else _large_tile(placed, ruling, picture)
            )
            return Footprint(box_round(home), doubt=doubt)
        outlines = shapes if has_shapes else (picture,)
        if role.kind == "start":
            return _standing(placed, role, outlines)
        is_fence = (role.kind, picture.form) == ("wall", "polyline")
        if picture.form != "area" and ruling.role not in ("floor", IGNORE) and not is_fence:
            raise InputError(
                f"a {picture.form} object cannot be {quoted(ruling.role)}. Use a tile, a shape "
                "with an area or a point"
            )
        if role.kind == "crate":
            return _standing(placed, role, outlines)
        if role.kind in TRIGGERS and box_round(picture).size > 1:
            return Footprint(self._covered(outlines, window), doubt=_wide_signal(placed, role))
        if role.kind != "wall":
            may_leak = role.kind in _BLOCKING and any(map(_may_miss_cells, outlines))
            doubt = _slanted(placed, role) if may_leak else None
            return Footprint(self._covered(outlines, window), doubt=doubt)
        # Where the rules call a whole tile a wall, the thickness of its shape is no surprise.
        is_meant = has_shapes and ruling.basis in ("id", "class", "layer", "name")
        thin = () if is_meant else tuple(filter(_is_thin, outlines))
        thick = tuple(outline for outline in outlines if outline not in thin)
        doubt = _thin_wall(placed, has_shapes) if thin else None
        return Footprint(self._covered(thick, window), self._covered(thin, window), doubt, outlines)

    def _covered(self, outlines: tuple[Outline, ...], window: Box | None) -> Area | None:
        areas = []
        for outline in outlines:
            box = box_round(outline)
            box = box.within(window)[0] if window else box
            length = sum(abs(other - one) for one, other in outline.edges())
            if outline.form == "area":
                length = min(length, len(outline.points) * (len(box.rows) + len(box.columns)))
            self.spend(box.size + int(_CROSSING_COST * length))
            areas.append(covered(outline, box))
        if len(areas) > 1:
            return together([area.within(window)[0] if window else area for area in areas])
        return next(iter(areas), None)


def _is_large(picture: Outline, home: Outline) -> bool:
    size, own = picture.size(), home.size()
    is_larger = size.real > own.real or size.imag > own.imag
    return is_larger and box_round(picture).size > box_round(home).size


def _is_thin(outline: Outline) -> bool:
    """A point stands for the whole cell that it is in."""
    return bool(outline.size()) and outline.thickness() < _THIN


def _may_miss_cells(outline: Outline) -> bool:
    """A thin shape that slants can run across a cell and not hold its centre."""
    return not outline.is_upright_rectangle() and _is_thin(outline) and box_round(outline).size > 1


def _standing(placed: Placed, role: Role, outlines: tuple[Outline, ...]) -> Footprint:
    """A sprite stands on its feet."""
    body = Outline(tuple(point for outline in outlines for point in outline.points))
    (rows, columns), size = box_round(body), body.size()
    feet = Box(rows[-1:], columns[(len(columns) - 1) // 2 :][:1])
    if max(size.real, size.imag) <= _LARGEST_START:
        return Footprint(feet)
    if role.kind == "crate":
        finding = (
            f"{placed}, is a crate of {size.imag:g} x {size.real:g} cells, but a crate takes one "
            "cell. Make it one cell, or place a crate on each"
        )
        return Footprint(feet, doubt=Doubt("large-tile", finding, is_counted=True))
    finding = (
        f"the start, {placed}, is {size.imag:g} x {size.real:g} cells, but the player takes one "
        "cell and would fit through any gap. Make the start a point or one cell, or use a grid "
        "with cells as large as the player"
    )
    return Footprint(feet, doubt=Doubt("large-start", finding, is_counted=True))


def _large_tile(placed: Placed, ruling: Ruling, picture: Outline) -> Doubt:
    rows, columns = box_round(picture)
    return Doubt(
        "large-tile",
        f"{placed}, is drawn over {len(rows):,} x {len(columns):,} cells, but would be "
        f"{quoted(ruling.role)} only on the one that holds it. Give it a collision shape, or place "
        "it as an object",
        is_counted=ruling.role.startswith(("hazard", "start", "plate")),
    )


def _wide_signal(placed: Placed, role: Role) -> Doubt:
    finding = (
        f"{placed}, is a {role.kind} on several cells, and each would be a {role.kind} of its "
        "own. Make it one cell"
    )
    return Doubt("large-tile", finding, is_counted=role.kind == "plate")


def _slanted(placed: Placed, role: Role) -> Doubt:
    finding = (
        f"{placed}, is a {role.kind} that slants and is much thinner than a cell, so its cells "
        "may leave a gap. Draw it over the cells that it blocks"
    )
    return Doubt("narrow-gap", finding, is_counted=role.kind == "hazard")


def _thin_wall(placed: Placed, is_shape: bool) -> Doubt:
    entry = placed.piece.tile_entry or placed.piece.id_entry
    finding = (
        f"{placed}, is a wall much thinner than a cell, but would fill the whole cell. Draw it "
        "over the cells that it blocks, or erase it"
    )
    line = RuleLine("tiles", entry, "wall") if is_shape and entry else None
    return Doubt("thin-wall", finding + '; or make the tile "floor"' * bool(line), line=line)
