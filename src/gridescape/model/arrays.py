"""Checks callers' arrays and converts to and from them. Import this late: it loads NumPy."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.cells import NEVER, frame, place, unframe
from .errors import InputError, quoted
from .grid import check_size
from .level import EARLIEST_DEADLINE


def _numbers(value: object, what: str) -> NDArray[Any]:
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise InputError(f"{what} has masked cells. Fill them first")
    try:
        array = np.asarray(value)
    except (ValueError, TypeError):
        raise InputError(f"{what} must be a rectangular array, with rows of one length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} must be an array of numbers, not {quoted(value)}")
    return array


def checked_floor(walkable: object) -> NDArray[np.bool_]:
    array = _numbers(walkable, "walkable")
    if array.ndim != 2 or not array.size:
        raise InputError(f"walkable must have rows and columns, but its shape is {array.shape}")
    check_size(*array.shape)
    if array.dtype.kind != "b":
        as_bool = array != 0
        if (as_bool != array).any():
            row, column = np.argwhere(as_bool != array)[0]
            raise InputError(
                f"walkable must hold only 0 and 1, or booleans, but has {array[row, column]} at "
                f"({row}, {column}). Pass a comparison such as `grid > 0`"
            )
        array = as_bool
    return np.ascontiguousarray(array)


def framed_cells(floor: NDArray[np.bool_], exits: object) -> bytes:
    height, width = floor.shape
    return frame(floor.data, height, width, open_cells(exits, "exit", floor))


def open_cells(positions: object, what: str, floor: NDArray[np.bool_]) -> bytes:
    """The int32 cell of each (row, column), which must be on the map and not in a wall."""
    if isinstance(positions, Iterable) and not isinstance(positions, Sequence | np.ndarray):
        positions = list(positions)
    array = _numbers(positions, f"each {what}")
    if array.shape in ((0,), (0, 2)):
        return b""
    if array.ndim != 2 or array.shape[1] != 2 or array.dtype.kind not in "iu":
        raise InputError(
            f"each {what} must be a (row, column) of whole numbers, but got {quoted(positions)}"
        )
    height, width = floor.shape
    cells = place(floor.data, height, width, array.astype(np.int64, copy=False).tobytes())
    if len(cells) < 4 * len(array):
        row, column = array[len(cells) // 4].tolist()
        on_map = 0 <= row < height and 0 <= column < width
        where = "in a wall" if on_map else f"off the {height} x {width} map"
        raise InputError(f"the {what} {row, column} is {where}")
    return cells


def framed_deadlines(deadlines: object, height: int, width: int) -> bytes:
    array = _numbers(deadlines, "deadlines")
    if array.shape != (height, width) or array.dtype.kind == "b":
        raise InputError(
            f"deadlines must be ticks in the shape of walkable, {(height, width)}, "
            f"not {array.dtype} in the shape {array.shape}"
        )
    if not float(array.min()) >= EARLIEST_DEADLINE:
        raise InputError(
            f"deadlines must be {EARLIEST_DEADLINE:,} or more, but one is {array.min()}. "
            "Use gridescape.NEVER or infinity for a cell that is safe for good"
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
