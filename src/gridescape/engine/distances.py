"""Distances over an array."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..kernels.cells import NEVER, plain_ground
from ..kernels.spread import spread, uniform_ticks
from .hazards import Pace
from .limits import Limits

if TYPE_CHECKING:
    from collections.abc import Iterable

    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def distances(
    walkable: ArrayLike, sources: ArrayLike | Iterable[tuple[int, int]]
) -> NDArray[np.int32]:
    """The fewest moves from the nearest (row, column) in `sources`; NEVER where unreached."""
    from ..model import arrays

    floor = arrays.checked_floor(walkable)
    height, width = floor.shape
    origins = bytearray(arrays.open_cells(sources, "source", floor))
    ground = plain_ground(floor.data, height, width)
    with Limits() as solver:
        ticks = uniform_ticks(len(ground), NEVER, solver.budget)
        spread(ground, width + 1, origins, ticks, Pace(), False, True, None, solver.budget)
    return arrays.as_int32_array(ticks, height, width)
