"""Refuses positions that could be read in two ways. It does not load NumPy."""

from collections.abc import Sequence
from itertools import islice
from numbers import Integral
from typing import Any

from .errors import InputError, quoted

_ENOUGH = 4  # more numbers than any position has


def refuse_index_arrays(given: object, what: str, axes: int = 2) -> None:
    """NumPy reads a tuple of arrays or lists as one for each axis, and not as positions.

    The two readings have one shape if there are as many positions as axes.
    """
    if not isinstance(given, tuple) or len(given) != axes:
        return
    as_positions = [numbers for part in given if len(numbers := _indices(part)) == axes]
    if len(as_positions) < axes:
        return
    as_axes = list(zip(*as_positions, strict=True))
    parts = "rows and columns" if axes == 2 else "layers, rows and columns"
    raise InputError(
        f"the {what}s can be read in two ways. If they are {parts}, as from np.nonzero(mask), "
        f"pass np.argwhere(mask), or list(zip(*{what}s)), which is {quoted(as_axes)}. If each is "
        f"a position, pass list({what}s), which is {quoted(as_positions)}"
    )


def _indices(part: Any) -> tuple[int, ...]:
    """The first few whole numbers of an array or a list. A tuple is always a position."""
    if isinstance(part, tuple):
        return ()
    if hasattr(part, "__array__") and (array := part.__array__()).ndim == 1:
        part = array[:_ENOUGH].tolist()
    first = list(islice(part, _ENOUGH)) if isinstance(part, Sequence) else []
    is_whole = all(isinstance(n, Integral) and not isinstance(n, bool) for n in first)
    return tuple(map(int, first)) if is_whole else ()
