from .memory import Budget

def walk(
    open_ground: bytearray,
    stride: int,
    ticks: bytearray | None,
    start: int,
    departure: int,
    budget: Budget,
) -> str | None: ...
