from ..rules.space import StateSpace

class RoomGraph:
    count: int
    ledge_count: int
    def __init__(self, space: StateSpace, is_reversible: bool) -> None: ...
