from collections.abc import Callable

from .memory import Budget
from .tour_bound import Estimate
from .waypoint_graph import Ways

class Tour:
    def __init__(
        self,
        graph: Ways,
        places: list[tuple[int, int, int, int, bool]],
        estimate: Estimate,
        budget: Budget,
        accepts: Callable[[int], bool] | None = None,
    ) -> None: ...
    def run(self) -> list[int] | None: ...
