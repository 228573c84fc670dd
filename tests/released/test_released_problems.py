"""The built-in problems of every release, copies of their files, and problem files of users."""

import re

import pytest
from released import archive, observe

import gridescape as ge

PROBLEMS = archive.recorded("judges")
FILES = [case for case in PROBLEMS if "file" in case]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=archive.id_of)


@pytest.fixture(autouse=True)
def folder(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    observe.write_files(tmp_path, {"mine.toml": case.get("file", "")})
    return tmp_path


def check_answers(problem, case, command, folder):
    for text, released in case["answers"].items():
        answer = ge.judge(problem, text)
        if re.fullmatch(r".*\n\d+\n[UDLR]+\n", released):  # any shortest route will do
            *lines, moves = answer.splitlines()
            assert (lines, len(answer)) == (released.splitlines()[:2], len(released))
            observe.write_files(folder, {"input.txt": text})
            assert command("replay", "input.txt", moves, "--problem", problem)[0] == 0
        else:
            assert answer == released, text


@each([case for case in PROBLEMS if case.get("built_in", True)])
def test_a_built_in_problem_answers_as_it_did(case, command, folder):
    check_answers(case["name"], case, command, folder)


@each(FILES)
def test_a_problem_file_answers_and_validates_as_it_did(case, command, folder):
    check_answers("mine.toml", case, command, folder)
    statuses = {text: observe.legality(command, "mine.toml", text) for text in case["validate"]}
    assert statuses == case["validate"]


@each([case for case in FILES if not case["built_in"]])
def test_a_problem_file_has_a_sheet_and_legal_tests(case, command):
    status, sheet, _ = command("problems", "mine.toml")
    assert (status, sheet.split()[0]) == (0, "mine")
    status, text, _ = command("generate", "mine.toml", "--size", "tiny")
    assert (status, observe.legality(command, "mine.toml", text)) == (0, 0)
