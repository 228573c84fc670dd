"""The benchmark's work, through the public calls alone, timed on request.

Run as a program, it prints the names, and then the seconds for each name that it reads.
"""

import contextlib
import io
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

import gridescape as ge

from . import audits, hazards, keys
from .measuring import Absent, outside
from .terrain import each_grid, far_apart, generated

Work = Callable[[], object]


def _each_workload(folder: Path) -> Iterator[tuple[str, Work]]:
    def route(walkable: object, start: object, goal: object) -> str:
        return ge.solve(ge.Level.from_array(walkable, start, [goal])).moves

    def steps(text: str) -> object:
        return ge.solve(ge.parse(text))

    for name, walkable, counts in each_grid():
        if not counts:
            break
        sources = np.random.default_rng(0).choice(np.argwhere(walkable), 16).tolist()
        yield f"`distances`, {name}", partial(ge.distances, walkable, sources)
        yield f"far route, {name}", partial(route, walkable, *far_apart(walkable))
    walkable = generated("random", 1000)
    start, goal = far_apart(walkable)
    costs, eight_ways = (
        np.random.default_rng(1).integers(1, 10, walkable.shape),
        ["straight", "diagonal"],
    )
    yield "`distances` with costs", partial(ge.distances, walkable, [start], costs)
    for name, options in {
        "costs": {"costs": costs},
        "diagonals": {"rules": ge.Rules(moves=eight_ways)},
        "cut corners": {"rules": ge.Rules(moves=eight_ways, corners="cut")},
        "breaks": {"rules": ge.Rules(breaks=10)},
    }.items():
        yield (
            f"far route with {name}",
            partial(ge.solve, ge.Level.from_array(walkable, start, [goal], **options)),
        )
    turning = ge.Rules(ticks={"turn": 1})
    yield (
        "the general search",
        partial(
            ge.solve,
            ge.Level.from_array(np.ones((200, 200), bool), (0, 0), [(199, 199)], rules=turning),
        ),
    )
    for side in (10, 100, 1000):
        yield f"near route, {side}", partial(route, np.ones((side, side), bool), (0, 0), (5, 5))
    for kind in hazards.KINDS:
        level = ge.parse(hazards.chase(kind))
        yield f"fire, {kind}", partial(steps, hazards.chase(kind))
        yield f"`margin`, {kind}", partial(ge.margin, level)
        yield f"`latest_departure`, {kind}", partial(ge.latest_departure, level)
    with contextlib.suppress(Absent):
        for family in ("vault", "burning"):
            for path in sorted(outside("levels").glob(f"{family}-*.txt")):
                yield path.stem, partial(keys.load_and_solve, path)
    for side in (50, 1000):
        for gate, name in (("Q", "one door"), ("#", "walled off")):
            yield f"loose keys, {side}, {name}", partial(steps, keys.loose_room(side, gate)[0])
    for name, texts in keys.small_texts():
        yield f"500 small levels, {name}", lambda texts=texts: list(map(steps, texts))
    tiny = ["a" + "." * (n % 9) + "@A>" for n in range(1000)]
    yield "`solve_many`, 1,000 tiny levels", lambda: list(ge.solve_many(map(ge.parse, tiny)))
    for seed, fair in audits.FEW_STATES:
        text = audits.dungeon(Random(seed), 100, 4, 12, fair)
        yield f"`audit`, {'sound' if fair else 'soft-lock'}", partial(audits.par_and_loss, text)
    yield "`audit`, 1,000 levels", partial(_command, *audits.small_game(folder))
    (folder / "case.in").write_text("3 3\nD.*\n...\n.S.\n")
    judge = partial(_command, "judge", "boj3055", folder / "case.in")
    yield "`judge`, five whole processes", lambda: [judge() for _ in range(5)]


def _command(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "gridescape", *map(str, words)], capture_output=True)


def _cpu_seconds(work: Work) -> float:
    """With those of the programs that it runs. Other load on the machine changes these least."""
    children, began = os.times(), process_time()
    work()
    own, after = process_time() - began, os.times()
    return own + sum(after[2:4]) - sum(children[2:4])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        with contextlib.redirect_stdout(io.StringIO()):
            workloads = dict(_each_workload(Path(scratch)))
        print(*workloads, sep="\t", flush=True)
        for line in sys.stdin:
            # The other process has had the caches meanwhile, so all but a slow job are run again.
            times = [_cpu_seconds(workloads[line.strip()])]
            while sum(times) < (0.2 if len(times) == 1 else 0.02):
                times.append(_cpu_seconds(workloads[line.strip()]))
            print(min(times), flush=True)
