from argparse import ArgumentParser, Namespace

from ..formats.files import each_line, opened
from ..judges.answers import answer_all
from ..judges.catalogue import find_problem
from .options import YES, add_limits, add_problem, limits_of, source

EXAMPLES = """\
  gridescape judge boj1194 input.txt
  gridescape judge softeer7726 < input.txt"""


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="default: standard input"
    )
    add_limits(parser)


def run(options: Namespace) -> int:
    problem = find_problem(options.problem)
    with opened(source(options.file)) as file:
        output = answer_all(problem, each_line(file), limits_of(options))
    print(output, end="")
    return YES
