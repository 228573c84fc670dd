"""Runs a program on one input and gives the verdict."""

import os
import signal
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...judges.inputs.levels import level_of
from ...judges.inputs.writer import write_cases
from ...judges.outputs.answers import answer_cases
from ...judges.outputs.checker import first_wrong_case
from ...judges.problem import Draft, Problem
from ...model.errors import InputError, printable
from ...model.level import Level
from . import harness
from .languages import LANGUAGES, Source
from .launcher import USUAL_OUTPUT, Launcher, Outcome, UnstartableError

Verdict = Literal["AC", "WA", "RE", "TLE", "MLE"]


class Program(NamedTuple):
    command: Sequence[str]
    seconds: float
    megabytes: float
    source: Source | None = None  # if stress built it


class Trial(NamedTuple):
    """One run. `case` is the index of the first case that it got wrong."""

    drafts: Sequence[Draft]
    levels: Sequence[Level]
    input: str
    expected: str
    got: str
    errors: str
    verdict: Verdict
    cause: str
    case: int
    has_read: bool = True

    @property
    def cells(self) -> int:
        return sum(draft.cells for draft in self.drafts)


class Runner:
    """Use one runner for each thread."""

    def __init__(self, problem: Problem, program: Program) -> None:
        self.problem, self.program = problem, program
        self._launcher = Launcher()
        self.stop, self.close = self._launcher.stop, self._launcher.close

    def run(self, drafts: Sequence[Draft]) -> Trial:
        problem, source = self.problem, self.program.source
        text = write_cases(problem, drafts)
        levels = [level_of(problem, draft) for draft in drafts]
        answers = answer_cases(problem.answer, levels)
        expected = "".join(answer + "\n" for answer in answers)
        if source and source.is_called:
            harness.leave_arguments(problem, text, self._launcher.folder)
        # A right output may have more white space, or a route with a move for each cell.
        outcome = self.run_text(text, USUAL_OUTPUT + 2 * len(expected) + len(text))
        got, errors = outcome.output, outcome.errors
        verdict, cause = self._verdict(outcome)
        wrong = first_wrong_case(problem.answer, levels, answers, got) if verdict == "AC" else None
        if wrong is not None:
            verdict, cause = "WA", "wrong answer"
        return Trial(
            drafts,
            levels,
            text,
            expected,
            got,
            errors,
            verdict,
            cause,
            wrong or 0,
            outcome.has_read,
        )

    def run_text(self, text: str, most_output: int = USUAL_OUTPUT) -> Outcome:
        command, seconds, megabytes, source = self.program
        try:
            outcome = self._launcher.run(
                command,
                text,
                seconds,
                megabytes + (source.language.runtime_megabytes if source else 0),
                stack_megabytes=megabytes,
                most_output=most_output,
                is_confined=source is not None,
                answer_file=harness.ANSWER if source and source.is_called else None,
            )
        except UnstartableError as error:
            if source:
                raise
            raise InputError(f"{error}. {_advice_on_starting(command[0])}") from None
        if source is None:
            return outcome
        if outcome.status and (refusal := source.refusal_in(outcome.output + outcome.errors)):
            raise InputError(f"stress cannot run {printable(source.name)}: {printable(refusal)}")
        return outcome._replace(errors=source.as_the_user_knows(outcome.errors))

    def _verdict(self, outcome: Outcome) -> tuple[Verdict, str]:
        status, source = outcome.status, self.program.source
        is_heap_full = status and source and source.is_out_of_memory(outcome.errors)
        if outcome.past == "time":
            return "TLE", f"still running after {self.program.seconds:g} s"
        if outcome.past == "memory" or is_heap_full:
            return "MLE", f"more than {self.program.megabytes:g} MB of memory"
        if outcome.past == "output":
            return "WA", "far too much output"
        if status < 0:
            return "RE", f"killed: {signal.strsignal(-status)}"
        if status:
            # Windows reports a crash as a large status, which people know in hexadecimal.
            return "RE", f"exit status {status:#x}" if status >> 16 else f"exit status {status}"
        return "AC", ""


def _advice_on_starting(name: str) -> str:
    if not os.path.isfile(name):
        return (
            "There is no shell, so give the program and its arguments as separate words, as in: "
            "-- python3 solution.py"
        )
    if os.path.splitext(name)[1].lower() in LANGUAGES:
        return "Leave out the -- before it, and stress builds and runs it"
    return "Compile it, or name its interpreter, as in: -- ruby solution.rb"
