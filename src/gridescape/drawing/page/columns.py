"""Packs values and arrays into a short text, which `web/columns.js` reads back."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...engine.rules.hazards import NEVER


class Column(NamedTuple):
    """Numbers that fit an int32. Each is stored as its difference from a guess.

    A series guesses the number before. A field of ticks guesses the cell to the left, or else the
    one above, passing over those that hold NEVER.
    """

    values: ArrayLike
    guess: Literal["zero", "series", "field"] = "zero"


def pack(facts: Mapping[str, Any], columns: Mapping[str, Column]) -> str:
    shapes, parts = [], []
    for name, (given, guess) in columns.items():
        values = np.asarray(given).astype(np.int32)
        if guess == "field":
            parts.append((values != NEVER).tobytes())
            values = _field_errors(values)
        elif guess == "series":
            values = np.diff(values, prepend=np.int32(0))
        planes = _byte_planes(values.ravel())
        shapes.append({"name": name, "guess": guess, "length": values.size, "planes": len(planes)})
        parts.append(planes.tobytes())
    head = json.dumps({**facts, "columns": shapes}, separators=(",", ":")).encode()
    return base64.b64encode(zlib.compress(b"".join([head, b"\n", *parts]))).decode()


def _field_errors(ticks: NDArray[np.int32]) -> NDArray[np.int32]:
    rim = np.pad(ticks, ((1, 0), (1, 0)), constant_values=NEVER)
    left, above = rim[1:, :-1], rim[:-1, 1:]
    guesses = np.where(left != NEVER, left, np.where(above != NEVER, above, 0))
    return np.where(ticks != NEVER, ticks - guesses, 0).astype(np.int32)


def _byte_planes(values: NDArray[np.int32]) -> NDArray[np.uint8]:
    """The lowest byte of each, then the next, and so on. Small numbers then compress well."""
    unsigned = ((values << 1) ^ (values >> 31)).astype("<u4")
    needed = (int(unsigned.max(initial=0)).bit_length() + 7) // 8
    return unsigned.view(np.uint8).reshape(-1, 4).T[:needed]
