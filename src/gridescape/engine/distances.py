"""Distance fields over arrays."""

from __future__ import annotations

from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..kernels.arrays.cells import NEVER, plain_ground
from ..kernels.fields.distance_field import UNTOUCHED, fill_field, unframe_field
from ..kernels.fields.spread import spread, uniform_ticks
from ..model.errors import InputError
from ..model.moves import DEFAULT_TICKS, checked_corners, checked_kinds, checked_ticks, moves_of
from .limits import Limits
from .rules.hazards import Pace

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ..kernels.containers.memory import Budget
    from ..model.arrays import Sources
    from ..model.moves import Corners, MoveKind

    Indices = TypeVar("Indices", int, NDArray[np.int32])

_STRAIGHT: tuple[MoveKind, ...] = ("straight",)
_ONE_TICK_A_LAYER = Pace()


class Axes(NamedTuple):
    """A number for each axis. A 2-D map is one layer."""

    layer: int
    row: int
    column: int


class Motion(NamedTuple):
    """A move across the map, and the cells beside it that must be floor."""

    shift: Axes
    ticks: int
    beside: tuple[Axes, Axes] = (Axes(0, 0, 0), Axes(0, 0, 0))


class FramedMotion(NamedTuple):
    """A Motion as offsets within a Frame."""

    offset: int
    ticks: int
    beside: tuple[int, ...]


class Frame:
    """A flat layout of the map, with enough walls around it that no move needs a bounds check."""

    def __init__(self, shape: Axes, motions: list[Motion]) -> None:
        self.shape = shape
        # The walls after one row or layer are also the walls before the next.
        self.padded = Axes(
            shape.layer,
            shape.row + max((motion.shift.row for motion in motions), default=0),
            shape.column + max((motion.shift.column for motion in motions), default=0),
        )
        self.strides = Axes(self.padded.row * self.padded.column, self.padded.column, 1)
        self.motions = [
            FramedMotion(
                self._offset(motion.shift), motion.ticks, tuple(map(self._offset, motion.beside))
            )
            for motion in motions
        ]
        self.margin = max((motion.offset for motion in self.motions), default=0)
        self.size = self.margin + prod(self.padded) + self.margin

    def _offset(self, shift: Axes) -> int:
        return shift.layer * self.strides.layer + shift.row * self.strides.row + shift.column

    def around(self, values: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A framed copy, with 0 in the frame."""
        import numpy as np

        framed = np.zeros(self.size, np.uint8)
        padded = framed[self.margin : self.size - self.margin].reshape(self.padded)
        padded[:, : self.shape.row, : self.shape.column] = values
        return framed

    def cells(self, indices: Indices) -> Indices:
        """The framed cell of a row-major index, or of each in an array."""
        cells = self.margin + indices
        row_gap = self.padded.column - self.shape.column
        layer_gap = (self.padded.row - self.shape.row) * self.strides.row
        for length, gap in (
            (self.shape.column, row_gap),
            (self.shape.row * self.shape.column, layer_gap),
        ):
            cells += indices // length * gap
        return cells

    def position(self, cell: int) -> Axes:
        layer, rest = divmod(cell - self.margin, self.strides.layer)
        return Axes(layer, *divmod(rest, self.strides.row))


def distances(
    walkable: ArrayLike,
    sources: ArrayLike | Iterable[tuple[int, ...]],
    costs: ArrayLike | None = None,
    moves: Iterable[MoveKind] = _STRAIGHT,
    corners: Corners = "solid",
    ticks: Mapping[str, int] | None = None,
    initial: ArrayLike | None = None,
) -> NDArray[np.int32]:
    """The fewest ticks to each cell from any source; NEVER where unreached.

    `sources` are positions or a boolean mask. A move takes `ticks[kind]` times the cost, 0 to 255,
    of the cell that it enters. `moves`, `corners` and `ticks` are as in `Rules`, but for turns.
    A 3-D array has six straight moves.

    `initial` is what each source starts at, and may be negative: one number, one for each source,
    or an array in the shape of `walkable`. A source that starts at NEVER is left out.
    Raises InputError for an argument that cannot be used, or a distance that int32 cannot hold.

    >>> ge.distances([[1, 1, 1]], [(0, 0)], costs=[[1, 5, 1]])
    array([[0, 5, 6]], dtype=int32)
    """
    from ..model import arrays

    floor = arrays.checked_floor(walkable, layers=True)
    # To check the defaults would double the time of a small field.
    kinds = _STRAIGHT if moves is _STRAIGHT else checked_kinds(moves)
    times = DEFAULT_TICKS if ticks is None else checked_ticks(ticks)
    corners = checked_corners(corners)
    _check_movement(kinds, times, floor.ndim)
    has_unit_moves = kinds == _STRAIGHT and times["straight"] == 1 and costs is None
    with Limits() as solver:
        budget = solver.budget
        if has_unit_moves and floor.ndim == 2 and initial is None:
            return _breadth_first(floor, arrays.open_cells(sources, "source", floor), budget)
        indices = arrays.open_indices(sources, "source", floor)
        return _dijkstra(
            floor,
            arrays.checked_initial(initial, indices, floor.shape),
            None if costs is None else arrays.checked_costs(costs, floor),
            frame_of(floor.shape, corners, tuple((kind, times[kind]) for kind in kinds)),
            budget,
        )


def _check_movement(kinds: tuple[MoveKind, ...], ticks: Mapping[str, int], axes: int) -> None:
    if ticks["turn"]:
        raise InputError(
            f"the ticks for turn must be 0 in distances, not {ticks['turn']}: a field keeps no "
            "heading. Use solve for a route that pays for its turns"
        )
    if axes == 3 and (others := [kind for kind in kinds if kind != "straight"]):
        raise InputError(f"a 3-D array has only straight moves, not {' or '.join(others)} ones")


@lru_cache(maxsize=64)  # a game asks for the same small field on every turn
def frame_of(
    extents: tuple[int, ...], corners: Corners, timed_kinds: tuple[tuple[MoveKind, int], ...]
) -> Frame:
    ticks = dict(timed_kinds)
    motions = []
    for move in moves_of(ticks):
        motion = Motion(Axes(0, move.down, move.right), ticks[move.kind])
        if move.kind == "diagonal" and corners == "solid":
            motion = motion._replace(beside=(Axes(0, move.down, 0), Axes(0, 0, move.right)))
        motions.append(motion)
    if len(extents) == 3:
        motions += [Motion(Axes(layers, 0, 0), ticks["straight"]) for layers in (-1, 1)]
    shape = Axes(*extents) if len(extents) == 3 else Axes(1, *extents)
    # Leaving out the moves that are longer than the map keeps a thin map's frame thin.
    return Frame(shape, [motion for motion in motions if _fits(motion.shift, shape)])


def _breadth_first(floor: NDArray[np.bool_], cells: bytes, budget: Budget) -> NDArray[np.int32]:
    from ..model.arrays import as_int32_array

    height, width = floor.shape
    ground = plain_ground(floor.data, height, width)
    field = uniform_ticks(len(ground), NEVER, budget)
    spread(ground, width + 1, bytearray(cells), field, _ONE_TICK_A_LAYER, False, True, None, budget)
    return as_int32_array(field, height, width)


def _dijkstra(
    floor: NDArray[np.bool_],
    sources: Sources,
    costs: NDArray[np.uint8] | None,
    frame: Frame,
    budget: Budget,
) -> NDArray[np.int32]:
    import numpy as np

    ground = frame.around(floor * np.uint8(UNTOUCHED))
    field = np.empty(frame.size, np.int32)
    too_far = fill_field(
        field,
        ground,
        None if costs is None else frame.around(costs),
        frame.motions,
        frame.cells(sources.indices),
        sources.values,
        int(sources.values.min(initial=NEVER)),
        budget,
    )
    if too_far is not None:
        raise InputError(
            f"the distance of {frame.position(too_far)[-floor.ndim :]} is past {NEVER - 1:,}, the "
            "most that an int32 field holds. Use smaller costs, ticks or initial values"
        )
    unframe_field(field, ground, frame, budget)
    return field[: floor.size].reshape(floor.shape)


def _fits(shift: Axes, shape: Axes) -> bool:
    return all(abs(length) < extent for length, extent in zip(shift, shape, strict=True))
