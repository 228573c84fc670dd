from collections.abc import Sequence

from .space import StateSpace

class Play:
    last_steps: Sequence[int]
    landings: list[tuple[int, int]]
    refusal: int
    has_won: bool
    spare: int
    tightest_step: int
    tightest_cell: int
    ticks: int
    def __init__(self, space: StateSpace, moves: bytes) -> None: ...
    def footprints(self) -> tuple[memoryview, memoryview, memoryview]: ...
    def notes(self) -> list[tuple[int, int, int, int]]: ...

def forced_doors(space: StateSpace, moves: bytes) -> list[int]: ...
