from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .memory import Budget

UNTOUCHED: int

def fill_field(
    field: NDArray[np.int32],
    open_ground: NDArray[np.uint8],
    cell_costs: NDArray[np.uint8] | None,
    motions: Sequence[object],
    source_cells: NDArray[np.int32],
    source_values: NDArray[np.int32],
    least: int,
    budget: Budget,
) -> int | None: ...
def unframe_field(
    field: NDArray[np.int32], used_ground: NDArray[np.uint8], frame: object, budget: Budget
) -> None: ...
