from ..rules.space import StateSpace

MOST_BREAKS: int
MOST_STATES: int

def search_with_breaks(
    space: StateSpace, estimate: dict[str, int], needed: bytearray
) -> str | None: ...
