"""The benchmark's work, as far as the first release could do it, timed on request.

Run as a program, it prints the names, and then the seconds for each name that it reads.
"""

import contextlib
import io
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

import gridescape as ge

from . import audits, hazards, keys
from .measuring import Absent, outside, timed
from .terrain import each_grid, far_apart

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
    yield "`judge`, a whole process", partial(_command, "judge", "boj3055", folder / "case.in")


def _command(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "gridescape", *map(str, words)], capture_output=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        with contextlib.redirect_stdout(io.StringIO()):
            workloads = dict(_each_workload(Path(scratch)))
        print(*workloads, sep="\t", flush=True)
        for line in sys.stdin:
            # The other process has had the caches meanwhile, so all but a slow job are run again.
            times = [timed(workloads[line.strip()])[0]]
            while sum(times) < (0.5 if len(times) == 1 else 0.02):
                times.append(timed(workloads[line.strip()])[0])
            print(min(times), flush=True)
