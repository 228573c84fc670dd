from argparse import ArgumentParser, Namespace

from ..formats.files import opened, whole_text
from ..judges.catalogue import find_problem
from ..judges.inputs.validator import first_fault
from .options import add_input, add_problem, source
from .status import NO, YES

EXAMPLES = """\
  gridescape validate boj2178 input.txt
  gridescape generate mine.toml | gridescape validate mine.toml

exit status: 0 legal, 1 not legal, 2 unreadable"""


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_input(parser)


def run(options: Namespace) -> int:
    problem = find_problem(options.problem)
    with opened(source(options.file)) as file:
        # Line ends and a byte order mark are part of the format here.
        file.reconfigure(encoding="utf-8", errors=file.errors, newline="")  # type: ignore[attr-defined]
        text = whole_text(file)
    fault = first_fault(problem, text)
    print(f"Not legal: {fault}." if fault else f"A legal input for {problem.id}.")
    return NO if fault else YES
