from .step import StateSpace

MOST_BREAKS: int

def search_with_breaks(
    space: StateSpace, estimate: dict[str, int], needed: bytearray
) -> str | None: ...
