from argparse import ArgumentParser, Namespace

from ..judges.catalogue import PROBLEMS, find_problem
from ..judges.writing import rule_sheet
from .options import YES

EXAMPLES = """\
  gridescape problems
  gridescape problems boj3055"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="ID", nargs="?", help="show this problem's rule sheet")


def run(options: Namespace) -> int:
    if options.problem is not None:
        print(rule_sheet(find_problem(options.problem)), end="")
    else:
        print(*(f"{problem.id:14}{problem.title}" for problem in PROBLEMS.values()), sep="\n")
    return YES
