from threading import Event

class Budget:
    expires: float
    allowed_work: float
    left: int
    def __init__(self, size: int, expires: float, stop: Event | None = None) -> None: ...
    def add_work(self, work: int) -> None: ...
