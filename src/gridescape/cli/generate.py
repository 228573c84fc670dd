import os
from argparse import ArgumentParser, Namespace

from ..formats.files import make_folder, name_of, write_whole
from ..judges.catalogue import find_problem
from ..judges.inputs.writer import write_cases
from ..judges.outputs.answers import answer_all
from ..model.errors import InputError, counted
from ..stress.inputs.generator import SIZES, generate, usual_size
from .options import add_problem, add_seed, positive_whole
from .output import progress_bar
from .status import YES, tell

EXAMPLES = """\
  gridescape generate boj1194 --seed 7
  gridescape generate boj3055 --count 50 --out test && oj test -c ./solution"""

_MOST_INPUTS = 100_000


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_seed(parser)
    parser.add_argument(
        "--count", type=positive_whole, metavar="N", help="default: 1, or 20 with --out"
    )
    parser.add_argument("--size", choices=SIZES, help="default: a mix")
    parser.add_argument("--out", metavar="DIR", help="write NAME.in and NAME.out pairs here")


def run(options: Namespace) -> int:
    problem = find_problem(options.problem)
    count = options.count or (1 if options.out is None else 20)
    if count > _MOST_INPUTS:
        raise InputError(f"--count is at most {_MOST_INPUTS:,}. For more, use further seeds")

    def make(number: int) -> str:
        turn = options.seed + number
        return write_cases(
            problem, generate(problem, options.seed, turn, options.size or usual_size(turn))
        )

    if options.out is None:
        for number in range(count):
            print("\n" * bool(number) + make(number), end="")
        return YES
    stems = [os.path.join(options.out, f"{problem.id}-{options.seed}-{n:03}") for n in range(count)]
    for path in (stem + ending for stem in stems for ending in (".in", ".out")):
        if os.path.lexists(path):
            raise InputError(f"{name_of(path)} already exists. Choose another --seed or folder")
    make_folder(options.out)
    with progress_bar() as progress:
        for number in progress.track(range(count), description="generating"):
            text = make(number)
            write_whole(stems[number] + ".out", answer_all(problem, text.splitlines()).encode())
            write_whole(stems[number] + ".in", text.encode())
    tell(f"wrote {counted(count, 'input')} with answers to {name_of(options.out)}")
    if problem.answer.is_route:
        tell("other routes may be right too, so test a program with stress, not against these")
    return YES
