"""Answers a question about a world: by the first shortcut that may, or by the general search."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, TypeVarTuple

from ..kernels.containers.memory import Budget
from .rules.guarantees import Guarantee

# Not `from __future__ import annotations`: NamedTuple would compile each one, at every start.
if TYPE_CHECKING:
    from .rules.world import World

Answer = TypeVar("Answer")
Given = TypeVarTuple("Given")  # what a question takes besides the world


class Question(Generic[Answer, *Given]):
    """Something to ask of a world, with the general search that answers it for every level."""

    def __init__(self, general: Callable[["World", "Solver", *Given], Answer]) -> None:
        self.general = general


class DeclinedError(Exception):
    """A shortcut finds that it would cost too much, or that the search outgrows it.

    What is known beforehand about being right belongs in its `needs`.
    """


class Shortcut(NamedTuple):
    """A quicker way to the same answer. `needs` is about being right, and `pays` about speed."""

    name: str
    answer: Callable[..., Any]
    needs: frozenset[Guarantee]
    pays: Callable[["World"], bool]


Table = Mapping[Question[Any, *tuple[Any, ...]], Sequence[Shortcut]]


class Solver:
    __slots__ = ("_table", "budget", "memory")

    def __init__(self, budget: Budget, table: Table) -> None:
        self.budget, self._table = budget, table
        self.memory: dict[object, Any] = {}  # what shortcuts keep from one question to the next

    def ask(self, question: Question[Answer, *Given], world: "World", *given: *Given) -> Answer:
        self.budget.add_work(2000 + len(world.grid.cells) // 8)
        guarantees = world.guarantees
        for shortcut in self._table.get(question, ()):
            if shortcut.needs <= guarantees and shortcut.pays(world):
                try:
                    answer: Answer = shortcut.answer(world, self, *given)
                except DeclinedError:
                    continue
                return answer
        return question.general(world, self, *given)

    @contextmanager
    def within(self, size: int) -> Iterator[None]:
        """Meanwhile, allow only this many more bytes."""
        withheld = max(self.budget.left - size, 0)
        self.budget.left -= withheld
        try:
            yield
        finally:
            self.budget.left += withheld

    def without(self, question: Question[Any], name: str) -> "Solver":
        """For a shortcut that asks its own question of simpler worlds."""
        others = [shortcut for shortcut in self._table[question] if shortcut.name != name]
        return Solver(self.budget, {**self._table, question: others})
