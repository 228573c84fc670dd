"""The flags, exit statuses, files and JSON of every release. JSON may gain fields."""

import json
import sys

import pytest
from released import archive, observe

import gridescape as ge

INPUTS = {release: archive.inputs_of(release) for release in archive.releases()}
PROBLEMS = {case["id"]: case for case in archive.recorded("judges")}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("case", archive.recorded("commands"), ids=archive.id_of)
def test_a_released_command(case, command, folder):
    observe.write_files(folder, INPUTS[case["release"]])
    outcome = observe.outcome(command, case["name"], INPUTS[case["release"]])
    today, released = observe.compared(case | outcome, case)
    assert today == released
    assert case.keys() - outcome.keys() == {"id", "name", "release"}


def test_judge_prints_only_the_answer(command, folder):
    observe.write_files(folder, INPUTS[1])
    assert command("judge", "boj5427", "cases.in") == (0, "3\nIMPOSSIBLE\n", "")


def test_problems_lists_every_released_id(command):
    listed = {line.split()[0] for line in command("problems")[1].splitlines() if line.strip()}
    released = {case["name"] for case in PROBLEMS.values() if case.get("built_in", True)}
    assert released - listed == set()


def test_generate_writes_what_it_would_print_and_overwrites_nothing(command, folder):
    words = ("generate", "boj3055", "--seed", 7, "--size", "tiny", "--count", 1)
    text = command(*words)[1]
    assert command(*words, "--out", "made")[0] == 0
    assert (folder / "made/boj3055-7-000.in").read_text() == text
    assert (folder / "made/boj3055-7-000.out").read_text() == ge.judge("boj3055", text)
    assert command(*words, "--out", "made")[0] == 2


@pytest.mark.processes
@pytest.mark.parametrize(
    ("line", "text", "status"),
    [
        ("solve -", "@#>", 1),
        ("replay calm.txt -", "L R R R\n", 0),
        ("judge boj3055", "1 2\nSD", 0),
        ("validate boj2178", "2 2\n10\n01\n", 1),
    ],
)
def test_standard_input(start, folder, line, text, status):
    observe.write_files(folder, INPUTS[1])
    with start(*line.split()) as process:
        process.communicate(text, timeout=60)
    assert process.returncode == status


@pytest.mark.processes
def test_stress_on_a_right_program(command):
    flags = ("--seconds", 0.1, "--seed", 3, "--time-limit", 60, "--memory-limit", 2000, "--json")
    program = (sys.executable, "-m", "gridescape", "judge", "boj3055")
    status, output, _ = command("stress", "boj3055", *flags, "--", *program)
    today = json.loads(output)
    released = {"verdict": "AC", "input": None, "expected": None, "got": None, "diagnosis": None}
    assert (status, observe.narrowed(today, released)) == (0, released)
    assert type(today["tests"]) is int


@pytest.mark.processes
def test_stress_on_a_wrong_program(command, folder):
    status, output, _ = command("stress", "boj3055", "--json", "--save", "kept", "--", "echo", "no")
    today = json.loads(output)
    assert (status, today["verdict"], today["got"], today["diagnosis"]) == (1, "WA", "no\n", None)
    assert today["expected"] == ge.judge("boj3055", today["input"])
    stem = "kept/boj3055-failure-1"
    assert observe.new_files(folder, ()) == [f"{stem}.in", f"{stem}.out", f"{stem}.png"]
    assert (folder / f"{stem}.in").read_text() == today["input"]


@pytest.mark.processes
@pytest.mark.usefixtures("hasty")
def test_stress_on_a_source_file_and_a_problem_of_ones_own(command, folder):
    source = "class Solution:\n    def canCross(self, grid: List[List[int]], k): return False\n"
    problem = PROBLEMS["2/judges/function"]["file"]
    observe.write_files(folder, {"mine.toml": problem, "mine.py": source})
    status, output, _ = command("stress", "mine.toml", "--time-limit", 60, "mine.py", "--json")
    today = json.loads(output)
    assert (status, today["verdict"], today["got"].strip()) == (1, "WA", "false")
    assert today["expected"] == ge.judge("mine.toml", today["input"]) == "true\n"
    assert {"tests", "sizes", "diagnosis", "hint", "warning"} <= today.keys()
