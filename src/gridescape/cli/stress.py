import json
import os
from argparse import ArgumentParser, Namespace
from itertools import count
from time import monotonic

from ..formats.files import make_folder, name_of, write_whole
from ..judges.catalogue import find_problem
from ..judges.problem import Problem
from ..model.errors import InputError, counted, printable
from ..stress.hunt import Finding, Hunt
from ..stress.runner import Program, Trial
from .cases import picture_of_case, print_case
from .options import NO, YES, add_problem, add_seed, positive_number, tell
from .output import progress_bar

EXAMPLES = """\
  gridescape stress boj3055 -- python3 solution.py
  gridescape stress boj1194 --seconds 60 --save failure -- java Main

The program runs with your own rights: this is not a sandbox."""

_USUAL_SECONDS, _USUAL_MEGABYTES = 10, 1024  # where a problem's own limits are not known
_MOST_JSON_OUTPUT = 2_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "gridescape stress ID [options] -- COMMAND..."
    add_problem(parser)
    add_seed(parser)
    for flag, name, words in (
        ("--seconds", "S", "how long to search (default: 20)"),
        ("--time-limit", "S", f"for one run (default: the problem's, or {_USUAL_SECONDS})"),
        ("--memory-limit", "MB", f"for one run (default: the problem's, or {_USUAL_MEGABYTES})"),
    ):
        parser.add_argument(flag, type=positive_number, metavar=name, help=words)
    parser.add_argument(
        "--save", metavar="DIR", help="keep the failing input, its answer and a picture"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    problem = find_problem(options.problem)
    if not options.program or not options.program[0]:
        raise InputError(
            f"name a program after --, as in: gridescape stress {problem.id} -- ./a.out"
        )
    if options.save is not None:
        make_folder(options.save)
    program = Program(
        options.program,
        options.time_limit or problem.limits.seconds or _USUAL_SECONDS,
        options.memory_limit or problem.limits.megabytes or _USUAL_MEGABYTES,
    )
    seconds, began = options.seconds or 20, monotonic()
    with progress_bar() as progress:
        task = progress.add_task("starting", total=seconds)

        def report(words: str) -> None:
            progress.update(
                task, completed=min(monotonic() - began, 0.99 * seconds), description=words
            )

        finding = Hunt(problem, program, options.seed, report).run(seconds)
    if options.json:
        _print_json(finding)
    elif finding.failure:
        _print_failure(problem, finding, finding.failure)
    else:
        sizes = ", ".join(f"{number:,} {size}" for size, number in finding.sizes.items())
        print(f"AC on {counted(finding.tests, 'input')} ({sizes}).")
        print("That means only that nothing was found, not that the program is right.")
    if finding.failure and options.save is not None:
        _save(problem, finding.failure, options.save)
    return NO if finding.failure else YES


def _print_json(finding: Finding) -> None:
    failure = finding.failure
    fields = {
        "verdict": failure.verdict if failure else "AC",
        "input": failure and failure.input,
        "expected": failure and failure.expected,
        "got": failure and failure.got[:_MOST_JSON_OUTPUT],
        "tests": finding.tests,
        "diagnosis": finding.diagnosis,
    }
    print(json.dumps(fields))


def _print_failure(problem: Problem, finding: Finding, failure: Trial) -> None:
    print(f"{failure.verdict} ({failure.cause}), found after {counted(finding.tests, 'input')}.")
    reduced = f", reduced from {finding.original_cells:,} cells to {failure.cells:,}"
    _print_block("Input" + reduced * (failure.cells < finding.original_cells), failure.input, 60)
    _print_block("Expected", failure.expected, 12)
    _print_block("Got", failure.got or "(nothing)", 12)
    if failure.errors.strip():
        _print_block("Its last errors", "\n".join(failure.errors.splitlines()[-8:]), 8)
    case = f"Case {failure.case + 1}. " * (len(failure.levels) > 1)
    print_case(problem, failure.levels[failure.case], f"\n{case}", "To see it, use --save DIR")
    if finding.diagnosis:
        print(f"\n{finding.diagnosis}")


def _print_block(heading: str, text: str, most_lines: int) -> None:
    """Not indented, so that an input can be copied as it stands."""
    lines = text.splitlines()
    print(f"\n{heading}:", *(printable(line[:200]) for line in lines[:most_lines]), sep="\n")
    if len(lines) > most_lines or any(len(line) > 200 for line in lines):
        print("(cut short here; --save DIR keeps the whole input and answer)")


def _save(problem: Problem, failure: Trial, folder: str) -> None:
    stems = (os.path.join(folder, f"{problem.id}-failure-{number}") for number in count(1))
    endings = (".in", ".out", ".png")
    stem = next(s for s in stems if not any(os.path.lexists(s + ending) for ending in endings))
    write_whole(stem + ".in", failure.input.encode())
    write_whole(stem + ".out", failure.expected.encode())
    picture_of_case(problem, failure.levels[failure.case]).save(stem + ".png")
    tell(f"saved {name_of(stem)}.in, .out and .png")
