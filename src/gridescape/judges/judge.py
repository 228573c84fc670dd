"""Answers an input for a problem that is given by its id or its file."""

import os

from ..engine.limits import DEFAULT_BUDGET, Limits
from ..model.errors import InputError, quoted
from .catalogue import find_problem
from .outputs.answers import answer_all


def judge(
    problem_id: str | os.PathLike[str],
    text: str,
    *,
    budget: float = DEFAULT_BUDGET,
    seconds: float | None = None,
) -> str:
    """The exact output that a problem's judge expects for this input.

    A problem is given by its id, or by the path of a problem file.
    """
    problem = find_problem(problem_id)
    if not isinstance(text, str):
        raise InputError(f"a judge's input must be text, not {quoted(text)}")
    return answer_all(problem, text.removeprefix("\ufeff").splitlines(), Limits(budget, seconds))
