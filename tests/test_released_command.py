"""The flags, exit statuses, files and JSON of release 0.1.0. JSON may gain fields."""

import json
import sys

import pytest
from released import observe

import gridescape as ge


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    observe.write_files(tmp_path, observe.COMMAND_FILES)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("case", observe.recorded("commands"), ids=observe.name_of)
def test_a_released_command(case, command, folder):
    status, output, _ = command(*case["name"].split())
    assert status == case["status"]
    assert observe.new_files(folder) == case["writes"]
    if "json" in case:
        today = json.loads(output)
        # Compared as text, where 1, 1.0 and true differ.
        assert json.dumps(observe.narrowed(today, case["json"])) == json.dumps(case["json"])
        rows = today.get("levels")
        words = [row["message"] for row in rows] if rows else [today["explanation"]]
        assert {type(text) for text in words} == {str}


def test_judge_prints_only_the_answer(command):
    assert command("judge", "boj5427", "cases.in") == (0, "3\nIMPOSSIBLE\n", "")


def test_problems_lists_every_released_id(command):
    listed = {line.split()[0] for line in command("problems")[1].splitlines() if line.strip()}
    assert {case["name"] for case in observe.recorded("judges")} - listed == set()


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
    [("solve -", "@#>", 1), ("replay calm.txt -", "L R R R\n", 0), ("judge boj3055", "1 2\nSD", 0)],
)
def test_standard_input(start, line, text, status):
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
    assert observe.new_files(folder) == [f"{stem}.in", f"{stem}.out", f"{stem}.png"]
    assert (folder / f"{stem}.in").read_text() == today["input"]
