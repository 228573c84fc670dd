from collections.abc import Sequence
from typing import NamedTuple

from .memory import Budget

ALLOWED: int
OFF_MAP: int
INTO_WALL: int
AGAINST_ONE_WAY: int
PAST_CORNER: int
LOCKED: int
NO_JUMP_LEFT: int
TOO_LATE: int
FRAME: int
SOLID: int

def pack_tiles(tiles: Sequence[NamedTuple]) -> bytes: ...
def pack_quotas(quotas: Sequence[NamedTuple]) -> bytes: ...

class StateSpace:
    def __init__(
        self,
        tables: object,
        grid: object,
        start: int,
        deadline_ticks: bytearray | None,
        budget: Budget,
    ) -> None: ...
