from collections.abc import Sequence

from .step import StateSpace

class Play:
    cells: Sequence[int]
    ticks: Sequence[int]
    notable: list[tuple[int, int, bool, bool]]
    refusal: int
    has_won: bool
    spare: int
    tightest_step: int
    tightest_cell: int
    tightest_tick: int
    def __init__(self, space: StateSpace, moves: bytes, forces_doors: bool) -> None: ...
