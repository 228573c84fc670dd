from ..containers.memory import Budget

def search_breadth_first(
    open_ground: bytearray,
    stride: int,
    deadline_ticks: bytearray | None,
    start: int,
    departure: int,
    budget: Budget,
) -> str | None: ...
def codes_on_way(
    used_ground: bytearray, grid: bytes, stride: int, start: int, cell: int
) -> set[int]: ...
