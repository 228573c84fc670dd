"""Grids with costs and diagonals, against the peers."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from statistics import geometric_mean
from typing import Any

import numpy as np

import gridescape as ge

from . import weighted_peers
from .measuring import Absent, Row, at_least, check, ms, side_by_side, timed, times
from .peers import Cell, Walkable
from .terrain import each_grid
from .weighted_peers import Terrain, Unsupported


def _with_costs(walkable: Walkable) -> Terrain:
    return Terrain(walkable, np.random.default_rng(1).integers(1, 10, walkable.shape, np.uint8))


TERRAINS: dict[str, Callable[[Walkable], Terrain]] = {
    "costs 1-9": _with_costs,
    "diagonals 1:1, cut": partial(Terrain, diagonal=1),
    "diagonals 2:3, cut": partial(Terrain, straight=2, diagonal=3),
    "diagonals 2378:3363, solid": partial(Terrain, straight=2378, diagonal=3363, corners="solid"),
}


def fields() -> Iterator[Row]:
    """`distances` from 16 sources, with costs and with diagonals"""

    def ours(terrain: Terrain, sources: list[Cell]) -> Any:
        return ge.distances(terrain.walkable, sources, terrain.costs, **terrain.movement())

    def sources(walkable: Walkable) -> tuple[list[Cell]]:
        chosen = np.random.default_rng(0).choice(np.argwhere(walkable), 16).tolist()
        return ([(row, column) for row, column in chosen],)

    def agree(ours: Any, theirs: Any) -> bool:
        return np.array_equal(ours, np.where(theirs < 1e9, theirs.astype(float), ge.NEVER))

    return _race("field", ours, sources, agree, each=4, mean=8)


def _race(
    job: str,
    ours: Callable[..., Any],
    arguments_for: Callable[[Walkable], tuple[Any, ...]],
    agree: Callable[[Any, Any], bool],
    each: float,
    mean: float,
) -> Iterator[Row]:
    rivals = weighted_peers.installed(job)
    if "scipy" not in rivals:
        raise Absent(
            'SciPy, which alone takes every terrain, is absent. Run pip install ".[bench]"'
        )
    print(f"Peers: {', '.join(rivals)}.\n")
    tiny = np.ones((9, 9), bool)
    for rival in rivals.values():
        rival(Terrain(tiny), *arguments_for(tiny))  # imports it
    grids = {name: grid for name, grid, _ in takewhile(lambda entry: entry[-1], each_grid())}
    for work, terrain_of in TERRAINS.items():
        ratios = []
        for name, walkable in grids.items():
            arguments = (terrain_of(walkable), *arguments_for(walkable))
            answer, trials = ours(*arguments), {}
            for peer, rival in rivals.items():
                with suppress(Unsupported):
                    trials[peer], theirs = timed(partial(rival, *arguments))
                    check((work, name, peer, agree(answer, theirs)), (work, name, peer, True))
            finalists = [peer for peer in trials if trials[peer] < 2 * min(trials.values())]
            runs = [partial(run, *arguments) for run in (ours, *map(rivals.get, finalists))]
            own, *others = side_by_side(*runs, rounds=7)
            best, peer = min(zip(others, finalists, strict=True))
            ratios.append(best / own)
            timings = {"gridescape": ms(own), "Fastest peer": f"{ms(best)} ({peer})"}
            yield {"Work": work, "Grid": name} | timings | judged(best / own, each)
        yield {"Work": work, "Grid": "mean"} | judged(geometric_mean(ratios), mean)


def judged(ratio: float, target: float) -> Row:
    return {"Ratio": times(ratio), "Target": at_least(ratio, target)}
