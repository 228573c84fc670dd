from collections import Counter

import pytest

import gridescape as ge
from gridescape.judges.answers import answer_case
from gridescape.judges.catalogue import PROBLEMS
from gridescape.judges.reading import level_of, read_cases
from gridescape.judges.writing import write_cases
from gridescape.stress.generator import generate

# From the problem statements: (least side, greatest side, symbols, symbols that occur once).
STATEMENTS = {
    "boj1194": (1, 50, ".#01abcdefABCDEF", "0"),
    "softeer7726": (1, 1000, ".#NDG", "ND"),
    "boj3055": (1, 50, ".XSD*", "SD"),
    "boj4179": (1, 1000, ".#JF", "J"),
    "uva11624": (1, 1000, ".#JF", "J"),
    "boj5427": (1, 1000, ".#@*", "@"),
    "cses1194": (1, 1000, ".#AM", "A"),
    "boj9328": (2, 100, ".*$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", ""),
    "hdu1429": (2, 20, ".*@^abcdefghijABCDEFGHIJ", "@^"),
    "leetcode864": (1, 30, ".#@abcdefABCDEF", "@aA"),
    "leetcode2258": (2, 300, "012", ""),
    "aoc2019-18": (3, 81, ".#@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "@"),
}


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_inputs_are_legal_and_varied(problem):
    least, most, symbols, unique = STATEMENTS[problem.id]
    failures, sides, cases = Counter(), set(), set()
    for number, size in enumerate(["large"] * 7 + ["tiny", "small", "medium"] * 20):
        drafts = generate(problem, 1, number, size)
        levels = list(read_cases(problem, write_cases(problem, drafts).splitlines()))
        assert levels == [level_of(problem, draft) for draft in drafts]
        cases.add(len(drafts))
        for draft, level in zip(drafts, levels, strict=True):
            text = "".join(draft.rows)
            assert set(text) <= set(symbols) and all(text.count(s) == 1 for s in unique)
            assert problem.limits.cells[0] <= len(text) <= problem.limits.cells[1]
            sides |= {len(draft.rows), len(draft.rows[0])}
            failure = "0" if problem.id == "boj9328" else problem.answer.failure
            failures[answer_case(problem.answer, level) == failure] += 1
    assert (min(sides), max(sides)) == (least, most)
    assert (max(cases) > 1) == (problem.framing.cases != "one")
    assert min(failures[True], failures[False]) > failures.total() / 6


def test_keys_force_detours():
    problem, detours = PROBLEMS["boj1194"], 0
    for number in range(60):
        (draft,) = generate(problem, 0, number, "small")
        route = ge.solve(level_of(problem, draft))
        detours += bool(route) and len(set(route.cells)) < len(route.cells)
    assert detours >= 10


def test_races_are_won_and_lost_by_one_tick():
    problem = PROBLEMS["boj3055"]
    levels = [level_of(problem, *generate(problem, 0, number, "small")) for number in range(60)]
    margins = Counter(map(ge.margin, levels))
    assert min(margins[0], margins[-1]) >= 5


@pytest.mark.parametrize(("problem", "least"), [("leetcode2258", 2000), ("boj9328", 100)])
def test_answers_are_spread_up_to_large_ones(problem, least):
    problem, answers = PROBLEMS[problem], set()
    for number, size in enumerate(["large"] * 20 + ["small"] * 40):
        text = write_cases(problem, generate(problem, 0, number, size))
        answers |= set(map(int, ge.judge(problem.id, text).split())) - {10**9}
    assert max(answers) >= least and len(answers) >= 10


def test_a_seed_names_its_inputs(command):
    first, again, other = (command("generate", "boj1194", "--seed", s)[1] for s in (7, 7, 8))
    assert first == again != other


def test_pairs_are_written_and_never_overwritten(command, tmp_path):
    arguments = ["generate", "boj3055", "--count", 6, "--out", tmp_path / "test"]
    assert command(*arguments)[0] == 0
    inputs = sorted((tmp_path / "test").glob("*.in"))
    assert len(inputs) == 6
    for path in inputs:
        assert path.with_suffix(".out").read_text() == ge.judge("boj3055", path.read_text())
    inputs[3].write_text("mine")
    status, _, errors = command(*arguments)
    assert status == 2 and "already exists" in errors and inputs[3].read_text() == "mine"
