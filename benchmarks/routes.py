"""Single routes with costs, diagonals and breaks."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from statistics import geometric_mean

import numpy as np

import gridescape as ge

from . import weighted_peers
from .measuring import Absent, Row, against, check, compiled, ms, side_by_side, timed
from .peers import Cell, Walkable
from .terrain import each_grid, far_apart, far_pairs, generated
from .weighted import TERRAINS, judged
from .weighted_peers import Terrain, Unsupported

_BREAKS = 10


def _pairs(walkable: Walkable) -> dict[str, tuple[Cell, Cell]]:
    """The two ends of the main region, and a random cell of it with one from its farthest tenth."""
    return {"ends": far_apart(walkable), "random": far_pairs(walkable, 1, seed=2)[0]}


def far_routes() -> Iterator[Row]:
    """One far route with costs and with diagonals: `Rules`, `from_array`, `solve` and `.ticks`"""
    rivals = weighted_peers.route_finders()
    if "scipy" not in rivals:
        raise Absent(
            'SciPy, which alone takes every terrain, is absent. Run pip install ".[bench]"'
        )
    print(f"Peers: {'; '.join(rivals)}. A route that is too long does not count.\n")
    for rival in rivals.values():
        rival(Terrain(np.ones((9, 9), bool)), (0, 0), (8, 8))  # imports it
    grids = [
        (name, grid, _pairs(grid))
        for name, grid, _ in takewhile(lambda entry: entry[-1], each_grid())
    ]
    for work, terrain_of in TERRAINS.items():
        ratios = []
        for name, walkable, pairs in grids:
            for pair, ends in pairs.items():
                own, best, peer = _race(rivals, terrain_of(walkable), *ends)
                ratios.append(best / own)
                timings = {"gridescape": ms(own), "Fastest peer": f"{ms(best)} ({peer})"}
                yield {"Work": work, "Grid": name, "Pair": pair} | timings | judged(best / own, 1)
        yield {"Work": work, "Grid": "mean"} | judged(geometric_mean(ratios), 3)


def _ticks(terrain: Terrain, start: Cell, goal: Cell) -> int:
    rules = ge.Rules(**terrain.movement())
    level = ge.Level.from_array(terrain.walkable, start, [goal], costs=terrain.costs, rules=rules)
    return ge.solve(level).ticks


def _race(
    rivals: dict[str, Callable[..., int]], terrain: Terrain, start: Cell, goal: Cell
) -> tuple[float, float, str]:
    """Our time, and the time and name of the fastest peer that finds a shortest route."""
    runs = {peer: partial(rival, terrain, start, goal) for peer, rival in rivals.items()}
    answers, trials = {}, {}
    for peer, run in runs.items():
        with suppress(Unsupported):
            trials[peer], answers[peer] = timed(run)
    ticks = _ticks(terrain, start, goal)
    check(ticks, answers["scipy"])
    trials = {peer: taken for peer, taken in trials.items() if answers[peer] == ticks}
    finalists = [peer for peer in trials if trials[peer] < 1.5 * min(trials.values())]
    ours = partial(_ticks, terrain, start, goal)
    own, *others = side_by_side(ours, *map(runs.get, finalists), rounds=3)
    return own, *min(zip(others, finalists, strict=True))


def with_breaks() -> Iterator[Row]:
    """1000 x 1000 with 10 breaks: `Rules`, `from_array`, `solve` and `.moves`"""

    def ours(walkable: Walkable, start: Cell, goal: Cell) -> int:
        level = ge.Level.from_array(walkable, start, [goal], rules=ge.Rules(breaks=_BREAKS))
        return len(ge.solve(level).moves)

    with compiled("breaks") as baseline:
        for kind in ("open", "random", "maze"):
            walkable = generated(kind, 1000)
            for pair, (start, goal) in _pairs(walkable).items():
                command = [baseline, *map(str, (*walkable.shape, *start, *goal, _BREAKS))]
                own = theirs = float("inf")
                for _ in range(3):
                    output = subprocess.check_output(command, input=walkable.tobytes())
                    steps, seconds = output.split()
                    taken, answer = timed(partial(ours, walkable, start, goal))
                    check(answer, int(steps))
                    own, theirs = min(own, taken), min(theirs, float(seconds))
                yield {"Grid": kind, "Pair": pair} | against("C++, every state", own, theirs, 2)
