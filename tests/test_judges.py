import json

import pytest

import gridescape as ge
from gridescape.judges.catalogue import PROBLEMS

ANSWERS = {
    "boj1194": "6\n",
    "softeer7726": "Yes\n",
    "boj3055": "3\n",
    "boj4179": "3\n",
    "uva11624": "3\nIMPOSSIBLE\n",
    "boj5427": "3\n",
    "cses1194": "YES\n2\nRR\n",
    "boj9328": "2\n",
    "hdu1429": "4\n-1\n",
    "leetcode864": "6\n",
    "leetcode2258": "1\n",
    "aoc2019-18": "6\n",
}


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_each_problem_in_every_command(problem, command, write, tmp_path):
    path, answer = write("input.txt", problem.example), ANSWERS[problem.id]
    assert command("judge", problem.id, path) == (0, answer, "")
    assert problem.id in command("problems")[1]
    sheet = command("problems", problem.id)[1]
    assert all(f"\n{heading}" in sheet for heading in ("Input", "Symbols", "Rules", "Limits"))
    picture = tmp_path / "route.png"
    _, output, _ = command("solve", path, "--problem", problem.id, "--json", "--picture", picture)
    assert answer.startswith(json.loads(output)["answer"])
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
@pytest.mark.parametrize("end", ["\r\n", " \n", "\xa0\n", "\n  "])
def test_input_as_people_paste_it(problem, end):
    text = "\ufeff" + ("\n" + problem.example + "\n").replace("\n", end)
    assert ge.judge(problem.id, text) == ANSWERS[problem.id]


@pytest.mark.parametrize(
    ("problem", "text", "answer"),
    [
        ("boj1194", "1,4\na,0,A,1", "4\n"),
        ("boj1194", "1 4\n0 . . 1", "3\n"),
        ("boj1194", "1 3\n0A1", "-1\n"),
        ("boj3055", "1 3\nSD*", "1\n"),
        ("boj3055", "1 4\nS.*D", "KAKTUS\n"),
        ("softeer7726", "1 3\nNDG", "No\n"),
        ("softeer7726", "1 5\nN.D#G", "No\n"),
        ("softeer7726", "1 2\nND", "Yes\n"),
        ("boj4179", "1 1\nJ", "1\n"),
        ("cses1194", "1 2\nAM", "YES\n0\n\n"),
        ("uva11624", "0\n", ""),
        ("boj9328", "1\n2 2\n$$\n$$\n0", "4\n"),
        ("boj9328", "1\n3 5\n*****\n.$$A$\n*****\n0", "3\n"),
        ("leetcode2258", "[[0,0,1],[2,0,0]]", "-1\n"),
        ("leetcode2258", "[[0,2,1],[0,2,2],[0,0,0]]", "1000000000\n"),
        ("leetcode2258", "[\n [0, 0, 2, 1],\n [2, 0, 2, 0],\n [2, 0, 2, 0]]", "-1\n"),
        ("leetcode2258", "[[0,2,1],[0,2,0],[0,0,0]]", "-1\n"),
        ("leetcode2258", "[[0,2,0,0,1],[0,2,0,2,2],[0,2,0,0,0],[0,0,2,2,0],[0,0,0,0,0]]", "0\n"),
        ("aoc2019-18", "#####\n#@Aa#\n#####", "-1\n"),
    ],
)
def test_answers(problem, text, answer):
    assert ge.judge(problem, text) == answer


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        ("boj3505", "", "Did you mean 'boj3055'"),
        ("boj3055", "", "empty"),
        ("boj3055", "Sample\n1 2\nSD", "line 1.*Remove any title"),
        ("boj3055", "SD", "expected a line with the height and width"),
        ("boj3055", "2 2\nSD", "line 1: the header says 2 rows"),
        ("boj3055", "1 3\nSD", "line 2.*the header says 3"),
        ("boj3055", "1 2\nSD\n..", "line 3.*left-over"),
        ("boj3055", "0 2\n", "at least 1"),
        ("boj3055", "1 3\nS#D", "line 2, column 2: unknown symbol"),
        ("boj3055", "1 2\nS.", "no exit"),
        ("boj3055", "999999 999999\nSD", "limit of 100,000,000 cells"),
        ("boj5427", "2\n1 1\n@\n2 1\n..", "case 2: .*no start"),
        ("boj5427", "99999999999\n1 1\n@", "case 2: .*the input ends"),
        ("boj9328", "1\n2 2\n..\n..", "case 1: .*keys held"),
        ("leetcode864", '["@a", "A"]', "row 2 has 1 cell"),
        ("leetcode864", "@aA", "not valid JSON"),
        ("leetcode2258", "[[0,3],[0,0]]", "unknown symbol 3"),
        ("leetcode2258", "[[2,0],[0,0]]", "first and last cells"),
        ("leetcode2258", "[" * 100_000, "not a list of rows"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_names_its_cause(problem, text, message):
    with pytest.raises(ge.InputError, match=message):
        ge.judge(problem, text)


def test_choosing_a_case(command, write):
    solve = ["solve", write("in.txt", PROBLEMS["uva11624"].example), "--problem", "uva11624"]
    status, _, errors = command(*solve)
    assert status == 0 and "case 1 of 2" in errors
    assert command(*solve, "--case", 2)[0] == 1
    status, _, errors = command(*solve, "--case", 3)
    assert status == 2 and "no case 3" in errors


def test_a_grid_as_leetcode_shows_it():
    assert ge.judge("leetcode864", 'Input: grid = ["@.a"]') == "2\n"


def test_a_problem_under_its_other_name_is_suggested():
    with pytest.raises(ge.InputError, match="Did you mean 'boj3055'"):
        ge.judge("slikar", "")
