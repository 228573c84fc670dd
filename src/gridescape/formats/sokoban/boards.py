"""Tells the boards of a collection from the notes between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...model.rules import DEFAULT_RULES, Rules
from ...model.symbols import INVISIBLE, without

_PLAYER = re.compile("[@+pP]")
_CRATE = re.compile("[$b]")
_PLAIN_ROW = re.compile(r"[-_ \t#@+$*.]*")
_ENCODED_ROW = re.compile(r"[-_ \t#@+$*.pPbB0-9()|]*")
# A row begins and ends with a wall, or with a crate on a goal.
_FRAMED = re.compile(r"[-_ \t0-9(]*+[#*](?:.*[#*])?[-_ 0-9()|]*+(?<![0-9])")
# No encoder puts a count between two spaces, as the title "## 12 ##" does.
_WORDS = re.compile(r"(?![pPbB]{3})[^\W\d_]{3}| [0-9]++ ")


class Board(NamedTuple):
    lines: Sequence[str]  # of the whole file
    span: range

    @property
    def text(self) -> str:
        return "\n".join(self.lines[self.span.start : self.span.stop])


def boards_in(text: str, rules: Rules) -> list[Board]:
    if not text.isascii():
        text = without(INVISIBLE, text).replace("\xa0", " ")
    lines = [line.rstrip() for line in text.splitlines()]
    own = "".join(symbol for symbol in rules.legend if len(symbol) == 1 and symbol.isalpha())
    are_rows = [
        _is_row(without(own, line) if own else line)
        and not (rules.comment and line.lstrip().startswith(rules.comment))
        for line in lines
    ]
    boards: list[Board] = []
    for board in filter(_has_pieces, _blocks(lines, are_rows)):
        if boards and _are_one(boards[-1], board):
            board = Board(lines, range(boards.pop().span.start, board.span.stop))
        boards.append(board)
    return boards


def is_plainly_sokoban(text: str) -> bool:
    """Whether a board has only Sokoban's symbols, and a crate for each goal."""
    for board in boards_in(text, DEFAULT_RULES):
        drawn = board.text
        if _ENCODED_ROW.fullmatch(drawn.replace("\n", "")) and _PLAYER.search(drawn):
            crates, goals = (sum(map(drawn.count, symbols)) for symbols in ("$b*B", ".+P*B"))
            if crates and goals and (crates >= goals or re.search("[0-9]", drawn)):
                return True
    return False


def _is_row(line: str) -> bool:
    """A row with a stray symbol is still one, so that the error can point to it."""
    if _PLAIN_ROW.fullmatch(line):
        return "#" in line or "*" in line or ("@" in line and "$" in line)
    if _WORDS.search(line) or not _FRAMED.fullmatch(line):
        return False
    return line.count("#") > 1 or bool(_ENCODED_ROW.fullmatch(line))


def _blocks(lines: Sequence[str], are_rows: Sequence[bool]) -> Iterator[Board]:
    filled = [at for at, line in enumerate(lines) if line]
    # Pasting can put a blank line after every line.
    is_spaced = len(filled) > 2 and len({at % 2 for at in filled}) == 1
    for is_row, run in groupby(
        range(filled[0], len(lines), 1 + is_spaced) if filled else (), are_rows.__getitem__
    ):
        rows = list(run) if is_row else []
        if rows and all("|" in lines[at] and _PLAYER.search(lines[at]) for at in rows):
            yield from (Board(lines, range(at, at + 1)) for at in rows)
        elif drawn := [at for at in rows if lines[at].strip("*-_ \t")]:  # no rule of stars
            yield Board(lines, range(drawn[0], drawn[-1] + 1))


def _has_pieces(board: Board) -> bool:
    """Or else it only adorns the notes."""
    text = board.text
    if _PLAYER.search(text) or _CRATE.search(text):
        return True
    return ("\n" in text or "|" in text) and bool(re.search("[.*B]", text))


def _are_one(above: Board, below: Board) -> bool:
    """A row of floor alone may lie within a board, or be a rule between two."""
    between = above.lines[above.span.stop : below.span.start]
    is_floor = bool(between) and all(line and not line.strip("-_ 0123456789") for line in between)
    return is_floor and not (_PLAYER.search(below.text) and _PLAYER.search(above.text))
