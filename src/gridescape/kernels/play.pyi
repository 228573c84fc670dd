from collections.abc import Sequence
from typing import NamedTuple

from .step import StateSpace

class Entry(NamedTuple):
    step: int
    cell: int
    changes_bag: bool
    is_forced: bool

class Play:
    cells: Sequence[int]
    ticks: Sequence[int]
    notable: list[Entry]
    refusal: int
    has_won: bool
    spare: int
    tightest_step: int
    tightest_cell: int
    tightest_tick: int
    def __init__(self, space: StateSpace, moves: bytes, forces_doors: bool) -> None: ...
