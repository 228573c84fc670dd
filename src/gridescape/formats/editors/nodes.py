"""The fields of an editor's file. Any that is absent or of the wrong type is the file's fault."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.errors import InputError, printable, quoted

Node = dict[str, Any]

_LARGEST = 1e15
_LARGEST_ID = 0xFFFFFFFF


class FieldError(Exception):
    """`well_formed` adds the name of the editor."""


@contextmanager
def well_formed(editor: str) -> Iterator[None]:
    try:
        yield
        return
    except InputError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        message = f"{place}: not valid JSON: {error.msg}. Save it from {editor} again"
        raise InputError(message) from None
    except FieldError as error:
        cause = str(error)
    except KeyError as error:
        cause = f"{str(error)[:200]} is missing"
    except RecursionError:
        cause = "it is nested too deeply"
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        cause = "a field holds the wrong kind of value"
    raise InputError(f"not a valid {editor} file: {printable(cause)}. Save it from {editor} again")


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


def point(node: Node, x: str = "x", y: str = "y") -> complex:
    """Two fields that are 0 if they are left out."""
    return complex(number(node, x, 0), number(node, y, 0))


def pair(node: Node, field: str) -> complex:
    """A field that holds [x, y]."""
    x, y = node[field]
    return complex(number({field: x}, field), number({field: y}, field))


def spelled(value: object) -> str:
    """A property's value as an entry in the rules writes it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "null" if value is None else str(value)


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
    try:
        found = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return found if abs(found) < _LARGEST else None


def _bad(field: str, value: object, expected: str) -> FieldError:
    return FieldError(f"{field} is {quoted(value)}, but must be {expected}")
