from .memory import Budget

def search_planes(
    grid: bytes,
    surveyed: bytearray,
    stride: int,
    ticks: bytearray | None,
    start: int,
    wanted: int,
    budget: Budget,
) -> str | None: ...
