"""Prints what a judge expects."""

from collections.abc import Iterable
from contextlib import nullcontext
from math import inf

from ..analysis.margin import find_margin
from ..engine.budget import DEFAULT_BUDGET, Spending
from ..engine.ground import flood, locks_of
from ..engine.search import find_route
from ..kernels.cells import EXIT
from ..model.errors import InputError, inside, quoted
from ..model.level import Level
from .catalogue import find_problem
from .problem import Answer, Problem
from .reading import read_cases


def judge(problem_id: str, text: str, *, budget: float = DEFAULT_BUDGET) -> str:
    """The exact output that a problem's judge expects for this input."""
    problem = find_problem(problem_id)
    if not isinstance(text, str):
        raise InputError(f"a judge's input must be text, not {quoted(text)}")
    return answer_all(problem, text.removeprefix("\ufeff").splitlines(), budget)


def answer_all(problem: Problem, lines: Iterable[str], budget: float) -> str:
    answers = []
    for number, level in enumerate(read_cases(problem, lines), 1):
        with nullcontext() if problem.framing.cases == "one" else inside(f"case {number}"):
            answers.append(answer_case(problem.answer, level, budget) + "\n")
    return "".join(answers)


def answer_case(answer: Answer, level: Level, budget: float = DEFAULT_BUDGET) -> str:
    with Spending(budget) as allowance:
        if answer.kind == "exits-reached":
            seen = flood(level, locks_of(level), allowance, goal_ends_run=False).seen
            return str(sum(seen[cell] for cell in level._grid.find(EXIT)))
        if answer.kind == "margin":
            margin = find_margin(level, allowance)
            return (
                answer.failure if margin < 0 else answer.success if margin == inf else str(margin)
            )
        route = find_route(level, allowance)
    if route is None:
        return answer.failure
    if answer.kind == "route":
        return f"{answer.success}\n{route.steps}\n{route.moves}"
    return answer.success if answer.kind == "yes-no" else str(route.steps + answer.extra_moves)
