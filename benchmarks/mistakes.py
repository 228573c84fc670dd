"""How soon `stress` catches each known mistake, and how small the input gets."""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from gridescape.judges.catalogue import PROBLEMS
from gridescape.judges.inputs.reader import each_case
from gridescape.judges.inputs.validator import first_fault

from .measuring import Row, at_most, check, timed

SOLUTIONS = Path(__file__).parent.parent / "tests" / "stress" / "solutions"
# The solutions are plain Python, which the judges' own limits would stop before their mistake does.
_PATIENT = ["--time-limit", "60", "--memory-limit", "4000"]


class Outcome(NamedTuple):
    is_caught: bool
    is_diagnosed_rightly: bool
    seconds: float
    cells: int


def try_mistake(mistake: str, known: dict[str, Any], problem_id: str) -> Outcome:
    problem = PROBLEMS[problem_id]
    program = [sys.executable, "-S", SOLUTIONS / "solver.py", problem_id, mistake]
    command = [sys.executable, "-m", "gridescape", "stress", problem_id, "--json", *_PATIENT, "--"]
    seconds, result = timed(partial(subprocess.run, command + program, capture_output=True))
    found = json.loads(result.stdout)
    if found["verdict"] not in ("WA", "RE"):
        return Outcome(False, False, seconds, 0)
    check(first_fault(problem, found["input"]), None)
    cells = sum(case.draft.cells for case in each_case(problem, found["input"].splitlines()))
    if "diagnosis" in known and problem_id not in known.get("undiagnosed", ()):
        return Outcome(True, known["diagnosis"] in (found["diagnosis"] or ""), seconds, cells)
    return Outcome(True, found["diagnosis"] is None, seconds, cells)


def mistakes() -> Iterator[Row]:
    """`stress` on each known mistake and each problem where it applies, reducing included"""
    for mistake, known in tomllib.loads((SOLUTIONS / "mistakes.toml").read_text()).items():
        outcomes = {problem: try_mistake(mistake, known, problem) for problem in known["problems"]}
        longest = max(outcome.seconds for outcome in outcomes.values())
        yield {
            "Mistake": mistake,
            "Caught": f"{sum(o.is_caught for o in outcomes.values())} of {len(outcomes)}",
            "Missed or misdiagnosed": " ".join(
                problem for problem, outcome in outcomes.items() if not outcome.is_diagnosed_rightly
            ),
            "Median input": f"{median(outcome.cells for outcome in outcomes.values()):,g} cells",
            "Longest time": f"{longest:.1f} s",
            "Target": at_most(longest, 20, " s"),
        }
