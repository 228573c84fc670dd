"""The grids that the benchmarks run on."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from runpy import run_path

import numpy as np

import gridescape as ge

from .measuring import Absent, outside
from .peers import Cell, Walkable

# From this checkout, so that an earlier gridescape is timed on the same mazes.
maze = run_path(str(Path(__file__).parents[1] / "src/gridescape/stress/inputs/mazes.py"))["maze"]


@cache
def generated(kind: str, side: int) -> Walkable:
    if kind == "maze":
        return np.frombuffer(maze(Random(0), side, side, 0, 0), np.uint8).reshape(side, side) == 0
    return np.random.default_rng(0).random((side, side), np.float32) >= 0.3 * (kind == "random")


def each_grid() -> Iterator[tuple[str, Walkable, bool]]:
    """(name, grid, whether it counts towards the targets)"""
    try:
        for path in sorted(outside("maps").glob("*.map")):
            rows = [list(row) for row in path.read_bytes().splitlines()[4:]]
            yield path.stem, np.isin(rows, list(b".GS")), True
    except Absent as absent:
        print(f"Without the Moving AI maps: {absent}.\n")
    for side, kinds in ((1000, ["open", "random"]), (4000, ["open", "random", "maze"])):
        for kind in kinds:
            yield f"{kind} {side}", generated(kind, side), side == 1000


def far_apart(walkable: Walkable) -> tuple[Cell, Cell]:
    """The cell of the main region that is nearest the top left, and the farthest one from it."""
    floor = np.argwhere(walkable)
    probes = floor[np.random.default_rng(0).integers(len(floor), size=3)]
    region = max((ge.distances(walkable, [probe]) != ge.NEVER for probe in probes), key=np.sum)
    cells = np.argwhere(region)
    start = cells[cells.sum(axis=1).argmin()].tolist()
    goal = cells[ge.distances(walkable, [start])[region].argmax()].tolist()
    return (start[0], start[1]), (goal[0], goal[1])


def far_pairs(walkable: Walkable, count: int, seed: int) -> list[tuple[Cell, Cell]]:
    """Random cells of the main region, each with a random one from its farthest tenth."""
    region = np.argwhere(ge.distances(walkable, far_apart(walkable)[:1]) != ge.NEVER)
    rng, pairs = np.random.default_rng(seed), []
    for _ in range(count):
        start = rng.choice(region).tolist()
        steps = ge.distances(walkable, [start])[tuple(region.T)]
        goal = rng.choice(region[steps >= np.quantile(steps, 0.9)]).tolist()
        pairs.append(((start[0], start[1]), (goal[0], goal[1])))
    return pairs


def as_text(walkable: Walkable, things: dict[Cell, str]) -> str:
    cells = np.where(walkable, ord("."), ord("#")).astype(np.uint8)
    for cell, symbol in things.items():
        cells[cell] = ord(symbol)
    return "".join(row.tobytes().decode() + "\n" for row in cells)
