"""Reads the numbers in a Tiled file, and names the field of any that is bad."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.errors import InputError, quoted
from .documents import Node, invalid

_LARGEST = 1e15
_LARGEST_ID = 0xFFFFFFFF


def number(node: Node, field: str, default: float | None = None) -> float:
    value = node[field] if default is None else node.get(field, default)
    found = _as_number(value)
    if found is None:
        raise _bad(field, value, "a number of up to 15 digits")
    return found


def whole(node: Node, field: str, default: int | None = None, least: int | None = None) -> int:
    value = node[field] if default is None else node.get(field, default)
    found = _as_number(value)
    if found is None or not found.is_integer() or (least is not None and found < least):
        bound = "" if least is None else f", {least} or more"
        raise _bad(field, value, f"a whole number of up to 15 digits{bound}")
    return int(found)


def tile_ids(values: list[Any]) -> NDArray[np.uint32]:
    if set(map(type, values)) <= {int, str}:
        with suppress(ValueError, OverflowError):
            ids = np.array(values, np.int64)
            if not ids.size or (ids.min() >= 0 and ids.max() <= _LARGEST_ID):
                return ids.astype(np.uint32)
    return np.array([_tile_id(value, count) for count, value in enumerate(values, 1)], np.uint32)


def _tile_id(value: object, count: int) -> int:
    found = _as_number(value)
    if found is None or not found.is_integer() or not 0 <= found <= _LARGEST_ID:
        raise _bad(f"tile {count:,} of its data", value, f"an id from 0 to {_LARGEST_ID:,}")
    return int(found)


def _as_number(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        if abs(float(value)) < _LARGEST:
            return float(value)
    return None


def _bad(field: str, value: object, expected: str) -> InputError:
    return invalid(f"{field} is {quoted(value)}, but must be {expected}")
