from ..containers.memory import Budget

def search_key_sets(
    grid: bytes,
    bit_by_code: bytes,
    open_ground: bytearray,
    stride: int,
    deadline_ticks: bytearray | None,
    start: int,
    start_keys: int,
    wanted: int,
    drops_subsets: bool,
    budget: Budget,
) -> str | None: ...
