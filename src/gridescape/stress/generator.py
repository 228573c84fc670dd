"""Seeded inputs in which the mechanics matter.

A small case is drawn again and again until it meets an aim: to escape, to fail, to be won or lost
by one tick, or to tell the rules from a misreading of them or from a common slip.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from ..engine.answers import margin, solve
from ..engine.hazards import NEVER
from ..engine.limits import Limits
from ..judges.answers import answer_case, value_of
from ..judges.fields import field_of
from ..judges.legality import is_legal, is_square
from ..judges.levels import level_of
from ..judges.problem import ALLOWANCES, Draft, Problem
from ..model.errors import GridEscapeError, InputError, LimitError
from ..model.level import Level, with_settings
from . import slips
from .drafts import Shape, Style, random_draft
from .misreadings import Misreading, misreadings_of

SIZES = ("tiny", "small", "medium", "large")
_LONGEST_SIDE = {"tiny": 4, "small": 8, "medium": 30}
_MOST_LAYERS = {"tiny": 2, "small": 3, "medium": 6}
_TRIES = {"tiny": 60, "small": 60, "medium": 6, "large": 1}
_MOST_ILLEGAL = {"tiny": 2000, "small": 2000, "medium": 500, "large": 60}
_MOST_CASES = 20  # where the problem states no limit, or a higher one than 100
_BUDGET = 20_000_000  # a case with keys that needs more is too hard to be fair

Aim = Callable[[Draft, Level], bool]


class _Plan(NamedTuple):
    size: str
    style: Style | None = None  # or else any
    is_thin: bool = False
    slack: int | None = None  # for the smallest inputs, by how much a side may pass the least


# Those that find the most come first, as a slow program gets through only a few.
_LARGE = (
    *(
        _Plan("large", style)
        for style in ("snake", "open", "scattered", "chase", "crowded", "maze")
    ),
    _Plan("large", "scattered", is_thin=True),
)
_STYLES: dict[Style, int] = {"scattered": 12, "open": 3, "maze": 4, "snake": 1, "chase": 1}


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
        drafts = [_case(problem, rng, _LARGE[number % len(_LARGE)], _anything)]
        others = rng.choice([0, 0, 1, most - 1]) if most > 1 else 0
        drafts += [_case(problem, rng, _Plan("small"), _anything) for _ in range(others)]
        rng.shuffle(drafts)
        return drafts
    cases = range(min(most, rng.choice([1, 2, 2, 4])))
    if size == "tiny" and number % 5 in (0, 3) and not suspects:
        smallest = _Plan(size, "jumble", slack=0 if number % 5 == 0 else 1)
        return [_case(problem, rng, smallest, _anything) for _ in cases]
    aims = _against(problem, rng, suspects) or _aims(problem, rng)
    return [_case(problem, rng, _Plan(size), rng.choice(aims)) for _ in cases]


def _anything(draft: Draft, level: Level) -> bool:
    return True


def _aims(problem: Problem, rng: Random) -> Sequence[Aim]:
    def escapes(draft: Draft, level: Level) -> bool:
        return value_of(problem.answer, level) not in (None, 0)

    def fails(draft: Draft, level: Level) -> bool:
        return not escapes(draft, level)

    symbols_of = problem.legend.symbols_of
    wrong = _against(problem, rng, misreadings_of(problem))
    slipped = _against(problem, rng, list(_slips(problem)))
    groups: list[Sequence[Aim]] = [[escapes], wrong, wrong, slipped, slipped, slipped]
    if "route" not in problem.limits.require and symbols_of("wall") + symbols_of("door"):
        groups.append([fails])
    if symbols_of("key"):
        groups.append([_doubles_back])
    elif symbols_of("hazard") and problem.framing.start != "none":
        groups.append([lambda draft, level: margin(level) in (-1, 0)])
    if problem.answer.question == "margin":
        groups += [[lambda draft, level: 0 < margin(level) < inf]] * 2
    return rng.choice([group for group in groups if group])


def _slips(problem: Problem) -> Iterator[Misreading]:
    """Programs that make these differ in their order of search, so they are aims, not diagnoses."""
    rules, framing = problem.rules, problem.framing
    if problem.answer.question != "shortest" or framing.has("layers"):
        return
    has_counter = rules.breaks or rules.jumps or framing.has("breaks") or framing.has("jumps")
    if has_counter or rules.ticks["turn"]:
        for keeps_ties in (False, True):
            search = partial(slips.by_cell_alone, keeps_ties=keeps_ties)
            yield Misreading(f"state by cell, ties {keeps_ties}", search=search)
    if any(role.cost != 1 for role in problem.legend.symbols.values()):
        search = partial(slips.by_cell_alone, keeps_ties=False, is_sorted=False)
        yield Misreading("a plain queue", search=search)
    if rules.goal == "keys" and not problem.legend.symbols_of("door"):
        yield Misreading("the nearest stop first", search=slips.nearest_key_first)


def _against(problem: Problem, rng: Random, suspects: Sequence[Misreading]) -> list[Aim]:
    """One aim for each belief, however many programs hold it."""
    shuffled = rng.sample(suspects, len(suspects))
    by_belief = {wrong.belief: wrong for wrong in shuffled}
    return [partial(_tells_apart, problem, wrong) for wrong in by_belief.values()]


def _doubles_back(draft: Draft, level: Level) -> bool:
    route = solve(level) if level.start else None
    return route is not None and len(set(route.cells)) < len(route.cells)


def _tells_apart(problem: Problem, wrong: Misreading, draft: Draft, level: Level) -> bool:
    with suppress(GridEscapeError):
        theirs = wrong.answer_to(problem, wrong.level_for(problem, draft, level), Limits(_BUDGET))
        return theirs != answer_case(problem.answer, level)
    return False


def _case(problem: Problem, rng: Random, plan: _Plan, aim: Aim) -> Draft:
    tries, illegal = count(1), 0
    while illegal < _MOST_ILLEGAL[plan.size]:
        style = plan.style or rng.choices(list(_STYLES), list(_STYLES.values()))[0]
        if plan.size == "large" and illegal > 20:
            style = rng.choice(["open", "maze", "scattered"])
        draft = random_draft(problem, rng, _shape(problem, rng, plan, illegal), style)
        if problem.answer.question == "farthest" and plan.size == "large" and rng.random() < 0.7:
            draft = _without_pockets(problem, draft)
        try:
            legal = _made_legal(problem, rng, draft)
        except LimitError:
            legal = None
        if legal is None:
            illegal += 1
        elif next(tries) >= _TRIES[plan.size] or aim(legal, level_of(problem, legal)):
            return legal
    raise InputError(
        f"found no legal {plan.size} input for {problem.id} in {illegal:,} tries. "
        "Check that its limits can all be met"
    )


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
    ranges = {n: limits.range_of(n, draft.cells) for n in ALLOWANCES if problem.framing.has(n)}
    clock = next((name for name in ("deadline", "time_limit") if name in ranges), None)
    for name, (least, most) in ranges.items():
        top = min(most, least + draft.cells)
        chosen = rng.choice([least, least + 1, least + 1, least + 2, rng.randint(least, top), top])
        draft = draft.with_numbers({name: min(top, top if name == clock else chosen)})
    has_keys = bool(problem.legend.symbols_of("key"))
    if not is_legal(problem, draft, Limits(_BUDGET) if has_keys else None):
        return None
    if has_keys and not clock:
        value_of(problem.answer, level_of(problem, draft), Limits(_BUDGET))
    if clock:
        level = with_settings(level_of(problem, draft), time_limit=None)
        route = level.start and solve(level, budget=_BUDGET if has_keys else inf)
        needed = (route.ticks if route else rng.randint(1, 50)) + (clock == "deadline")
        (least, most), time = (
            ranges[clock],
            rng.choice([needed - 1, needed, needed, 2 * needed + 50]),
        )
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
        slack = plan.slack + illegal // 6
        sides = [rng.randint(least, min(most, least + slack)) for _ in range(2)]
        layers = rng.randint(fewest, min(tallest, fewest + slack))
    else:
        # A border that is all wall, or is the goal, leaves less room to play in.
        rim = 2 * ("walled" in limits.require) + (problem.rules.goal == "edge")
        longest = min(most, max(_LONGEST_SIDE[plan.size] + rim, least + 1) + illegal // 200)
        sides = [rng.randint(least, longest), rng.randint(max(least, longest // 2), longest)]
        layers = rng.randint(fewest, max(fewest, min(tallest, _MOST_LAYERS[plan.size])))
    if is_square(problem):
        return Shape(max(sides), max(sides), layers)
    rng.shuffle(sides)
    return Shape(sides[0], sides[1], layers)
