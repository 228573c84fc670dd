"""Levels that react to the player."""

import subprocess
from collections.abc import Iterator
from functools import partial
from math import inf
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import gridescape as ge
from gridescape.analysis.examination import Examiner
from gridescape.engine.limits import Limits

from .measuring import Row, at_least, check, compiled, ms, outside, timed, times

SOKOBAN = ge.Rules(format="sokoban")
RULES = ge.Rules(
    legend={"_": "ice", "^": "conveyor up", "v": "conveyor down", "{": "conveyor left"}
    | {"}": "conveyor right"}
    | {name: f"switch {name}" for name in "abc"}
    | {name.upper(): f"gate {name}" for name in "abc"}
    | {symbol: f"open-gate {name}" for symbol, name in zip("XYZ", "abc", strict=True)}
)
YARD = """\
##########
#   #    #
# $ . $$ #
#  .#.   #
## $@ #. #
#  $. $  #
#   #  . #
##########
"""
_SHARES = {
    "ice": {"#": 0.1, "_": 0.85},
    "conveyors": {"#": 0.1} | dict.fromkeys("^v{}", 0.08),
    "switches": {"#": 0.2} | dict.fromkeys("abc", 0.002) | dict.fromkeys("ABCXYZ", 0.01),
}
_REPORTED_SEEDS = range(100, 105)  # tune on those below 100
_SECONDS = 10


def _fewest_moves(name: str) -> list[int | None]:
    lines = outside(f"levels/sokoban/{name}.tsv").read_text().splitlines()[1:]
    return [int(moves) if moves else None for _, moves in (line.split("\t") for line in lines)]


def _within_limit(work: partial) -> tuple[float, object]:
    try:
        return timed(work)
    except ge.LimitError:
        return inf, None


def microban() -> Iterator[Row]:
    """Microban, with 10 s for each level"""
    levels = ge.load_all(outside("levels/sokoban/Microban.txt"), SOKOBAN)
    wins, proofs = [], []
    for level, fewest in zip(levels, _fewest_moves("Microban"), strict=True):
        seconds, examiner = timed(partial(Examiner, level, Limits(seconds=_SECONDS)))
        wins.append(seconds if examiner.route and ge.replay(level, examiner.route.moves) else inf)
        seconds, route = _within_limit(partial(ge.solve, level, seconds=_SECONDS))
        proofs.append(seconds)
        if route:
            check(ge.replay(level, route.moves).steps, fewest or route.steps)
    for work, spent, limit, target in [
        ("Won, by an audit's verdict", wins, _SECONDS, 155),
        ("Proved shortest", proofs, _SECONDS, 149),
        ("Proved shortest within 1 s", proofs, 1, 145),
    ]:
        done = [seconds for seconds in spent if seconds <= limit]
        yield {
            "Work": work,
            "Levels": str(len(done)),
            "Longest": ms(max(done)),
            "Not done": ", ".join(str(n) for n, seconds in enumerate(spent, 1) if seconds > limit),
            "Target": f"at least {target}: {'met' if len(done) >= target else 'MISSED'}",
        }


def boxoban() -> Iterator[Row]:
    """Boxoban's fewest moves: `parse` and `solve`"""
    text = outside("levels/sokoban/boxoban-medium.txt").read_text()
    boards = [board.partition("\n")[2] for board in text.strip().split("\n\n")]
    with compiled("crates") as baseline:
        yield _race("100 levels", boards, SOKOBAN, [baseline], rounds=2, target=40)


def field(mechanic: str, seed: int, side: int = 500) -> str:
    """A random map in a wall, with the start and the exit in clearings at opposite corners."""
    shares = _SHARES[mechanic]
    chances = [*shares.values(), 1 - sum(shares.values())]
    cells = np.random.default_rng(seed).choice([*shares, "."], (side, side), p=chances)
    cells[:8, :8] = cells[-8:, -8:] = "."
    cells[1, 1], cells[-2, -2] = "@", ">"
    cells[[0, -1]] = cells[:, [0, -1]] = "#"
    return "\n".join(map("".join, cells))


def without_crates() -> Iterator[Row]:
    """Ice, conveyors and switches at 500 x 500: `parse` and `solve`"""
    with compiled("one_mechanic") as baseline:
        for mechanic in _SHARES:
            maps = [field(mechanic, seed) for seed in _REPORTED_SEEDS]
            yield _race(mechanic, maps, RULES, [baseline, mechanic], rounds=7, target=1)


def _race(
    name: str, maps: list[str], rules: ge.Rules, command: list[Path | str], rounds: int, target: int
) -> Row:
    own, theirs = [inf] * len(maps), [inf] * len(maps)
    for number, text in [*enumerate(maps)] * rounds:
        seconds, route = timed(lambda text=text: ge.solve(ge.parse(text, rules)))
        said = subprocess.run(command, input=text, text=True, capture_output=True, check=True)
        moves, their_seconds = said.stdout.split()
        check(route.steps if route else -1, int(moves))
        own[number] = min(own[number], seconds)
        theirs[number] = min(theirs[number], float(their_seconds))
    ratios = [other / mine for mine, other in zip(own, theirs, strict=True)]
    return {
        "Levels": name,
        "gridescape": ms(geometric_mean(own)),
        "C++": ms(geometric_mean(theirs)),
        "Mean": times(geometric_mean(ratios)),
        "Worst": times(min(ratios)),
        "Target": at_least(geometric_mean(ratios), target),
    }
