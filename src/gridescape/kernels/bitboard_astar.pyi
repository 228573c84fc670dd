from .memory import Budget

def dash(
    grid: bytes,
    traits_by_code: bytes,
    stride: int,
    start: int,
    aim: int,
    radius: int,
    patience: int,
    budget: Budget,
) -> str | None: ...
