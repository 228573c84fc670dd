from typing import Protocol

from ..containers.memory import Budget

class _Pace(Protocol):
    @property
    def skipped(self) -> int: ...

def uniform_ticks(size: int, tick: int, budget: Budget) -> bytearray: ...
def lower_ticks(target: bytearray, supplied: bytes, origin: int) -> None: ...
def spread(
    open_ground: bytearray,
    stride: int,
    sources: bytearray,
    target: bytearray,
    pace: _Pace,
    diagonal: bool,
    is_first: bool,
    late_exits: bytes | None,
    budget: Budget,
) -> None: ...
