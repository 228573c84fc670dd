from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..containers.memory import Budget

UNTOUCHED: int

def fill_field(
    field: NDArray[np.int32] | memoryview,
    open_ground: NDArray[np.uint8] | bytearray,
    cell_costs: NDArray[np.uint8] | bytearray | None,
    motions: Sequence[object],
    source_cells: NDArray[np.int32] | memoryview,
    source_values: NDArray[np.int32] | memoryview,
    least: int,
    budget: Budget,
    goal: int = -1,
) -> int | None: ...
def unframe_field(
    field: NDArray[np.int32] | memoryview,
    used_ground: NDArray[np.uint8] | bytearray,
    frame: object,
    budget: Budget,
) -> None: ...
