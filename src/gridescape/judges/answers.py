"""Prints what a judge expects."""

from collections.abc import Iterable
from contextlib import nullcontext
from math import inf

from ..engine.answers import count_reached, find_route
from ..engine.limits import DEFAULT_BUDGET, Limits
from ..engine.questions import MARGIN
from ..engine.world import World
from ..model.errors import InputError, inside, quoted
from ..model.level import Level
from ..model.roles import Role
from .catalogue import find_problem
from .problem import Answer, Problem
from .reading import read_cases


def judge(
    problem_id: str, text: str, *, budget: float = DEFAULT_BUDGET, seconds: float | None = None
) -> str:
    """The exact output that a problem's judge expects for this input."""
    problem = find_problem(problem_id)
    if not isinstance(text, str):
        raise InputError(f"a judge's input must be text, not {quoted(text)}")
    return answer_all(problem, text.removeprefix("\ufeff").splitlines(), Limits(budget, seconds))


def answer_all(problem: Problem, lines: Iterable[str], limits: Limits) -> str:
    answers = []
    for number, level in enumerate(read_cases(problem, lines), 1):
        with nullcontext() if problem.framing.cases == "one" else inside(f"case {number}"):
            answers.append(answer_case(problem.answer, level, limits) + "\n")
    return "".join(answers)


def answer_case(answer: Answer, level: Level, limits: Limits | None = None) -> str:
    world = World(level)
    with limits or Limits() as solver:
        if answer.kind == "exits-reached":
            return str(count_reached(world, Role("exit"), solver))
        if answer.kind == "margin":
            margin = solver.ask(MARGIN, world)
            return (
                answer.failure if margin < 0 else answer.success if margin == inf else str(margin)
            )
        route = find_route(world, solver)
    if route is None:
        return answer.failure
    if answer.kind == "route":
        return f"{answer.success}\n{route.steps}\n{route.moves}"
    return answer.success if answer.kind == "yes-no" else str(route.steps + answer.extra_moves)
