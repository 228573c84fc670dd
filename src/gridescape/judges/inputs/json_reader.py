"""Reads the arguments of a function: a map in JSON, and any numbers after it."""

import json
import re

from ...model.errors import InputError, counted, fault, quoted
from ..problem import Draft, Problem

# LeetCode shows an input as `Input: grid = [...], k = 1`.
_LABEL = r"(?:[A-Za-z_]\w*+\s*+=\s*+)?"
_NUMBER = re.compile(rf"[\s,]*+{_LABEL}([0-9]{{1,99}})\b")


def read_json(problem: Problem, text: str) -> tuple[Draft, dict[str, int]]:
    """The case, and the line of the map and of each number."""
    text = problem.legend.visible(text).replace("\xa0", " ")
    advice = f"Write it as in {' '.join(problem.example.split())}"
    if not text.strip():
        raise InputError(f"the input is empty. {advice}")

    def line_at(at: int) -> int:
        return text.count("\n", 0, at) + 1

    at = len(text) - len(re.sub(rf"\A\s*(?:Input:\s*)?{_LABEL}", "", text))
    lines, numbers = {"map": line_at(at)}, {}
    try:
        rows, at = json.JSONDecoder().raw_decode(text, at)
    except json.JSONDecodeError as error:
        raise fault(f"not valid JSON: {error.msg}. {advice}", error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        rows = None
    draft = Draft(_rows(problem, rows, advice))
    for name in (name for line in problem.framing.lines[1:] for name in line):
        found = _NUMBER.match(text, at)
        if not found or (name == "deadline" and not int(found[1])):
            raise fault(f"expected the number of {name} next. {advice}", line_at(at))
        at = found.end()
        numbers[name], lines[name] = int(found[1]), line_at(at)
    if rest := text[at:].lstrip():
        message = f"left-over input {quoted(rest)}. Remove it"
        raise fault(message, line_at(len(text) - len(rest)))
    return draft.with_numbers(numbers), lines


def _rows(problem: Problem, rows: object, advice: str) -> tuple[str, ...]:
    matrix = problem.framing.map == "json-matrix"
    if (
        not isinstance(rows, list)
        or set(map(type, rows)) != {list if matrix else str}
        or not rows[0]
    ):
        raise InputError(f"the input is not a list of rows. {advice}")
    valid = {problem.spelled(symbol): symbol for symbol in problem.legend.symbols}
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {number} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0]):,}. "
                "Make every row as long"
            )
        if strangers := [cell for cell in row if str(cell) not in valid]:
            raise InputError(
                f"row {number} has the unknown symbol {quoted(strangers[0])}. "
                f"Use one of: {' '.join(valid)}"
            )
    return tuple("".join(valid[str(cell)] for cell in row) for row in rows)
