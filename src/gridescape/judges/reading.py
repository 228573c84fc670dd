"""Reads a judge's input into levels, one case at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import count, islice

from ..formats.maptext import read_bare_map, read_grid, read_level
from ..model.errors import InputError, counted, fault, inside, quoted
from ..model.grid import check_size
from ..model.level import Level, new_level
from .problem import Draft, Problem


def read_cases(problem: Problem, lines: Iterable[str]) -> Iterator[Level]:
    framing = problem.framing
    if framing.body != "rows":
        yield level_of(problem, Draft(_json_rows(problem, "\n".join(lines))))
        return
    if not framing.header:
        yield read_bare_map(list(lines), problem.legend, problem.rules)
        return
    cursor = _Cursor(problem, lines)
    if cursor.ahead is None:
        raise InputError(f"the input is empty. See `gridescape problems {problem.id}` for its form")
    total = {"one": 1, "to-the-end": None}.get(framing.cases, 0)
    if total == 0:
        (total,) = cursor.numbers(["number of cases"], least=0)
    for number in count(1):
        if cursor.ahead is None if total is None else number > total:
            break
        with nullcontext() if framing.cases == "one" else inside(f"case {number}"):
            level = _read_case(problem, cursor)
        yield level
    if cursor.ahead:
        blame = "the header's height" if framing.cases == "one" else "the heights and the count"
        message = f"left-over input {quoted(cursor.ahead[1])}. Remove it, or correct {blame}"
        raise fault(message, cursor.ahead[0], 1)


def level_of(
    problem: Problem, draft: Draft, numbers: Sequence[int] = (), width: int | None = None
) -> Level:
    """`numbers` are the rows' lines in the file, and `width` is what its header says."""
    rules, legend = problem.rules, problem.legend
    numbers = numbers or range(1, len(draft.rows) + 1)
    if draft.holding:
        rules = rules._changed(holding=set(draft.holding))
    if draft.deadline:
        rules = rules._changed(time_limit=draft.deadline - 1)
    if problem.framing.start == "symbol":
        return read_level(draft.rows, numbers, legend, rules, width)
    grid, rows = read_grid(draft.rows, numbers, legend, width)
    floor = legend.symbols_of("floor")
    if problem.framing.start == "outside":
        ring = floor * (grid.width + 2)
        ringed = [ring, *(floor + row + floor for row in rows), ring]
        grid, _ = read_grid(ringed, range(len(ringed)), legend, None)
    else:
        far_corner = grid.cell((grid.height - 1, grid.width - 1))
        if {grid.role(grid.cell((0, 0))).kind, grid.role(far_corner).kind} != {"floor"}:
            raise InputError(
                f"the first and last cells are the start and the exit. Make both {floor}"
            )
        grid = grid.with_exits([far_corner])
    return new_level(grid, grid.cell((0, 0)), rules, exit_advice=None)


class _Cursor:
    """The lines that are not blank, with their numbers. A header says where each map ends."""

    def __init__(self, problem: Problem, lines: Iterable[str]) -> None:
        self.problem = problem
        self._rest = (pair for pair in enumerate(lines, 1) if not problem.legend.is_blank(pair[1]))
        self.ahead = next(self._rest, None)
        self.number = 0

    def take(self, most: int) -> list[tuple[int, str]]:
        if self.ahead is None:
            return []
        taken = [self.ahead, *islice(self._rest, most - 1)]
        self.ahead, self.number = next(self._rest, None), taken[-1][0]
        return taken

    def words(self, expected: str) -> list[str]:
        for _, line in self.take(1):
            return re.findall(r'[^\s,;"]+', line)
        raise fault(f"the input ends here, but {expected} should follow. Add it", self.number)

    def numbers(self, names: Sequence[str], least: int = 1) -> list[int]:
        expected = "a line with the " + " and ".join(names)
        words = self.words(expected)
        if len(words) != len(names) or not all(re.fullmatch("[0-9]{1,99}", w) for w in words):
            raise fault(
                f"expected {expected}, but found {quoted(' '.join(words))}. Remove any title, "
                f"and see `gridescape problems {self.problem.id}` for the form",
                self.number,
                1,
            )
        for name, word in zip(names, words, strict=True):
            if int(word) < least:
                raise fault(f"the {name} is {word}. Make it at least {least}", self.number, 1)
        return [int(word) for word in words]


def _read_case(problem: Problem, cursor: _Cursor) -> Level:
    names = problem.framing.header
    header = dict(zip(names, cursor.numbers(names), strict=True))
    height, width, header_line = header["height"], header["width"], cursor.number
    with inside(f"line {header_line}"):
        check_size(height, width)
    taken = cursor.take(height)
    if len(taken) < height:
        raise fault(
            f"the header says {counted(height, 'row')} ({names[0]} comes first), but the input "
            f"ends after {len(taken):,}. Make them agree",
            header_line,
        )
    numbers, rows = zip(*taken, strict=True)
    holding = _read_keys(problem, cursor) if problem.framing.keys_line else ""
    return level_of(problem, Draft(rows, holding, header.get("deadline", 0)), numbers, width)


def _read_keys(problem: Problem, cursor: _Cursor) -> str:
    expected = "a line with the keys held, or 0 for none"
    keys = "".join(cursor.words(expected))
    if keys != "0" and keys.strip(problem.legend.symbols_of("key")):
        message = f"expected {expected}, but found {quoted(keys)}. Add it, or correct the height"
        raise fault(message, cursor.number, 1)
    return keys.strip("0")


def _json_rows(problem: Problem, text: str) -> tuple[str, ...]:
    import json

    advice = f"Write it as in {problem.example.strip()}"
    # LeetCode shows an input as `Input: grid = [...]`. Blanking that keeps the columns right.
    text = re.sub(r"^\s*(Input:\s*)?grid\s*=", lambda m: re.sub(".", " ", m[0]), text)
    try:
        rows = json.loads(text.replace("\xa0", " "))
    except json.JSONDecodeError as error:
        raise fault(f"not valid JSON: {error.msg}. {advice}", error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        rows = None
    matrix = problem.framing.body == "json-matrix"
    if (
        not isinstance(rows, list)
        or set(map(type, rows)) != {list if matrix else str}
        or not rows[0]
    ):
        raise InputError(f"the input is not a list of rows. {advice}")
    valid = problem.legend.symbols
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
    return tuple("".join(map(str, row)) for row in rows)
