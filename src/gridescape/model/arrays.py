"""Checks callers' arrays and converts to and from them. Import this late: it loads NumPy."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays.cells import NEVER, frame, place, unframe
from ..kernels.arrays.plain_array import place_plain
from .errors import InputError, quoted
from .grid import EARLIEST_DEADLINE, MAX_CELLS, check_size
from .moves import MAX_COST
from .positions import refuse_index_arrays

_LEAST_INT32 = -(2**31)


class Sources(NamedTuple):
    indices: NDArray[np.int32]  # row-major
    values: NDArray[np.int32]  # NEVER stands for every value that is too great


def refuse_masked(value: object, what: str) -> None:
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise InputError(f"{what} has masked cells. Fill them first")


def _numbers(value: object, what: str) -> NDArray[Any]:
    refuse_masked(value, what)
    try:
        array = np.asarray(value)
    except (ValueError, TypeError):
        raise InputError(f"{what} must be a rectangular array, with rows of one length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} must be an array of numbers, not {quoted(value)}")
    return array


def checked_floor(walkable: object, layers: bool = False) -> NDArray[np.bool_]:
    """A contiguous boolean array. `layers` allows it to be 3-D."""
    array = _numbers(walkable, "walkable")
    if array.ndim not in ((2, 3) if layers else (2,)) or not array.size:
        axes = "rows and columns, or layers of them" if layers else "rows and columns"
        raise InputError(f"walkable must have {axes}, but its shape is {array.shape}")
    if array.ndim == 2:
        check_size(*array.shape)
    elif array.size > MAX_CELLS:
        raise InputError(
            f"a map of {_extent(array.shape)} is past the limit of {MAX_CELLS:,} cells. "
            "Crop or coarsen it"
        )
    if array.dtype.kind != "b":
        as_bool = array != 0
        if (as_bool != array).any():
            position = tuple(np.argwhere(as_bool != array)[0].tolist())
            raise InputError(
                f"walkable must hold only 0 and 1, or booleans, but has {array[position]} at "
                f"{position}. Say which cells are floor: `grid == 0` if 0 is floor, "
                "`grid != 0` if 0 is a wall, or `grid > 0, costs=grid` if the numbers are costs"
            )
        array = as_bool
    return np.ascontiguousarray(array)


def framed_cells(floor: NDArray[np.bool_], exits: bytes) -> bytes:
    height, width = floor.shape
    return frame(floor.data, height, width, exits)


def open_cells(positions: object, what: str, floor: NDArray[np.bool_]) -> bytes:
    """The int32 cell of each position, which must be on the map and not in a wall."""
    height, width = floor.shape
    refuse_index_arrays(positions, what)
    # With two columns, the positions may be a mask.
    if width != 2 and (plain := place_plain(floor, height, width, positions)) is not None:
        return plain
    array = checked_positions(positions, what, floor.shape)
    cells = place(floor.data, height, width, array.astype(np.int64, copy=False).tobytes())
    if len(cells) < 4 * len(array):
        raise _misplaced(what, tuple(array[len(cells) // 4].tolist()), floor.shape)
    return cells


def open_indices(positions: object, what: str, floor: NDArray[np.bool_]) -> NDArray[np.int32]:
    """As `open_cells`, but row-major indices into an array with any number of axes."""
    shape = floor.shape
    if type(positions) is np.ndarray and positions.dtype == bool and positions.shape == shape:
        indices = np.flatnonzero(positions)  # a mask may be dense, and this is far quicker
    else:
        array = checked_positions(positions, what, shape)
        if (is_off := (array < 0) | (array >= shape)).any():
            raise _misplaced(what, tuple(array[is_off.any(axis=1).argmax()].tolist()), shape)
        indices = np.ravel_multi_index(tuple(array.astype(np.intp, copy=False).T), shape)
    if not (is_open := floor.take(indices)).all():
        raise _misplaced(what, _position(indices[is_open.argmin()], shape), shape)
    return indices.astype(np.int32)


def _misplaced(what: str, position: tuple[int, ...], shape: tuple[int, ...]) -> InputError:
    on_map = all(0 <= at < extent for at, extent in zip(position, shape, strict=True))
    where = "in a wall" if on_map else f"off the {_extent(shape)} map"
    return InputError(f"the {what} {position} is {where}")


def _extent(shape: tuple[int, ...]) -> str:
    return " x ".join(map(str, shape))


def _position(index: int, shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(index, shape)))


def checked_positions(positions: object, what: str, shape: tuple[int, ...]) -> NDArray[Any]:
    """One row of whole numbers for each position in a list, or for each true cell of a mask."""
    refuse_index_arrays(positions, what, len(shape))
    if isinstance(positions, Iterable) and not isinstance(positions, Sequence | np.ndarray):
        positions = list(positions)
    array = _numbers(positions, f"each {what}")
    if array.dtype.kind == "b" and what != "start":
        if array.shape != shape:
            raise InputError(f"a mask of {what}s must have the shape {shape}, not {array.shape}")
        return np.argwhere(array)
    if array.shape in ((0,), (0, len(shape))):
        return np.empty((0, len(shape)), np.int64)
    if array.ndim != 2 or array.shape[1] != len(shape) or array.dtype.kind not in "iu":
        advice = ""
        if isinstance(positions, tuple) and all(isinstance(p, np.ndarray) for p in positions):
            advice = ". In place of np.nonzero(mask), pass the mask itself"
        elif array.shape == shape:
            advice = f". A mask must hold booleans: pass np.asarray({what}s) != 0"
        elif array.shape == (len(shape),) and array.dtype.kind in "iu":
            advice = f". For one {what}, put it in a list: [{tuple(array.tolist())}]"
        form = "(row, column)" if len(shape) == 2 else "(layer, row, column)"
        subject, given = f"each {what}", positions
        if what == "start" and isinstance(positions, list):  # the caller passed no list
            subject, given, advice = "the start", positions[0], ""
        raise InputError(
            f"{subject} must be a {form} of whole numbers, but got {quoted(given)}{advice}"
        )
    if array.shape == shape and _may_be_mask(positions, array):
        raise InputError(
            f"the {what}s can be read in two ways. If they are a mask of 0 and 1, pass "
            f"np.asarray({what}s) != 0. If each row is a position, pass list(map(tuple, {what}s))"
        )
    return array


def _may_be_mask(given: Any, array: NDArray[Any]) -> bool:
    """On a map of two columns, a mask of 0 and 1 has the shape of a list of positions."""
    has_tuples = isinstance(given, Sequence) and isinstance(given[0], tuple)
    if has_tuples or len(array) == 1 or array.min() < 0 or array.max() > 1:
        return False
    # np.argwhere gives intp, in order and with no cell twice.
    return array.dtype != np.intp or bool((np.diff(array @ (2, 1)) <= 0).any())


def checked_costs(costs: object, floor: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Costs as bytes. What is given for a wall is not checked, and has no meaning."""
    array = _numbers(costs, "costs")
    if array.shape != floor.shape or array.dtype.kind == "b":
        raise InputError(
            f"costs must be whole numbers in the shape of walkable, {floor.shape}, "
            f"not {array.dtype} in the shape {array.shape}"
        )
    with np.errstate(invalid="ignore"):
        as_bytes = np.ascontiguousarray(array, np.uint8)
    if as_bytes is not array and (wrong := (as_bytes != array) & floor).any():
        position = tuple(np.argwhere(wrong)[0].tolist())
        raise InputError(
            f"a cost must be a whole number from 0 to {MAX_COST}, but {position} has "
            f"{array[position]}"
        )
    return as_bytes


def checked_initial(initial: object, indices: NDArray[np.int32], shape: tuple[int, ...]) -> Sources:
    """The sources with their starting values, less those that start at NEVER or infinity."""
    if initial is None:
        return Sources(indices, np.zeros(len(indices), np.int32))
    array = _numbers(initial, "initial")
    if array.dtype.kind == "b" or array.shape not in ((), indices.shape, shape):
        raise InputError(
            f"initial must be one whole number, one for each source ({len(indices):,}), or an "
            f"array in the shape of walkable, {shape}, not {array.dtype} in the shape {array.shape}"
        )
    given = array.take(indices) if array.shape == shape else np.broadcast_to(array, indices.shape)
    # A double holds every int32 exactly, and keeps the order of all that lies beyond them.
    exact = np.int32 if np.can_cast(given.dtype, np.int32) else np.result_type(given, np.float64)
    values = given.astype(exact)
    if (is_wrong := (values != values.round()) | (values < _LEAST_INT32)).any():
        first = is_wrong.argmax()
        advice = ". Round the values first" if values[first] >= _LEAST_INT32 else ""
        raise InputError(
            f"an initial value must be a whole number, {_LEAST_INT32:,} or more, but the source "
            f"{_position(indices[first], shape)} has {given[first]}{advice}"
        )
    if (is_absent := (values == NEVER) | np.isinf(values)).any():
        indices, values = indices[~is_absent], values[~is_absent]
    return Sources(indices, np.minimum(values, NEVER, out=values).astype(np.int32, copy=False))


def framed_costs(costs: object, floor: NDArray[np.bool_]) -> bytes:
    height, width = floor.shape
    framed = np.ones((height + 2, width + 1), np.uint8)
    # Unsigned bytes wrap, so this is the cost on floor and 1 on walls, with no slow mask.
    framed[1:-1, :-1] += (checked_costs(costs, floor) - np.uint8(1)) * floor
    return framed.tobytes()


def framed_deadlines(deadlines: object, floor: NDArray[np.bool_]) -> bytes:
    array = _numbers(deadlines, "deadlines")
    height, width = floor.shape
    if array.shape != floor.shape or array.dtype.kind == "b":
        raise InputError(
            f"deadlines must be ticks in the shape of walkable, {floor.shape}, "
            f"not {array.dtype} in the shape {array.shape}"
        )
    if np.isnan(array.min()):
        array = np.where(np.isnan(array) & ~floor, np.inf, array)
    if not float(array.min()) >= EARLIEST_DEADLINE:
        position = tuple(np.argwhere(~(array >= np.float64(EARLIEST_DEADLINE)))[0].tolist())
        raise InputError(
            f"deadlines must be {EARLIEST_DEADLINE:,} or more, but {position} has "
            f"{array[position]}. Use gridescape.NEVER or infinity for a cell that is safe for good"
        )
    framed = np.full((height + 2, width + 1), NEVER, np.int32)
    if np.can_cast(array.dtype, np.int32):
        framed[1:-1, :-1] = array
    else:
        # A whole tick is before 2.5 exactly when it is before 3.
        for target, row in zip(framed[1:-1], array, strict=True):
            target[:-1] = np.ceil(np.minimum(row, NEVER, dtype=np.float64))
    return framed.tobytes()


def inner(buffer: bytes | bytearray, width: int, dtype: Any) -> NDArray[Any]:
    """A view of a framed buffer without its frame."""
    return np.frombuffer(buffer, dtype).reshape(-1, width + 1)[1:-1, :-1]


def as_int32_array(framed: bytearray, height: int, width: int) -> NDArray[np.int32]:
    """A contiguous array that takes over a framed buffer's memory."""
    unframe(framed, height, width)
    return np.frombuffer(framed, np.int32, height * width).reshape(height, width)
