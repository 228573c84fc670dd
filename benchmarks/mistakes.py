"""How soon `stress` catches each known mistake, and how small the input gets."""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from gridescape.judges.catalogue import PROBLEMS
from gridescape.judges.reading import read_cases

from .measuring import Row, at_most, check, timed

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"


def mistakes() -> Iterator[Row]:
    """`stress` on the known mistakes, reducing included"""
    figures = {}
    for name, known in tomllib.loads((SOLUTIONS / "mistakes.toml").read_text()).items():
        problem = PROBLEMS[known["problem"]]
        program = [sys.executable, SOLUTIONS / "solver.py", problem.id, name]
        command = [sys.executable, "-m", "gridescape", "stress", problem.id, "--json", "--"]
        seconds, result = timed(partial(subprocess.run, command + program, capture_output=True))
        found = json.loads(result.stdout)
        check((name, found["verdict"] in known["verdicts"]), (name, True))
        ring = 2 * (problem.framing.start == "outside")
        shapes = [level.shape for level in read_cases(problem, found["input"].splitlines())]
        cells = sum((height - ring) * (width - ring) for height, width in shapes)
        figures[name] = seconds, cells, bool(found["diagnosis"])
    seconds, cells, diagnosed = zip(*figures.values(), strict=True)
    yield {"Figure": "caught, and diagnosed", "Value": f"{len(figures)}, and {sum(diagnosed)}"}
    yield {"Figure": "median time", "Value": f"{median(seconds):.1f} s"}
    yield {
        "Figure": "longest time",
        "Value": f"{max(seconds):.1f} s",
        "Target": at_most(max(seconds), 20, " s"),
    }
    yield {
        "Figure": "median input",
        "Value": f"{median(cells):g} cells",
        "Target": at_most(median(cells), 10, ""),
    }
    for name, (_, size, _) in figures.items():
        if size > 10:
            yield {"Figure": f"input for {name}", "Value": f"{size:,} cells"}
