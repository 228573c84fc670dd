"""Names slips in how a program is set up, as opposed to mistakes in its search."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import PurePath

from ...judges.outputs.checker import first_wrong_case
from ...judges.problem import Problem
from ...model.errors import printable
from ..inputs.generator import generate
from ..run.languages import JAVA, JAVASCRIPT, PYTHON, bonus_for, language_run_by
from ..run.runner import Program, Runner, Trial

UNSTEADY = (
    "The program passed this input when it was run again. Look for memory that it never sets, or "
    "for a file that runs side by side would share."
)

_PROBES = 4
_COMPILES = (
    r"\bjava(\.exe)? (.* )?\S+\.java\b|\b(go|cargo|dotnet|zig) run\b"
    r"|(^|[\s/\\])(g\+\+|gcc|clang(\+\+)?|javac|rustc|kotlinc)(\.exe)? "
)
_FULL_STACK = "StackOverflowError|Maximum call stack size|0xc00000fd"
_NO_SCRIPT = r"(?i)no such file|can.?.?t (open|find)|could not (open|find)|unable to access"
_NO_CLASS = r"Could not find or load main class (\S+)"
_NO_MODULE = r"No module named '?([\w.]+)|Cannot find module '(.+?)'"
_PYTHON_2 = r"name '(xrange|raw_input)' is not defined|'sys' has no attribute '(maxint)'"
_NO_FILE = (
    r"FileNotFoundError: .*'(.+)'|FileNotFoundException: (\S+)|NoSuchFileException: (\S+)"
    r"|ENOENT: .*open '(.+)'"
)
_OPENS_FILE = r"""(?m)^[^/\n]*\b(?:freopen|ifstream \w+) *\( *"([^"]+)"(?! *, *"[wa])"""
_READ_STDIN = "A judge gives the input on standard input, so read that."


def slip_behind(failure: Trial, runner: Runner, seed: int) -> str | None:
    """What makes the program fail whatever the input. It is run a few more times to be sure."""
    problem, program = runner.problem, runner.program
    if failure.verdict == "RE" and (absent := _something_absent(program, failure.errors)):
        return absent
    # In C and C++, a file that is not there fails in silence, and any verdict may follow.
    text = program.source.text if program.source and not program.source.is_called else ""
    if not failure.has_read and "#if" not in text and (name := _named(_OPENS_FILE, text)):
        return f"The program reads the file {name}. {_READ_STDIN}"
    if failure.verdict not in ("WA", "RE"):
        return None
    probes = [runner.run(generate(problem, seed, n, "small")) for n in range(_PROBES)]
    trials = [failure, *probes]
    if sum(_is_padded(problem, trial) for trial in probes) > _PROBES / 2:
        return (
            "The program prints the right answer with other text round it. Remove its prompts "
            "and debug lines, or send them to standard error."
        )
    if all(trial.verdict == "WA" and not trial.got.strip() for trial in trials):
        return f"The program prints nothing. {_why_silent(problem, program)}"
    if not _ignores_input(runner, trials):
        return None
    if failure.verdict == "RE":
        return (
            "The program crashes before it reads any input. Does it declare a very large array, "
            f"or read a file such as input.txt? {_READ_STDIN}"
        )
    return (
        "The program seems to ignore its input: it does the same on every one, even an empty "
        f"one. Does it read a file such as input.txt? {_READ_STDIN}"
    )


def advice_on(problem: Problem, program: Program, failure: Trial | None) -> str | None:
    """What may have cost the program time or memory that it would have on the judge."""
    verdict, source = failure.verdict if failure else "AC", program.source
    if source is None and re.search(_COMPILES, " ".join(program.command)):
        return (
            "This command compiles the program on every run, which counts against its time and "
            "memory. Compile it first, or give stress the source file with no --."
        )
    if failure and re.search(_FULL_STACK, failure.errors + failure.cause):
        short = "The program ran out of stack, of which its judge may give more."
        if source is None:
            return f"{short} Give stress the source file with no --, and it does too."
        if sys.platform != "linux" and source.language in (JAVASCRIPT, PYTHON):
            return f"{short} On this system, stress cannot enlarge that of {source.language.name}."
    if verdict not in ("TLE", "MLE"):
        return None
    if source and source.language is PYTHON and verdict == "TLE" and not source.is_called:
        return (
            "This ran on CPython. If you submit it as PyPy, which is faster, raise --time-limit or "
            f"run it with: -- pypy3 {printable(source.name)}"
        )
    language = source.language if source else language_run_by(program.command[0])
    is_slow = language in (JAVA, JAVASCRIPT, PYTHON)
    if language and is_slow and not bonus_for(problem.site, language):
        return (
            f"stress knows of no extra time or memory for {language.name} on this problem. If its "
            "judge gives any, raise --time-limit or --memory-limit."
        )
    return None


def _something_absent(program: Program, errors: str) -> str | None:
    may_lack_script = program.source is None and re.search(_NO_SCRIPT, errors)
    for word in program.command[1:] if may_lack_script else ():
        is_script = re.fullmatch(r"[^-\s][^\n;()]*\.[a-z]{1,5}", word)
        if is_script and PurePath(word).name in errors and not os.path.exists(word):
            return f"The program never started: there is no file {printable(word)}. Check the path."
    if name := _named(_NO_CLASS, errors):
        return (
            f"The program never started: Java finds no class {name}. Give stress the .java file "
            "with no --, and it sees to the class path and the package."
        )
    if name := _named(_NO_MODULE, errors):
        return f"The program needs the module {name}, which is not installed here."
    if name := _named(_PYTHON_2, errors):
        return f"The program uses {name}, which only Python 2 has, but it ran on Python 3."
    if name := _named(_NO_FILE, errors):
        return f"The program opens the file {name}, which is not there. {_READ_STDIN}"
    return None


def _named(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return printable(found[found.lastindex or 0]) if found else None


def _why_silent(problem: Problem, program: Program) -> str:
    source = program.source
    if source and source.is_called:
        return "It ends before its function returns."
    if problem.function and not source:
        return (
            f"The judge calls {problem.function.name}(). Give stress the source file with no --, "
            "and it does too."
        )
    return (
        "Check that it calls its main function, reads standard input rather than a file such as "
        "input.txt, and writes and flushes standard output."
    )


def _is_padded(problem: Problem, trial: Trial) -> bool:
    """Whether a wrong output holds the right one: at either end, or line by line."""
    if trial.verdict != "WA":
        return False
    words, size = trial.got.split(), len(trial.expected.split())
    lines = (line.split() for line in trial.got.splitlines())
    if all(line.split() in lines for line in trial.expected.splitlines() if line):
        return True
    answers = (
        trial.expected.splitlines() if len(trial.levels) > 1 else [trial.expected.rstrip("\n")]
    )
    return len(answers) == len(trial.levels) and any(
        first_wrong_case(problem.answer, trial.levels, answers, " ".join(end)) is None
        for end in (words[:size], words[-size:])
    )


def _ignores_input(runner: Runner, trials: Sequence[Trial]) -> bool:
    source, first = runner.program.source, trials[0]
    if (source and source.is_called) or any(trial.got != first.got for trial in trials):
        return False
    # A crash before any input is read, such as a syntax error, shows nothing about reading.
    if first.verdict == "RE" and first.errors.strip():
        return False
    return not first.has_read and runner.run_text(first.input) == runner.run_text("")
