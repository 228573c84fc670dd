"""How much memory a search may take, and the error for going past it."""

from __future__ import annotations

import sys
from numbers import Real
from typing import TYPE_CHECKING

from ..kernels.cells import HORIZON
from ..kernels.memory import Budget
from ..model.errors import InputError, LimitError, quoted

if TYPE_CHECKING:
    from threading import Event

DEFAULT_BUDGET = 2_000_000_000


class Spending:
    """A context that gives out a Budget, and turns running out of it into a LimitError."""

    def __init__(self, size: float, stop: Event | None = None) -> None:
        if isinstance(size, bool) or not isinstance(size, int | Real) or not size >= 1:
            raise InputError(f"the budget must be a positive number of bytes, not {quoted(size)}")
        self.size = int(min(size, sys.maxsize // 2))
        self.stop = stop

    def __enter__(self) -> Budget:
        return Budget(self.size, self.stop)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, MemoryError):
            # The traceback's frames would keep the search's memory alive.
            error.__traceback__ = None
            size = f"{self.size / 1e6:,g} MB" if self.size >= 1e6 else f"{self.size:,} bytes"
            raise LimitError(
                f"gave up: the search needs more than its budget of {size}, or "
                "more memory than is free. Raise the budget, or use fewer keys"
            ) from None
        if isinstance(error, OverflowError):
            raise LimitError(f"gave up: a route would take over {HORIZON:,} moves") from None
