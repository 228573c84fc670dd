from .memory import Budget

def walk(
    open_ground: bytearray,
    stride: int,
    ticks: bytearray | None,
    start: int,
    departure: int,
    aim: int,
    radius: int,
    budget: Budget,
) -> str | None: ...
