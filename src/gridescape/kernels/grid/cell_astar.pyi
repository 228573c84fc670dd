from ..rules.space import StateSpace

def search_cells(
    space: StateSpace, estimate: dict[str, int], only_walls_refuse: bool
) -> str | None: ...
