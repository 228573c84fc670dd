from .memory import Budget

def reach(
    grid: bytes, surveyed: bytearray, stride: int, start: int, goal_ends_run: bool, budget: Budget
) -> tuple[bytearray, int, bool]: ...
