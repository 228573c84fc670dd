"""A verdict is often proved at once, and minutes before the rest of its row is known."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from ...analysis.examination import Verdict
from ...model.errors import printable
from ..status import tell

_PATIENCE = 0.5  # seconds; a level is announced once it has been under way at two looks


class SlowVerdicts:
    """One thread watches all the levels, as a timer for each would add a third to a small one."""

    def __init__(self, seconds: float | None) -> None:
        self._limit = "default: no limit" if seconds is None else f"{seconds:g} s in all"
        self._under_way: tuple[str, Verdict] | None = None
        self._is_closed = Event()
        Thread(target=self._watch, daemon=True).start()

    def close(self) -> None:
        self._is_closed.set()

    @contextmanager
    def announcing(self, path: str, verdict: Verdict) -> Iterator[None]:
        self._under_way = None if verdict == "undecided" else (path, verdict)
        try:
            yield
        finally:
            self._under_way = None

    def _watch(self) -> None:
        announced = None
        while True:
            level = self._under_way
            if self._is_closed.wait(_PATIENCE):
                return
            if level and level is self._under_way and level is not announced:
                path, verdict = announced = level
                tell(
                    f"{printable(path)}: the verdict is {verdict}. Still working out the shortest "
                    f"moves and other details, for as long as --seconds allows ({self._limit})"
                )
