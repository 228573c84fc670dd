from collections.abc import Callable

from .estimate import Estimate
from .memory import Budget
from .ways import Ways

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
