"""Wrong solutions are caught and diagnosed, and right ones pass, on every problem.

They run as functions, on as many inputs as a slow program gets through in the default time.
`python -m benchmarks mistakes` runs them all as processes.
"""

import tomllib
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from solutions.solver import solve

from gridescape.judges.catalogue import PROBLEMS
from gridescape.judges.inputs.levels import level_of
from gridescape.judges.inputs.validator import first_fault
from gridescape.judges.inputs.writer import write_cases
from gridescape.judges.outputs.answers import answer_cases
from gridescape.judges.outputs.checker import first_wrong_case
from gridescape.stress.diagnose.diagnosis import Diagnosis
from gridescape.stress.inputs.generator import generate
from gridescape.stress.reducer import reduce_failure

MISTAKES = tomllib.loads((Path(__file__).parent / "solutions/mistakes.toml").read_text())
SMALL = [("tiny", n) for n in range(15)] + [("small", n) for n in range(40)]
MEDIUM = [("medium", n) for n in range(10)]
LARGE = [("large", n) for n in range(7)]
SEED = 0
# Each has the rules of another problem, which stands for it in the diagnosis.
ALIKE = {"uva11624": "boj4179", "boj5427": "boj4179", "leetcode994": "boj7576"}


def is_huge(problem_id):
    """Plain Python takes seconds on one input of these, so they are left to the benchmark."""
    return PROBLEMS[problem_id].limits.side[1] > 300 or problem_id == "boj7569"


PAIRS = [
    (mistake, problem)
    for mistake, known in MISTAKES.items()
    for problem in known["problems"]
    if not (known.get("needs_large") and is_huge(problem)) or problem == "softeer7726"
]


def prepared(problem, drafts):
    levels = [level_of(problem, draft) for draft in drafts]
    answers, text = answer_cases(problem.answer, levels), write_cases(problem, drafts)
    return SimpleNamespace(drafts=drafts, levels=levels, answers=answers, input=text)


@cache
def generated(problem_id, size, number):
    return prepared(PROBLEMS[problem_id], generate(PROBLEMS[problem_id], SEED, number, size))


def run(problem, mistake, test):
    try:
        got = solve(problem.id, mistake, test.input)
    except (LookupError, ValueError, RecursionError):
        return SimpleNamespace(**vars(test), got="", verdict="RE", case=0)
    wrong = first_wrong_case(problem.answer, test.levels, test.answers, got)
    verdict = "AC" if wrong is None else "WA"
    return SimpleNamespace(**vars(test), got=got, verdict=verdict, case=wrong or 0)


def first_failure(problem, mistake, plan, diagnosis=None):
    for size, number in plan:
        trial = run(problem, mistake, generated(problem.id, size, number))
        if diagnosis:
            diagnosis.observe(trial)
        if trial.verdict != "AC":
            return trial
    return None


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_a_right_solution_passes(problem):
    # On 26 keys, or from each of 2,500 cells, the plain search takes too long.
    is_slow = problem.limits.side[1] > 100 or problem.id in ("aoc2019-18", "boj2589", "boj7569")
    plan = SMALL[:27] + MEDIUM[:1] + ([] if is_slow or problem.limits.cases > 1 else LARGE[:1])
    failure = first_failure(problem, "none", plan)
    assert failure is None, (failure.input, failure.got, failure.answers)


@pytest.mark.parametrize(("mistake", "problem_id"), PAIRS)
def test_a_mistake_is_caught_and_diagnosed(mistake, problem_id):
    problem, known = PROBLEMS[problem_id], MISTAKES[mistake]
    if known.get("needs_large"):
        failure = first_failure(problem, mistake, LARGE)
        assert failure.verdict == ("RE" if mistake == "deep-recursion" else "WA")
        return
    diagnosis = Diagnosis(problem)
    if problem_id in ALIKE and ALIKE[problem_id] in known["problems"]:
        diagnosis.suspects, known = [], {}
    failure = first_failure(problem, mistake, SMALL + MEDIUM, diagnosis)
    assert failure and first_fault(problem, failure.input) is None
    has_words = "diagnosis" in known and problem_id not in known.get("undiagnosed", ())
    for number in range(1, 121):
        if not diagnosis.suspects or (has_words and diagnosis.sentence()):
            break
        suspects, size = diagnosis.suspects if number % 3 else [], ("small", "tiny")[number % 2]
        if suspects:
            test = prepared(problem, generate(problem, SEED, -number, size, suspects))
        else:
            test = generated(problem_id, size, number // 3)
        diagnosis.observe(run(problem, mistake, test))
    if has_words:
        assert known["diagnosis"] in (diagnosis.sentence() or ""), {
            s.belief for s in diagnosis.suspects
        }
    else:
        assert diagnosis.sentence() is None


@pytest.mark.parametrize(
    ("mistake", "problem_id", "most_cells"),
    [
        ("tie-is-safe", "boj3055", 8),
        ("keys-used-up", "hdu1429", 12),
        ("nearest-first", "aoc2016-24", 30),
        ("one-layer", "boj6593", 8),
        ("one-source", "boj7569", 8),
        ("plain-queue", "boj4485", 9),
        ("visited-by-cell", "boj14442", 12),
        ("moves-or-cells", "boj7562", 16),
        ("deadline-misread", "boj17836", 9),
    ],
)
def test_a_failure_is_reduced_and_stays_legal(mistake, problem_id, most_cells):
    problem = PROBLEMS[problem_id]

    def run_legal(drafts):
        test = prepared(problem, drafts)
        assert first_fault(problem, test.input) is None
        return run(problem, mistake, test)

    failure = first_failure(problem, mistake, SMALL[::-1])
    reduced = reduce_failure(problem, failure, run_legal, 60)
    assert reduced.verdict == "WA" and sum(draft.cells for draft in reduced.drafts) <= most_cells
