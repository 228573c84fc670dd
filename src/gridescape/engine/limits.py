"""How much memory and time a call may take, and the error for going past them."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from numbers import Real
from time import monotonic
from typing import TYPE_CHECKING

from ..kernels.arrays.cells import HORIZON
from ..kernels.containers.memory import Budget
from ..model.errors import InputError, LimitError, quoted
from . import shortcuts
from .solver import Solver

if TYPE_CHECKING:
    from threading import Event

DEFAULT_BUDGET = 2_000_000_000


class Limits:
    """A context that gives out a Solver, and turns running out into a LimitError.

    The clock starts when the limits are made. They may be entered several times.
    """

    __slots__ = ("_seconds", "_size", "_solver")

    def __init__(
        self,
        budget: float = DEFAULT_BUDGET,
        seconds: float | None = None,
        stop: Event | None = None,
    ) -> None:
        self._size = DEFAULT_BUDGET if budget is DEFAULT_BUDGET else _checked_size(budget)
        expires = inf
        if seconds is not None:
            if not _is_number(seconds) or not seconds > 0:
                raise InputError(f"seconds must be a positive number, not {quoted(seconds)}")
            expires = monotonic() + float(min(seconds, sys.maxsize))
        self._seconds = seconds
        self._solver = Solver(Budget(self._size, expires, stop), shortcuts.in_use)

    def __enter__(self) -> Solver:
        return self._solver

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is None:
            return
        self._solver.memory.clear()
        if isinstance(error, MemoryError | TimeoutError | OverflowError):
            # The traceback's frames would keep the search's memory alive.
            error.__traceback__ = None
            raise LimitError(f"gave up: {self._cause(error)}") from None

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """Meanwhile, allow only this part of the time that is left."""
        budget, now = self._solver.budget, monotonic()
        expires = budget.expires
        budget.expires = min(expires, now + part * (expires - now))
        try:
            yield
        finally:
            budget.expires = expires

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """Meanwhile, allow only this much work, in units of up to about 20 ns."""
        budget = self._solver.budget
        allowed = budget.allowed_work
        budget.allowed_work = granted = min(allowed, work)
        try:
            yield
        finally:
            budget.allowed_work = allowed - (granted - budget.allowed_work)

    def _cause(self, error: BaseException) -> str:
        if isinstance(error, OverflowError):
            return f"a route would take over {HORIZON:,} ticks. Use smaller ticks or costs"
        if isinstance(error, TimeoutError) and self._solver.budget.allowed_work < 0:
            return "the search needs more work than is set aside for it"
        if isinstance(error, TimeoutError):
            return (
                f"the search needs more than its {float(self._seconds or 0):g} s. Allow more time"
            )
        size = f"{self._size / 1e6:,g} MB" if self._size >= 1e6 else f"{self._size:,} bytes"
        return (
            f"the search needs more than its budget of {size}, or more memory than is free. "
            "Raise the budget, or use fewer keys or crates"
        )


def _checked_size(budget: float) -> int:
    if not _is_number(budget) or not budget >= 1:
        raise InputError(f"the budget must be a positive number of bytes, not {quoted(budget)}")
    return int(min(budget, sys.maxsize // 2))


def _is_number(value: object) -> bool:
    return isinstance(value, int | Real) and not isinstance(value, bool)
