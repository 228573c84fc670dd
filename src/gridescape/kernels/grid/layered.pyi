from ..rules.space import StateSpace

UNSEEN: int
ICE: int
GATE: int
SPECIAL: int
CONVEYS: int
BLOCKED: int

class LayeredSearch:
    def __init__(self, space: StateSpace, surfaces: bytes) -> None: ...
    def route(self) -> str | None: ...
