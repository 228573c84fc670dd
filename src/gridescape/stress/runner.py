"""Runs a program on one input and gives the verdict."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..judges.answers import answer_cases
from ..judges.problem import Draft, Problem
from ..judges.reading import level_of
from ..judges.writing import write_cases
from ..model.errors import InputError
from ..model.level import Level
from .checking import first_wrong_case


class Program(NamedTuple):
    command: Sequence[str]
    seconds: float
    megabytes: float


class Trial(NamedTuple):
    """One run. `case` is the index of the first case that it got wrong."""

    drafts: Sequence[Draft]
    levels: Sequence[Level]
    input: str
    expected: str
    got: str
    errors: str
    verdict: str
    cause: str
    case: int

    @property
    def cells(self) -> int:
        return sum(len(draft.rows) * len(draft.rows[0]) for draft in self.drafts)


class Runner:
    """Owns one warden process. Use one runner for each thread."""

    def __init__(self, problem: Problem, program: Program) -> None:
        if os.name != "posix":
            raise InputError("stress needs Linux or macOS. On Windows, run it under WSL")
        self.problem, self.program = problem, program
        self._folder = TemporaryDirectory(prefix="gridescape-")
        self._warden = subprocess.Popen(
            [sys.executable, "-I", "-S", str(Path(__file__).with_name("warden.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._ask(
            json.dumps(
                [self._folder.name, program.seconds, program.megabytes, list(program.command)]
            )
        )

    def stop(self) -> None:
        """End the run that is under way, and the warden with it."""
        assert self._warden.stdin
        with suppress(OSError):
            self._warden.stdin.close()
        self._warden.wait()

    def close(self) -> None:
        self.stop()
        assert self._warden.stdout
        self._warden.stdout.close()
        self._folder.cleanup()

    def run(self, drafts: Sequence[Draft]) -> Trial:
        problem, folder = self.problem, Path(self._folder.name)
        text = write_cases(problem, drafts)
        levels = [level_of(problem, draft) for draft in drafts]
        answers = answer_cases(problem.answer, levels)
        (folder / "input").write_text(text)
        result = json.loads(self._ask(""))
        if "unstartable" in result:
            name = self.program.command[0]
            advice = (
                "Compile it, or name its interpreter"
                if os.path.isfile(name)
                else "There is no shell, so give the program and its arguments as separate words"
            )
            raise InputError(
                f"cannot run {name!r}: {result['unstartable']}. {advice}, as in: "
                "-- python3 solution.py"
            )
        got, errors = (
            (folder / name).read_bytes().decode(errors="replace") for name in ("output", "errors")
        )
        verdict, cause = self._verdict(result.get("past"), result.get("status"))
        wrong = first_wrong_case(problem.answer, levels, answers, got) if verdict == "AC" else None
        if wrong is not None:
            verdict, cause = "WA", "wrong answer"
        expected = "".join(answer + "\n" for answer in answers)
        return Trial(drafts, levels, text, expected, got, errors, verdict, cause, wrong or 0)

    def _verdict(self, past: str | None, status: int | None) -> tuple[str, str]:
        if past == "time":
            return "TLE", f"still running after {self.program.seconds:g} s"
        if past == "memory":
            return "MLE", f"more than {self.program.megabytes:g} MB of memory"
        if past == "output":
            return "WA", "far too much output"
        if status:
            return (
                "RE",
                f"exit status {status}" if status > 0 else f"killed: {signal.strsignal(-status)}",
            )
        return "AC", ""

    def _ask(self, line: str) -> bytes:
        assert self._warden.stdin and self._warden.stdout
        with suppress(OSError, ValueError):
            self._warden.stdin.write(line.encode() + b"\n")
            self._warden.stdin.flush()
            if answer := self._warden.stdout.readline():
                return answer
        raise InputError(
            "the process that watches the program was stopped. Check what the program kills"
        )
