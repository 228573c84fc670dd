"""One record for each problem."""

from ..model.errors import InputError, unknown
from ..model.hazard import Hazard
from ..model.rules import Rules
from .problem import Answer, Framing, Limits, Problem, symbols

_PLAIN = {".": "floor", "#": "wall"}
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_TO_THE_EDGE = Rules(goal="edge")
_ALL_KEYS = Rules(goal="keys")
_JOE_AND_FIRE = symbols({**_PLAIN, "J": "start", "F": "hazard fire"})
_STEP_OFF = Answer(failure="IMPOSSIBLE", extra_moves=1)

_RECORDS = (
    Problem(
        "boj1194",
        "Baekjoon 1194: keys and doors",
        symbols({**_PLAIN, "0": "start", "1": "exit"}, keys="abcdef"),
        Limits(side=(1, 50), many_exits=True, seconds=2, megabytes=128),
        example="2 5\nb.0B1\n#.###\n",
    ),
    Problem(
        "softeer7726",
        "Softeer 7726: ghosts that cross walls",
        symbols({**_PLAIN, "N": "start", "D": "exit", "G": "hazard ghost"}),
        Limits(side=(1, 1000), cells=(3, 1_000_000)),
        example="2 6\nN.D#..\n...#.G\n",
        answer=Answer("yes-no", failure="No", success="Yes"),
    ),
    Problem(
        "boj3055",
        "Baekjoon 3055, Kattis slikar: a flood",
        symbols({".": "floor", "X": "wall", "S": "start", "D": "exit", "*": "hazard water"}),
        Limits(side=(1, 50), seconds=1, megabytes=128),
        example="2 5\nS..D*\n.X.X.\n",
        answer=Answer(failure="KAKTUS"),
    ),
    Problem(
        "boj4179",
        "Baekjoon 4179, Kattis fire3: out of a burning maze",
        _JOE_AND_FIRE,
        Limits(side=(1, 1000), cells=(1, 1_000_000)),
        example="3 5\n#####\n#FJ..\n#####\n",
        rules=_TO_THE_EDGE,
        answer=_STEP_OFF,
    ),
    Problem(
        "uva11624",
        "UVa 11624: burning mazes, several to a file",
        _JOE_AND_FIRE,
        Limits(side=(1, 1000), cells=(1, 1_000_000), cases=20),
        example="2\n3 5\n#####\n#FJ..\n#####\n3 4\n####\n#J.F\n####\n",
        rules=_TO_THE_EDGE,
        framing=Framing(cases="counted"),
        answer=_STEP_OFF,
    ),
    Problem(
        "boj5427",
        "Baekjoon 5427, Kattis fire2: burning buildings, width first",
        symbols({**_PLAIN, "@": "start", "*": "hazard fire"}),
        Limits(side=(1, 1000), cells=(1, 1_000_000), cases=100),
        example="1\n5 3\n#####\n#*@..\n#####\n",
        rules=_TO_THE_EDGE,
        framing=Framing(cases="counted", header=("width", "height")),
        answer=_STEP_OFF,
    ),
    Problem(
        "cses1194",
        "CSES 1194: monsters, and the route itself",
        symbols({**_PLAIN, "A": "start", "M": "hazard ghost"}),
        Limits(side=(1, 1000), cells=(1, 1_000_000)),
        example="3 5\n#####\n#MA..\n#####\n",
        rules=Rules(goal="edge", hazards={"ghost": Hazard(crosses=[])}),
        answer=Answer("route", failure="NO", success="YES"),
    ),
    Problem(
        "boj9328",
        "Baekjoon 9328: documents behind doors",
        symbols({".": "floor", "*": "wall", "$": "exit"}, keys=_ALPHABET),
        Limits(side=(2, 100), cases=100, many_exits=True),
        example="1\n3 6\n******\nA$b*$B\n******\na\n",
        framing=Framing(cases="counted", keys_line=True, start="outside"),
        answer=Answer("exits-reached"),
    ),
    Problem(
        "hdu1429",
        "HDU 1429: keys and doors against the clock",
        symbols({".": "floor", "*": "wall", "@": "start", "^": "exit"}, keys="abcdefghij"),
        Limits(side=(2, 20), cases=20),
        example="2 4 5\na@A^\n****\n\n2 4 4\na@A^\n****\n",
        framing=Framing(cases="to-the-end", header=("height", "width", "deadline")),
    ),
    Problem(
        "leetcode864",
        "LeetCode 864: collect every key",
        symbols({**_PLAIN, "@": "start"}, keys="abcdef"),
        Limits(side=(1, 30), paired_keys=True),
        example='["a.@Ab","##B##"]\n',
        rules=_ALL_KEYS,
        framing=Framing(header=(), body="json-strings"),
    ),
    Problem(
        "leetcode2258",
        "LeetCode 2258: how long to wait before the fire",
        symbols({"0": "floor", "1": "hazard fire", "2": "wall"}),
        Limits(side=(2, 300), cells=(4, 20_000)),
        example="[[0,2,0,0,0,0,1],[0,2,0,2,2,2,2],[0,0,0,0,0,0,0]]\n",
        rules=Rules(hazards={"fire": Hazard(exit="tie")}),
        framing=Framing(header=(), body="json-matrix", start="corner"),
        answer=Answer("margin", success="1000000000"),
    ),
    Problem(
        "aoc2019-18",
        "Advent of Code 2019, day 18, part 1: up to 26 keys",
        symbols({**_PLAIN, "@": "start"}, keys=_ALPHABET),
        Limits(side=(3, 81), walled=True),
        example="#######\n#a.@Ab#\n#######\n",
        rules=_ALL_KEYS,
        framing=Framing(header=()),
    ),
)

PROBLEMS = {problem.id: problem for problem in _RECORDS}


def find_problem(problem_id: object) -> Problem:
    if not isinstance(problem_id, str) or problem_id not in PROBLEMS:
        word = str(problem_id).lower()
        titled = [p.id for p in _RECORDS if word in p.title.lower().replace(":", " ").split()]
        raise InputError(unknown("problem", problem_id, PROBLEMS, *titled[:1]))
    return PROBLEMS[problem_id]
