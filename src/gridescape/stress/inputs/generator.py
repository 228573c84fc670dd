"""Seeded inputs in which the mechanics matter: a small case is redrawn to meet a criterion."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations_with_replacement
from math import inf, prod
from random import Random
from typing import NamedTuple

from ...engine.answers import margin, solve
from ...engine.limits import Limits
from ...engine.rules.hazards import NEVER
from ...judges.inputs.legality import is_legal, is_square
from ...judges.inputs.levels import level_of
from ...judges.outputs.answers import value_of
from ...judges.outputs.fields import field_of
from ...judges.problem import CLOCKS, ROUTE_BOUNDS, Draft, Problem
from ...model.errors import InputError, LimitError
from ...model.level import Level, with_settings
from ..diagnose.misreadings import Misreading
from .criteria import (
    BUDGET,
    Criterion,
    anything,
    criteria_against,
    criteria_between,
    usual_criteria,
)
from .random_maps import Shape, Style, random_draft

SIZES = ("tiny", "small", "medium", "large")
_LONGEST_SIDE = {"tiny": 4, "small": 8, "medium": 30}
_TURNING_SIDE = 12  # a small map on which turns cost needs this much room for ways to rejoin
_MOST_LAYERS = {"tiny": 2, "small": 3, "medium": 6}
_TRIES = {"tiny": 30, "small": 90, "medium": 6, "large": 1}
_MOST_ILLEGAL = {"tiny": 2000, "small": 2000, "medium": 500, "large": 60}
_STAY = 30  # tries near one close case, before a fresh one is drawn
_MOST_CASES = 20  # where the problem states no limit, or a higher one than 100


class _Plan(NamedTuple):
    size: str
    style: Style | None = None  # or else any
    is_thin: bool = False
    slack: int | None = None  # for the smallest inputs, how far from the very smallest they may be


# Those that find the most come first, as a slow program gets through only a few.
_LARGE = (
    *(
        _Plan("large", style)
        for style in ("snake", "open", "scattered", "chase", "crowded", "maze")
    ),
    _Plan("large", "scattered", is_thin=True),
)
LARGE_STYLES = len(_LARGE)


def usual_size(number: int) -> str:
    """The cycle's length shares no factor with those of the plans, so each gets its turn."""
    return ("small", "tiny", "medium", "small", "tiny", "large")[number % 6]


def generate(
    problem: Problem, seed: int, number: int, size: str, suspects: Sequence[Misreading] = ()
) -> list[Draft]:
    """The cases of one input. Large ones take each style in turn, as `number` counts up."""
    rng = Random(f"{problem.id} {seed} {number} {size}")
    most = problem.limits.cases if problem.limits.cases <= 100 else _MOST_CASES
    if size == "large":
        drafts = [_case(problem, rng, _LARGE[number % len(_LARGE)], anything)]
        others = rng.choice([0, 0, 1, most - 1]) if most > 1 else 0
        drafts += [_case(problem, rng, _Plan("small"), anything) for _ in range(others)]
        rng.shuffle(drafts)
        return drafts
    cases = range(min(most, rng.choice([1, 2, 2, 4])))
    if size == "tiny" and number % 5 in (0, 3) and not suspects:
        smallest = _Plan(size, "jumble", slack=0 if number % 5 == 0 else 1)
        return [_case(problem, rng, smallest, anything) for _ in cases]
    if suspects:
        criteria = criteria_against(problem, rng, suspects) + 2 * criteria_between(
            problem, rng, suspects
        )
        return [_case(problem, rng, _Plan(size), rng.choice(criteria)) for _ in cases]
    # Each criterion gets its turn, in an order that depends on the seed alone.
    criteria = usual_criteria(problem, rng)
    Random(f"{problem.id} {seed} {size}").shuffle(criteria)
    drafts = [
        _case(problem, rng, _Plan(size), criteria[(number + 7 * at) % len(criteria)])
        for at in cases
    ]
    if len(drafts) < most and number % 3 == 0:
        drafts.append(drafts[-1])  # whatever a program fails to clear is then in the way
    return drafts


def _case(problem: Problem, rng: Random, plan: _Plan, criterion: Criterion) -> Draft:
    """Once a case is close, those a cell or two away meet a criterion sooner than fresh ones."""
    close: Draft | None = None
    for tries in range(_TRIES[plan.size]):
        nearby = close and tries % _STAY and _nearby(problem, rng, close)
        draft = nearby or _legal_draft(problem, rng, plan)
        level = level_of(problem, draft)
        if criterion(draft, level):
            return draft
        if _is_close(problem, level):
            close = draft
        elif not nearby:
            close = None
    return close or draft


def _is_close(problem: Problem, level: Level) -> bool:
    """Whether a small difference in the rules could change the answer."""
    if level.start is None or not problem.legend.symbols_of("hazard"):
        return False
    if problem.answer.question == "margin":
        return 0 <= margin(level) < inf
    return -2 <= margin(level) <= 1


def _nearby(problem: Problem, rng: Random, draft: Draft) -> Draft:
    """With two cells swapped, or a hazard, a wall or floor on one."""
    cells, symbols_of = list("".join(draft.rows)), problem.legend.symbols_of
    free = symbols_of("floor") + symbols_of("wall") + symbols_of("hazard")
    for _ in range(rng.randint(1, 2)):
        one, other = rng.randrange(len(cells)), rng.randrange(len(cells))
        if rng.random() < 0.5:
            cells[one], cells[other] = cells[other], cells[one]
        elif rng.random() < 0.3 and symbols_of("floor")[0] == cells[one]:
            cells[one] = symbols_of("hazard")[0]
        elif cells[one] in free:
            cells[one] = rng.choice(free)
    changed = draft.redrawn("".join(cells))
    return changed if is_legal(problem, changed) else draft


def _legal_draft(problem: Problem, rng: Random, plan: _Plan) -> Draft:
    for illegal in range(_MOST_ILLEGAL[plan.size]):
        style = plan.style or _any_style(problem, rng)
        if plan.size == "large" and illegal > 20:
            style = rng.choice(["open", "maze", "scattered"])
        draft = random_draft(problem, rng, _shape(problem, rng, plan, illegal), style)
        if problem.answer.question == "farthest" and plan.size == "large" and rng.random() < 0.7:
            draft = _without_pockets(problem, draft)
        with suppress(LimitError):
            if legal := _made_legal(problem, rng, draft):
                return legal
    raise InputError(
        f"found no legal {plan.size} input for {problem.id}. Check that its limits can all be met"
    )


def _any_style(problem: Problem, rng: Random) -> Style:
    shares: dict[Style, int] = {"scattered": 12, "open": 3, "maze": 4, "snake": 1, "chase": 1}
    if problem.answer.question == "margin":
        shares["chase"] = 6
    if problem.rules.ticks["turn"]:
        shares["braid"] = 30  # only where ways rejoin does the heading matter
    return rng.choices(list(shares), list(shares.values()))[0]


def _without_pockets(problem: Problem, draft: Draft) -> Draft:
    """Walls on the floor that no source reaches, as nearly every large random map has some."""
    wall = problem.legend.symbols_of("wall")[:1]
    with Limits() as solver:
        field = field_of(problem.answer, level_of(problem, draft), solver)
    cells = zip("".join(draft.rows), field, strict=True)
    return draft.redrawn("".join([wall or cell if far == NEVER else cell for cell, far in cells]))


def _made_legal(problem: Problem, rng: Random, draft: Draft) -> Draft | None:
    """With numbers that matter: few breaks and jumps, and about as much time as is needed."""
    limits = problem.limits
    ranges = {n: limits.range_of(n, draft.cells) for n in ROUTE_BOUNDS if problem.framing.has(n)}
    clock = next((name for name in CLOCKS if name in ranges), None)
    for name, (least, most) in ranges.items():
        top = min(most, least + draft.cells)
        chosen = rng.choice([least, least + 1, least + 1, least + 2, rng.randint(least, top), top])
        draft = draft.with_numbers({name: min(top, top if name == clock else chosen)})
    has_keys = bool(problem.legend.symbols_of("key"))
    if not is_legal(problem, draft, Limits(BUDGET) if has_keys else None):
        return None
    if has_keys and not clock:
        value_of(problem.answer, level_of(problem, draft), Limits(BUDGET))  # raises if too hard
    if clock:
        level = with_settings(level_of(problem, draft), time_limit=None)
        route = level.start and solve(level, budget=BUDGET if has_keys else inf)
        needed = (route.ticks if route else rng.randint(1, 50)) + (clock == "deadline")
        time = rng.choice([needed // 2, needed - 1, needed - 1, needed, needed, 2 * needed + 50])
        least, most = ranges[clock]
        draft = draft.with_numbers({clock: max(least, min(most, time))})
        return draft if is_legal(problem, draft) else None
    return draft


def _shape(problem: Problem, rng: Random, plan: _Plan, illegal: int) -> Shape:
    """A size that keeps giving illegal cases grows, as the problem may need more room."""
    limits = problem.limits
    least, most = limits.side
    fewest, tallest = limits.range_of("layers", 0) if problem.framing.has("layers") else (1, 1)
    if plan.size == "large":
        longest = max(least, min(most, limits.cells[1] // (least * fewest)))
        if is_square(problem):
            longest = min(longest, int((limits.cells[1] // fewest) ** 0.5))
        other = max(least, min(most, limits.cells[1] // (longest * fewest)))
        is_thin = plan.is_thin and illegal < 10
        sides = [longest, least if is_thin else max(least, other - rng.choice([0, 0, 1]))]
        layers = max(fewest, min(tallest, limits.cells[1] // (sides[0] * sides[1])))
    elif plan.slack is not None:
        lengths = range(least, min(most, least + plan.slack + 3 + illegal // 50) + 1)
        by_area = sorted(combinations_with_replacement(lengths, 2), key=prod)
        rank = illegal // 4 + rng.randint(0, 4 * plan.slack)
        sides = list(by_area[min(rank, len(by_area) - 1)])
        layers = rng.randint(fewest, min(tallest, fewest + plan.slack + illegal // 50))
    else:
        # A border that is all wall, or is the goal, leaves less room to play in.
        rim = 2 * ("walled" in limits.require) + (problem.rules.goal == "edge")
        has_turns = plan.size == "small" and problem.rules.ticks["turn"]
        usual = _TURNING_SIDE if has_turns else _LONGEST_SIDE[plan.size]
        longest = min(most, max(usual + rim, least + 1) + illegal // 200)
        sides = [rng.randint(least, longest), rng.randint(max(least, longest // 2), longest)]
        layers = rng.randint(fewest, max(fewest, min(tallest, _MOST_LAYERS[plan.size])))
    if is_square(problem):
        return Shape(max(sides), max(sides), layers)
    rng.shuffle(sides)
    return Shape(sides[0], sides[1], layers)
