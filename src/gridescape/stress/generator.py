"""Seeded inputs in which the mechanics matter.

A small case is drawn again and again until it meets an aim: to escape, to fail, to be won or lost
by one tick, or to tell the rules from one of their misreadings.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from random import Random

from ..engine.answers import margin, solve
from ..judges.answers import answer_case
from ..judges.problem import Draft, Problem
from ..judges.reading import level_of
from ..model.errors import GridEscapeError, LimitError
from ..model.level import Level
from .drafts import STYLES, random_draft
from .legality import is_legal
from .misreadings import Misreading, misreadings_of

SIZES = ("tiny", "small", "medium", "large")
_LONGEST_SIDE = {"tiny": 4, "small": 8, "medium": 30}
_TRIES = {"tiny": 60, "small": 60, "medium": 6, "large": 1}
_BUDGET = 20_000_000  # a case that needs more is too hard to be fair

Aim = Callable[[Level], bool]


def usual_size(number: int) -> str:
    """The cycle's length shares no factor with the number of styles, so each gets its turn."""
    return ("small", "tiny", "medium", "small", "tiny", "large")[number % 6]


def generate(
    problem: Problem, seed: int, number: int, size: str, suspects: Sequence[Misreading] = ()
) -> list[Draft]:
    """The cases of one input. Large ones take each style in turn, as `number` counts up."""
    rng = Random(f"{problem.id} {seed} {number} {size}")
    aims = [partial(_tells_apart, problem, wrong) for wrong in suspects] or _aims(problem, rng)
    most = problem.limits.cases
    if size == "large":
        style = STYLES[number % len(STYLES)]
        drafts = [_case(problem, rng, size, [_escapes(problem)], style, thin=number % 7 == 6)]
        others = rng.choice([0, 0, 1, most - 1]) if most > 1 else 0
        drafts += [_case(problem, rng, "small", [lambda _: True]) for _ in range(others)]
        rng.shuffle(drafts)
        return drafts
    return [_case(problem, rng, size, aims) for _ in range(min(most, rng.choice([1, 2, 2, 4])))]


def _escapes(problem: Problem) -> Aim:
    return lambda level: answer_case(problem.answer, level) not in (problem.answer.failure, "0")


def _aims(problem: Problem, rng: Random) -> Sequence[Aim]:
    escapes = _escapes(problem)
    wrong = [
        partial(_tells_apart, problem, misreading) for misreading in misreadings_of(problem.id)
    ]
    close = _doubles_back if problem.legend.symbols_of("key") else _is_close_race
    waits = [[lambda level: 0 < margin(level) < inf]] * 2 * (problem.answer.kind == "margin")
    fails = [lambda level: not escapes(level)]
    return rng.choice([[escapes], fails, [close], wrong, wrong, *waits])


def _is_close_race(level: Level) -> bool:
    return margin(level) in (-1, 0)


def _doubles_back(level: Level) -> bool:
    route = solve(level)
    return route is not None and len(set(route.cells)) < len(route.cells)


def _tells_apart(problem: Problem, wrong: Misreading, level: Level) -> bool:
    with suppress(GridEscapeError):
        return answer_case(wrong.answer, wrong.change(level)) != answer_case(problem.answer, level)
    return False


def _case(
    problem: Problem,
    rng: Random,
    size: str,
    aims: Sequence[Aim],
    style: str = "",
    thin: bool = False,
) -> Draft:
    aim, tries = rng.choice(aims), _TRIES[size]
    while True:
        chosen = style or rng.choice(["scattered"] * 6 + ["open", "maze"] * 2 + ["snake"])
        height, width = _shape(problem, rng, size, thin)
        draft = random_draft(problem, rng, height, width, chosen)
        if not is_legal(problem, draft._replace(deadline=1)):
            continue
        try:
            route = (
                solve(level_of(problem, draft), budget=_BUDGET)
                if problem.legend.symbols_of("key")
                else None
            )
        except LimitError:
            continue
        if "deadline" in problem.framing.header:
            steps = route.steps if route else rng.randint(1, 50)
            draft = draft._replace(
                deadline=rng.choice([steps, steps + 1, steps + 1, 2 * steps + 50])
            )
        tries -= 1
        if not tries or aim(level_of(problem, draft)):
            return draft


def _shape(problem: Problem, rng: Random, size: str, thin: bool) -> tuple[int, int]:
    least, most = problem.limits.side
    if size == "large":
        other = max(least, min(most, problem.limits.cells[1] // most))
        sides = [most, least if thin else other - rng.choice([0, 0, 1])]
    else:
        # A border that is all wall, or is the goal, leaves less room to play in.
        rim = 2 * problem.limits.walled + (problem.rules.goal == "edge")
        longest = min(most, _LONGEST_SIDE[size] + rim)
        sides = [rng.randint(least, longest), rng.randint(max(least, longest // 2), longest)]
    rng.shuffle(sides)
    return sides[0], sides[1]
