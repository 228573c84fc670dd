from .memory import Budget

def uniform_ticks(size: int, tick: int) -> bytearray: ...
def lower_ticks(target: bytearray, supplied: bytes, origin: int) -> None: ...
def spread(
    open_ground: bytearray,
    stride: int,
    sources: bytearray,
    target: bytearray,
    pace: tuple[int, int, int, int, int, int],
    is_first: bool,
    late_exits: bytes | None,
    budget: Budget,
) -> None: ...
