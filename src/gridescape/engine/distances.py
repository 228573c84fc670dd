"""Distance fields over arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..kernels.arrays.cells import NEVER, plain_ground
from ..kernels.fields.dijkstra import UNTOUCHED, fill_field, unframe_field
from ..kernels.fields.spread import spread, uniform_ticks
from ..model.errors import InputError
from ..model.moves import DEFAULT_TICKS, checked_corners, checked_kinds, checked_ticks
from .frame import Frame, frame_of
from .limits import Limits
from .rules.hazards import Pace

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ..kernels.containers.memory import Budget
    from ..model.arrays import Sources
    from ..model.moves import Corners, MoveKind

_STRAIGHT: tuple[MoveKind, ...] = ("straight",)
_ONE_TICK_A_LAYER = Pace()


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
    of the cell that it enters. `moves`, `corners` and `ticks` are as in `Rules`, but for turns,
    slides and pushes.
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
    for name in ("slide", "push"):
        if ticks[name]:
            raise InputError(
                f"the ticks for {name} must be 0 in distances, not {ticks[name]}: an array has no "
                "ice or crates. Use solve for a level that has them"
            )
    if axes == 3 and (others := [kind for kind in kinds if kind != "straight"]):
        raise InputError(f"a 3-D array has only straight moves, not {' or '.join(others)} ones")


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
