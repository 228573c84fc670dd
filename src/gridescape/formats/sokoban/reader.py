"""Reads the boards of a Sokoban collection into levels."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from textwrap import dedent

from ...model.errors import InputError, fault, inside
from ...model.level import Level, note_reading
from ...model.map_warning import Reading
from ...model.role import read_role
from ...model.rules import Rules
from ...model.run_lengths import MAX_EXPANDED, expanded
from ..doubts import Doubt, refusal, refuse_doubts
from ..stored_level import StoredLevel
from ..text.legend import Legend
from ..text.map_text import read_drawing
from .boards import Board, boards_in
from .titles import titles_of

SYMBOLS = {
    "#": "wall",
    **dict.fromkeys(" -_", "floor"),
    **dict.fromkeys("@p", "start"),
    **dict.fromkeys("+P", "start on plate goal"),
    **dict.fromkeys("$b", "crate"),
    **dict.fromkeys("*B", "crate on plate goal"),
    ".": "plate goal",
}

_IS_OPEN = bytes(byte != ord("#") for byte in range(256))


def sokoban_levels(text: str, rules: Rules) -> list[StoredLevel]:
    if not (boards := boards_in(text, rules)):
        raise InputError(
            "there is no Sokoban board in it. Draw one with # for a wall, @ for the player, $ for "
            "a crate and . for a goal"
        )
    titled = zip(boards, titles_of(boards), strict=True)
    return [StoredLevel(partial(_read, board), title) for board, title in titled]


@lru_cache(maxsize=32)
def _legend_of(rules: Rules) -> Legend:
    roles = SYMBOLS | dict(rules.legend)
    symbols = {symbol: read_role(role, rules.hazards) for symbol, role in roles.items()}
    return Legend(symbols, is_editable=True)


def _read(board: Board, rules: Rules) -> Level:
    legend = _legend_of(rules)
    numbers, rows = _rows_of(board, legend)
    text = "".join(rows)
    if rules.start is None and not any(symbol in text for symbol in legend.starts):
        advice = f"the board has no player. Mark one cell with '@'{_about_edges(board)}"
        raise fault(advice, numbers[0])
    rows, leak = _walled_in(rows, legend, rules)
    if leak and "empty-cells" not in rules.allow:
        finding = (
            f"Line {numbers[leak[0]]}: the walls are open at {leak}, so the player could walk off "
            f"the board, where all is read as wall. Close them{_about_edges(board)}"
        )
        raise refusal([Doubt("empty-cells", finding)], rules)
    level, _ = read_drawing(rows, numbers, legend, rules)
    if rules.legend or rules.may_count_keys or rules.holding:
        refuse_doubts(level)
    return note_reading(level, Reading())


def _rows_of(board: Board, legend: Legend) -> tuple[list[int], list[str]]:
    """Without run lengths or a margin of floor, each with the number of its line."""
    numbers: list[int] = []
    rows: list[str] = []
    is_encoded, width = legend.symbols.keys().isdisjoint("0123456789()|"), 0
    text = dedent(board.text) if "\t" in board.text else board.text
    for number, line in enumerate(text.split("\n"), board.span.start + 1):
        parts = [line] if line else []
        if is_encoded and re.search("[0-9()|]", line):
            with inside(f"line {number}"):
                parts = expanded(line).removesuffix("|").split("|")
        for part in parts:
            if strange := part.lstrip("".join(legend.symbols)):
                raise fault(legend.unknown(strange[0]), number)
            rows.append(part.rstrip(" -_"))
            numbers.append(number)
            width = max(width, len(rows[-1]))
            if len(rows) * max(width, 1) > MAX_EXPANDED:
                raise fault(f"the board is past the limit of {MAX_EXPANDED:,} cells", number)
    margin = min((len(row) - len(row.lstrip(" -_")) for row in rows if row), default=0)
    return numbers, [row[margin:] for row in rows]


def _walled_in(
    rows: list[str], legend: Legend, rules: Rules
) -> tuple[list[str], tuple[int, int] | None]:
    """Rows of one length with wall for the floor outside, and where the player can get out."""
    width = max(map(len, rows))
    stride = width + 1
    text = "".join(row.ljust(stride) for row in ("", *rows, ""))
    is_open = bytearray(text.encode("ascii", "replace").translate(_IS_OPEN))
    outside = set(_flood(bytearray(is_open), 0, stride))
    start = max(map(text.find, legend.starts), default=-1)
    if start in outside:
        padded = [row.ljust(width, "#") for row in rows]
        if not rows[1:] or rules.goal == "edge":
            return padded, None
        ends = [0, *map(len, rows), 0]
        beyond = {cell for cell in outside if cell % stride >= ends[cell // stride]}
        inner = _flood(is_open, start, stride)
        leak = next(c for c in inner if beyond & {c - 1, c + 1, c - stride, c + stride})
        return padded, divmod(leak - stride, stride)
    cells = list(text)
    for cell in outside:
        if cells[cell] in " -_":
            cells[cell] = "#"
    text = "".join(cells)
    return [text[at : at + width] for at in range(stride, len(text) - stride, stride)], None


def _flood(is_open: bytearray, first: int, stride: int) -> Iterator[int]:
    """Nearest first. It closes the cells that it passes."""
    found, size = [first], len(is_open)
    is_open[first] = False
    for cell in found:
        yield cell
        for other in (cell - 1, cell + 1, cell - stride, cell + stride):
            if 0 <= other < size and is_open[other]:
                is_open[other] = False
                found.append(other)


def _about_edges(board: Board) -> str:
    """A row with a remark on it is taken for a note, and cuts its board in two."""
    for at in (board.span.stop, board.span.start - 1):
        if 0 <= at < len(board.lines) and board.lines[at].lstrip(" -_\t").startswith("#"):
            return f". Line {at + 1} was read as a note; if it is a row, leave only cells on it"
    return ""
