"""Calls a solution that is a function, as LeetCode and Programmers do.

A harness reads the arguments from a file and writes the result to another, so that whatever the
solution prints is ignored, as it is on those sites. The fixed parts are in `harnesses/`.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from ...judges.inputs.writer import arguments_of
from ...judges.problem import Answer, Function, Problem, Type
from ...model.errors import InputError
from .languages import C, Language, bare_code

HARNESSES = Path(__file__).with_name("harnesses")
ANSWER = "answer"
JAVA_IMPORTS = "".join(
    f"import java.{package}.*; "
    for package in ("util", "util.function", "util.stream", "util.concurrent.atomic", "math", "io")
)

_READS_INPUT = r"\b(main|input|stdin|open|readFileSync|readline)\b"
_READERS: dict[Type, str] = {
    "int": "number",
    "int[][]": "matrix",
    "string[]": "strings",
    "char[][]": "letters",
}


def is_called(problem: Problem, text: str, language: Language) -> bool:
    """False for a whole program, which reads the arguments from its input as JSON."""
    if problem.function is None:
        return False
    name, code = problem.function.name, bare_code(text, language)
    if language is not C and re.search(rf"\b{name}\s*[(=]", code):
        _check_result(problem.function, problem.answer)
        return True
    if re.search(_READS_INPUT, code):
        return False
    if language is C:
        raise InputError("stress calls a function in Python, C++, Java or JavaScript, but not in C")
    parameters = ", ".join(parameter.name for parameter in problem.function.parameters)
    raise InputError(f"it defines no {name}({parameters}), which the judge of {problem.id} calls")


def _check_result(function: Function, answer: Answer) -> None:
    """No function could pass if the answer is worded in a way that its type cannot return."""
    pattern = {"int": "-?[0-9]+|{answer}", "bool": "true|false"}.get(function.returns, ".*")
    unlimited = [answer.unlimited] if answer.question == "margin" else []
    for wording in (answer.success, answer.failure, *unlimited):
        if not re.fullmatch(pattern, wording):
            raise InputError(
                f'the problem\'s function returns {function.returns}, which is never "{wording}". '
                "Change that wording in its [output]"
            )


def supplies_imports(problem: Problem) -> bool:
    return problem.site == "leetcode"


def leave_arguments(problem: Problem, text: str, folder: Path) -> None:
    """As JSON, and for languages that cannot read that, as numbers."""
    arguments = arguments_of(problem, text)
    (folder / "arguments.json").write_text(json.dumps(arguments), "ascii")
    numbers = (str(number) for argument in arguments for number in _numbers(argument))
    (folder / "arguments.txt").write_text(" ".join(numbers), "ascii")


def _numbers(value: object) -> Iterator[int]:
    """A list or a string is its length and then its parts, or its characters' codes."""
    if isinstance(value, int):
        yield value
        return
    assert isinstance(value, list | str)
    yield len(value)
    if isinstance(value, str):
        yield from map(ord, value)
    else:
        for part in value:
            yield from _numbers(part)


def cpp_program(problem: Problem, function: Function, text: str, code: str) -> str:
    """The solution between the two halves of its harness. A `main` of its own is set aside."""
    names = [f"gridescape_{parameter.name}" for parameter in function.parameters]
    readings = "".join(
        f"  auto {name} = gridescape::{_READERS[parameter.type]}();\n"
        for name, parameter in zip(names, function.parameters, strict=True)
    )
    owner = "(new Solution())->" if re.search(r"\b(class|struct)\s+Solution\b", code) else ""
    imports = "#include <bits/stdc++.h>\nusing namespace std;\n" * supplies_imports(problem)
    return (
        f"{imports}{(HARNESSES / 'call.hpp').read_text('utf-8')}#define main gridescape_main\n"
        f'{text}\n#line 1 "the judge\'s call"\n#undef main\n#undef int\nint main() {{\n{readings}'
        f"  gridescape::answer({owner}{function.name}({', '.join(names)}));\n}}\n"
    )


def java_files(problem: Problem, function: Function, code: str) -> dict[str, str]:
    """The harness by its files' names, each without the solution's package line."""
    arguments = ", ".join(f"{_READERS[parameter.type]}()" for parameter in function.parameters)
    template = (HARNESSES / "JudgesCall.java").read_text("utf-8")
    files = {"JudgesCall.java": template.replace("CALL", f"{function.name}({arguments})")}
    has_pair = re.search(r"\b(class|record|interface)\s+Pair\b", code)
    if supplies_imports(problem) and not has_pair:
        files["Pair.java"] = (HARNESSES / "Pair.java").read_text("utf-8")
    return files
