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
    r"""The exact output that the judge of a problem, given by id or file, expects for this input.

    Raises InputError for a bad problem or input, and LimitError past `budget` bytes or `seconds`.

    >>> ge.judge("boj3055", "1 4\nS..D")
    '3\n'
    """
    problem = find_problem(problem_id)
    if not isinstance(text, str):
        raise InputError(f"a judge's input must be text, not {quoted(text)}")
    return answer_all(problem, text.removeprefix("\ufeff").splitlines(), Limits(budget, seconds))
