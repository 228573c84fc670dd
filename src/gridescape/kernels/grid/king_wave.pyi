from ..containers.memory import Budget

def search_king_moves(
    grid: bytes, traits_by_code: bytes, stride: int, start: int, budget: Budget
) -> str | None: ...
