import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import gridescape as ge
from gridescape.judges.catalogue import PROBLEMS
from gridescape.judges.reading import read_cases
from gridescape.stress.checking import first_wrong_case

pytestmark = [pytest.mark.processes, pytest.mark.skipif(os.name != "posix", reason="needs POSIX")]

SOLUTIONS = Path(__file__).with_name("solutions")
PYTHON = [sys.executable, "-I", "-S"]
SOLVER = [*PYTHON, SOLUTIONS / "solver.py"]


@pytest.fixture
def stress(command):
    def stress(problem, *program, options=()):
        status, output, errors = command("stress", problem, "--json", *options, "--", *program)
        assert status in (0, 1), errors
        result = json.loads(output)
        assert status == (result["verdict"] != "AC")
        return result

    return stress


@pytest.mark.parametrize(
    ("problem", "mistake", "words"),
    [("boj4485", "moves-or-cells", "own cost"), ("boj7569", "one-source", "only the last source")],
)
def test_a_mistake_is_caught(stress, problem, mistake, words):
    program = [*SOLVER, problem, mistake]
    result = stress(problem, *program, options=["--time-limit", 60])
    assert result["verdict"] == "WA" and words in result["diagnosis"]
    assert result["expected"] == ge.judge(problem, result["input"])
    again = subprocess.run(program, input=result["input"], capture_output=True, text=True)
    assert again.stdout == result["got"] != result["expected"]


def test_a_right_solution_passes(stress):
    result = stress("swea1249", *SOLVER, "swea1249", options=["--seconds", 1, "--time-limit", 60])
    assert result["verdict"] == "AC" and result["tests"] > 1 and result["input"] is None


@pytest.mark.parametrize(
    ("output", "accepted"),
    [
        ("YES\n2\nRR\n", True),
        ("YES 4 RLRR", True),
        ("YES\n3\nRRD", True),
        ("YES\n2\nRU", False),
        ("YES\n3\nRR", False),
        ("YES\n1\nR", False),
        ("YES\n3\nRRR", False),
        ("YES\n2\nrr", False),
        ("YES\n18\n" + "RL" * 8 + "RR", False),
        ("YES\n2\nRR\nYES", False),
        ("NO", False),
        ("", False),
    ],
)
def test_any_valid_route_is_accepted(output, accepted):
    problem = PROBLEMS["cses1194"]
    levels = list(read_cases(problem, ["3 4", "####", "#A..", "###."]))
    wrong = first_wrong_case(problem.answer, levels, ["YES\n2\nRR"], output)
    assert (wrong is None) == accepted


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("import time; time.sleep(99)", "TLE"),
        ("while True: print('x' * 9999)", "WA"),
        ("import sys\nwhile True: print('x' * 9999, file=sys.stderr)", "TLE"),
        ("import os; os.write(1, bytes(range(256)))", "WA"),
        ("pass", "WA"),
        ("import os; os.abort()", "RE"),
        ("memory = b'x' * 300_000_000", "MLE"),
    ],
)
def test_a_misbehaving_program_gets_a_verdict(stress, script, verdict):
    options = ["--time-limit", 0.3] if verdict == "TLE" else ["--time-limit", 60]
    assert stress("boj3055", *PYTHON, "-c", script, options=options)["verdict"] == verdict


FORKS = """
import os, sys, time
if not os.fork():
    os.setsid()
    with open(sys.argv[1], "a") as pids:
        print(os.getpid(), file=pids)
time.sleep(99)
"""


def survivors(pids):
    started = pids.read_text().split()
    assert started
    return [pid for pid in started if Path("/proc", pid).exists()]


@pytest.mark.skipif(sys.platform != "linux", reason="a daemon can be followed only on Linux")
def test_no_process_is_left_behind(stress, tmp_path):
    pids = tmp_path / "pids"
    result = stress("boj3055", *PYTHON, "-c", FORKS, pids, options=["--time-limit", 0.5])
    assert result["verdict"] == "TLE" and not survivors(pids)


@pytest.mark.skipif(sys.platform != "linux", reason="a daemon can be followed only on Linux")
def test_ctrl_c_leaves_no_process_behind(start, tmp_path):
    pids = tmp_path / "pids"
    with start("stress", "boj3055", "--time-limit", 90, "--", *PYTHON, "-c", FORKS, pids) as run:
        while run.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        assert run.communicate(timeout=20) == ("", "gridescape: interrupted\n")
    assert not survivors(pids)


@pytest.mark.parametrize("program", [["./no-such-program"], ["echo 1; echo 2"], []])
def test_a_program_that_cannot_start(command, program):
    status, _, errors = command("stress", "boj3055", "--", *program)
    assert status == 2 and "-- " in errors


def test_the_report_and_the_saved_files(command, tmp_path):
    program = [*SOLVER, "boj3055", "tie-is-safe"]
    status, output, _ = command("stress", "boj3055", "--save", tmp_path, "--", *program)
    text, answer = (next(tmp_path.glob(f"*.{end}")).read_text() for end in ("in", "out"))
    assert status == 1 and text in output and answer == ge.judge("boj3055", text)
    assert "answers as if" in output and "smallest" not in output
    assert next(tmp_path.glob("*.png")).read_bytes().startswith(b"\x89PNG")


def test_output_cannot_drive_the_terminal(command):
    _, output, _ = command("stress", "boj3055", "--", *PYTHON, "-c", r"print('\x1b[2J')")
    assert "\x1b" not in output and r"\x1b[2J" in output


def test_a_program_with_one_answer_gets_no_diagnosis(command):
    found = json.loads(command("stress", "boj3055", "--json", "--", "echo", "KAKTUS")[1])
    assert (found["verdict"], found["diagnosis"]) == ("WA", None)
