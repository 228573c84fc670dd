"""Plain grids, against the peers."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np

import gridescape as ge

from . import peers
from .measuring import Absent, Row, at_least, check, ms, side_by_side, timed, times
from .peers import Cell, Walkable
from .terrain import each_grid, far_apart


def distances() -> Iterator[Row]:
    """`distances` from 16 sources"""

    def sources(walkable: Walkable) -> tuple[list[Cell]]:
        chosen = np.random.default_rng(0).choice(np.argwhere(walkable), 16).tolist()
        return ([(row, column) for row, column in chosen],)

    def agree(ours: Any, theirs: Any) -> bool:
        return np.array_equal(ours, np.where(theirs < 1e8, theirs.astype(float), ge.NEVER))

    return _race("field", ge.distances, sources, agree, each=15, mean=25)


def far_route() -> Iterator[Row]:
    """One far route: `from_array`, `solve` and `.moves`"""
    return _race("route", _route, far_apart, int.__eq__, each=2, mean=8)


def near_route() -> Iterator[Row]:
    """A route of 10 moves on an open grid"""
    rivals = _rivals("route")
    for side in (10, 100, 1000):
        arguments = np.ones((side, side), bool), (0, 0), (5, 5)
        runs = [partial(work, *arguments) for work in (_route, *rivals.values())]
        check({run() for run in runs}, {10})
        own, *others = side_by_side(*runs, rounds=15)
        yield _compared(f"{side} x {side}", own, *min(zip(others, rivals, strict=True)))


def _route(walkable: Walkable, start: Cell, goal: Cell) -> int:
    return len(ge.solve(ge.Level.from_array(walkable, start, [goal])).moves)


def _rivals(job: str) -> dict[str, Callable[..., Any]]:
    rivals = peers.installed(job)
    if not rivals:
        raise Absent('no peer is installed. Run pip install ".[bench]"')
    print(f"Peers: {', '.join(rivals)}.\n")
    return rivals


def _compared(grid: str, own: float, best: float, peer: str) -> Row:
    theirs = f"{ms(best)} ({peer})"
    return {"Grid": grid, "gridescape": ms(own), "Fastest peer": theirs, "Ratio": times(best / own)}


def _race(
    job: str,
    ours: Callable[..., Any],
    arguments_for: Callable[[Walkable], tuple[Any, ...]],
    agree: Callable[[Any, Any], bool],
    each: float,
    mean: float,
) -> Iterator[Row]:
    rivals = _rivals(job)
    for rival in rivals.values():
        rival(np.ones((9, 9), bool), *arguments_for(np.ones((9, 9), bool)))  # imports it
    ratios = []
    for name, walkable, counts in each_grid():
        arguments = (walkable, *arguments_for(walkable))
        answer, trials = ours(*arguments), {}
        for peer, rival in rivals.items():
            trials[peer], theirs = timed(partial(rival, *arguments))
            check((name, peer, agree(answer, theirs)), (name, peer, True))
        finalists = [peer for peer in trials if trials[peer] < 2 * min(trials.values())]
        runs = [partial(work, *arguments) for work in (ours, *map(rivals.get, finalists))]
        own, *others = side_by_side(*runs, rounds=15 if counts else 2)
        best, peer = min(zip(others, finalists, strict=True))
        ratios += [best / own] * counts
        target = at_least(best / own, each) if counts else ""
        yield _compared(name, own, best, peer) | {"Target": target}
    overall = geometric_mean(ratios)
    yield {
        "Grid": "mean, without the 4000s",
        "Ratio": times(overall),
        "Target": at_least(overall, mean),
    }
