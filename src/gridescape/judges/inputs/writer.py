"""Writes cases in a judge's exact form."""

import json
from collections.abc import Iterator, Sequence

from ..problem import Draft, Problem
from .reader import each_case


def write_cases(problem: Problem, drafts: Sequence[Draft]) -> str:
    framing = problem.framing
    gap = "\n" if framing.blank_lines == "between-cases" else ""
    text = gap.join("\n".join(_lines(problem, draft)) + "\n" for draft in drafts)
    if framing.cases == "counted":
        return f"{len(drafts)}\n{text}"
    if framing.cases == "until-zeros":
        return text + " ".join("0" * len(framing.lines[0])) + "\n"
    return text


def _lines(problem: Problem, draft: Draft) -> Iterator[str]:
    for names in problem.framing.lines:
        if names == ("map",):
            yield from _map_lines(problem, draft)
        elif names == ("keys",):
            yield draft.holding or "0"
        else:
            yield " ".join(str(draft.number(name)) for name in names)


def _map_lines(problem: Problem, draft: Draft) -> Iterator[str]:
    form, spellings = problem.framing.map, str.maketrans(dict(problem.spellings))
    separator = {"spaced": " ", "json-matrix": ","}.get(form)
    rows = [separator.join(row) for row in draft.rows] if separator else list(draft.rows)
    if spellings:
        rows = [row.translate(spellings) for row in rows]
    if form == "json-strings":
        yield json.dumps(rows, separators=(",", ":"), ensure_ascii=False)
    elif form == "json-matrix":
        yield "[" + ",".join(f"[{row}]" for row in rows) + "]"
    else:
        for first in range(0, len(rows), draft.height):
            yield from rows[first : first + draft.height]
            if problem.framing.blank_lines == "after-maps":
                yield ""


def arguments_of(problem: Problem, input_text: str) -> list[object]:
    """What the judge passes to `problem.function` for this input."""
    assert problem.function is not None
    (case,) = each_case(problem, input_text.splitlines())
    rows = case.draft.rows
    grid: object
    match problem.function.parameters[0].type:
        case "int[][]":
            grid = [[int(problem.spelled(symbol)) for symbol in row] for row in rows]
        case "char[][]":
            grid = [list(row) for row in rows]
        case _:
            grid = list(rows)
    return [grid, *(case.draft.number(name) for line in problem.framing.lines[1:] for name in line)]
