from ..containers.memory import Budget

def search_backward(
    open_ground: bytearray,
    stride: int,
    deadline_ticks: bytearray | None,
    seeds: dict[int, int],
    budget: Budget,
) -> bytearray: ...
def as_floats(
    framed: bytearray, width: int, origin: float, budget: Budget
) -> tuple[bytearray, bool]: ...
