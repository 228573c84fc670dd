"""Reads the usual arguments of `from_array` and `distances` with no conversion by NumPy.

On a small grid those conversions take longer than the search. Nothing is refused here: whatever is
unusual or wrong is left to `model/arrays.py`, which has the messages.
"""

import cython
from cython import Py_ssize_t, address, bint, cast, declare, p_int, p_uchar
from cython.cimports.cpython.buffer import PyBUF_C_CONTIGUOUS, PyBUF_FORMAT, PyBuffer_Release
from cython.cimports.cpython.buffer import PyObject_CheckBuffer, PyObject_GetBuffer
from cython.cimports.gridescape.kernels.arrays.cells import EXIT, OUTSIDE
from cython.cimports.gridescape.kernels.arrays.framing import copy_framed
from cython.cimports.gridescape.kernels.containers.memory import fresh_bytes, int32s
from cython.cimports.libc.string import strcmp


def read_plain(walkable, start, exits, most_cells: Py_ssize_t):
    """The framed cells, the width, the start's cell and what `census` would give, or None.

    It takes a contiguous 2-D array of booleans, and tuples or lists of ints that lie on its floor.
    It cannot see an array's mask.
    """
    if not PyObject_CheckBuffer(walkable) or not is_sequence(exits):
        return None
    view = declare(cython.Py_buffer)
    try:
        PyObject_GetBuffer(walkable, address(view), PyBUF_C_CONTIGUOUS | PyBUF_FORMAT)
    except (BufferError, ValueError):
        return None
    try:
        if view.ndim != 2 or strcmp(view.format, b"?") or not 0 < view.len <= most_cells:
            return None
        return read_floor(cast(p_uchar, view.buf), view.shape[0], view.shape[1], start, exits)
    finally:
        PyBuffer_Release(address(view))


def place_plain(walkable, height: Py_ssize_t, width: Py_ssize_t, positions):
    """The int32 cell of each position, or None. `walkable` is a checked, contiguous array."""
    if not is_sequence(positions):
        return None
    listed: tuple = tuple(positions)
    result = fresh_bytes(4 * len(listed))
    cells: p_int = int32s(result)
    view = declare(cython.Py_buffer)
    PyObject_GetBuffer(walkable, address(view), PyBUF_C_CONTIGUOUS)
    try:
        for position in listed:
            cell: Py_ssize_t = cell_of(position, cast(p_uchar, view.buf), height, width)
            if cell < 0:
                return None
            cells[0] = cast(cython.int, cell)
            cells += 1
    finally:
        PyBuffer_Release(address(view))
    return result


@cython.cfunc
def read_floor(floor: p_uchar, height: Py_ssize_t, width: Py_ssize_t, start, exits):
    stride: Py_ssize_t = width + 1
    start_cell: Py_ssize_t = cell_of(start, floor, height, width)
    if start_cell < 0:
        return None
    size: Py_ssize_t = stride * (height + 2)
    framed = fresh_bytes(size)
    cells: p_uchar = framed
    with cython.nogil:
        copy_framed(cells, floor, height, width, OUTSIDE)
    count: Py_ssize_t = 0
    top: Py_ssize_t = size
    left: Py_ssize_t = size
    bottom: Py_ssize_t = -1
    right: Py_ssize_t = -1
    for position in exits:
        cell: Py_ssize_t = cell_of(position, floor, height, width)
        if cell < 0:
            return None
        count += cells[cell] != EXIT
        cells[cell] = EXIT
        top, bottom = min(top, cell // stride - 1), max(bottom, cell // stride - 1)
        left, right = min(left, cell % stride), max(right, cell % stride)
    counts = {cast(cython.int, EXIT): count} if count else {}
    return framed, width, start_cell, (counts, (top, left, bottom, right))


@cython.cfunc
def is_sequence(value) -> bint:
    return type(value) is tuple or type(value) is list


@cython.cfunc
@cython.exceptval(-2)
def cell_of(position, floor: p_uchar, height: Py_ssize_t, width: Py_ssize_t) -> Py_ssize_t:
    """The framed cell of a pair of ints that is on floor, or -1."""
    if not is_sequence(position) or len(position) != 2:
        return -1
    first, second = position
    if type(first) is not int or type(second) is not int:
        return -1
    try:
        row: Py_ssize_t = first
        column: Py_ssize_t = second
    except OverflowError:
        return -1
    if 0 <= row < height and 0 <= column < width and floor[row * width + column]:
        return (row + 1) * (width + 1) + column
    return -1
