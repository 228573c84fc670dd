from ..containers.memory import Budget

def search_bitboards(
    grid: bytes,
    traits_by_code: bytes,
    stride: int,
    start: int,
    aim: int,
    radius: int,
    patience: int,
    budget: Budget,
) -> str | None: ...
