"""Files as people save them. Each line of cases.jsonl gives a command and what it must do."""

import json
import re
from pathlib import Path

import pytest

INPUTS = Path(__file__).parent / "inputs"


def cases_in(folder):
    return list(map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("case", cases_in(INPUTS), ids=lambda c: f"{c['folder']}: {c['command']}")
def test_a_case(case, command, monkeypatch):
    monkeypatch.chdir(INPUTS / case["folder"])
    check(case, command)


def test_the_outside_cases(data, command, monkeypatch):
    cases = cases_in(data / "inputs")
    assert cases
    for case in cases:
        monkeypatch.chdir(data / "inputs" / case["folder"])
        check(case, command)


def check(case, command):
    words = case["command"].split()
    status, output, errors = command(*words)
    assert status == case["status"], case["why"]
    if "says" in case:
        said = re.sub(rf"(?<![\w.]){re.escape(words[1])}:", "", output + errors)
        assert case["says"].lower() in said.lower()
    if "steps" in case:
        report = json.loads(command(*words, "--json")[1])
        assert report.get("levels", [report])[0]["steps"] == case["steps"]
