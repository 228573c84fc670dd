"""Large levels with a fire."""

from collections.abc import Iterator
from functools import cache, partial

import gridescape as ge

from . import plain
from .measuring import Row, against, at_least, at_most, check, ms, side_by_side, times
from .terrain import as_text, far_apart, generated

KINDS = ("open", "random", "maze")


@cache
def chase(kind: str) -> str:
    """A 1000 x 1000 level in which the fire starts 20 cells behind the player."""
    walkable = generated(kind, 1000)
    fire, goal = far_apart(walkable)
    start = ge.solve(ge.Level.from_array(walkable, fire, [goal])).cells[20]
    return as_text(walkable, {fire: "*", start: "@", goal: ">"})


def against_plain_python() -> Iterator[Row]:
    """1000 x 1000 with a fire: `parse` and `solve`"""

    def ours(text: str) -> int:
        return ge.solve(ge.parse(text)).steps

    for kind in KINDS:
        runs = partial(ours, chase(kind)), partial(plain.outrun_fire, chase(kind))
        check(*(run() for run in runs))
        own, theirs = side_by_side(*runs, rounds=4)
        yield {"Grid": kind} | against("Python with a deque", own, theirs, 20)


def derived_answers() -> Iterator[Row]:
    """Derived answers on 1000 x 1000 with a fire"""
    for kind in KINDS:
        level = ge.parse(chase(kind))
        check((ge.margin(level), ge.latest_departure(level)[level.start]), (19, 19))
        for work, name, yardstick in (
            (
                ge.latest_departure,
                "distances",
                partial(ge.distances, generated(kind, 1000), [level.start]),
            ),
            (ge.margin, "solve", partial(ge.solve, level)),
        ):
            own, other = side_by_side(partial(work, level), yardstick)
            yield {
                "Grid": kind,
                "Call": f"`{work.__name__}` {ms(own)}",
                "Against": f"`{name}` {ms(other)}",
                "Cost": times(own / other),
                "Target": at_most(own / other, 5),
            }


def two_threads() -> Iterator[Row]:
    """`solve_many` on 60 such levels"""
    from concurrent.futures import ThreadPoolExecutor

    levels = [ge.parse(chase(kind)) for kind in KINDS] * 20
    with ThreadPoolExecutor(2) as executor:
        runs = (lambda: list(map(ge.solve, levels)), lambda: list(ge.solve_many(levels, executor)))
        check(*(run() for run in runs))
        one, two = side_by_side(*runs, rounds=5)
    yield {
        "A loop": ms(one),
        "Two threads": ms(two),
        "Ratio": times(one / two),
        "Target": at_least(one / two, 1.6),
    }
