from .memory import Budget
from .waypoint_graph import Ways

class Estimate:
    def __init__(
        self, graph: Ways, group_of: list[int], marks: list[int], budget: Budget
    ) -> None: ...
