from .memory import Budget

class Ways:
    def __init__(
        self,
        surveyed: bytearray,
        stride: int,
        ticks: bytearray | None,
        places: bytes,
        budget: Budget,
    ) -> None: ...
