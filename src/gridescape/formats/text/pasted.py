"""Finds the rows in a list that was pasted from a program. Nothing in it is ever run."""

import re
from bisect import bisect_right
from typing import NamedTuple

from ...model.errors import InputError, counted, fault_at, quoted
from ...model.grid import check_size
from .legend import Legend

_MAX_DEPTH = 8
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
# As in `np.array(`, `vec![` or `new char[3][4] {`.
_MAKER = r"(?:new\s+[\w.<>]+(?:\[\w*\])*+\s*|[A-Za-z_][\w.:<>!]*+)?"
_COMMENT = r"(?://|\#(?![,\]}]))[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_OPENING = re.compile(
    rf"(?:\s|{_COMMENT})*+(?:[A-Za-z_][\w\s\[\]<>,:;.*&$+]{{0,300}}+=\s*)?(?={_MAKER}[\[{{(])"
)
_TOKEN = re.compile(
    rf"""[\s,;]*+(?:
        (?P<skipped>{_COMMENT}|\.toCharArray\(\)|dtype\s*=\s*[\w.'"<]+|\Z)
      | (?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')
      | {_MAKER}(?P<opener>[\[{{(])
      | (?P<closer>[\]}})])
      | (?P<word>[^\s,;\[\]{{}}()"']++|.)
    )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


class PastedRows(NamedTuple):
    lines: list[str]
    numbers: list[int]
    margins: list[int]


class _List(NamedTuple):
    """`offsets` say where each item begins in the text."""

    opener: str
    items: list["_List | str"]
    offsets: list[int]


def find_rows(text: str, legend: Legend) -> PastedRows | None:
    """None if the text is no list."""
    opening = _OPENING.match(text)
    if not opening:
        return None
    try:
        rows = _nested_lists(text, opening.end())
    except InputError:
        if text.lstrip()[0] in legend.symbols and "=" not in opening[0]:
            return None  # a drawing that merely begins as a list might
        raise
    while len(rows.items) == 1 and isinstance(inner := rows.items[0], _List):
        if rows.opener and not any(isinstance(item, _List) for item in inner.items):
            break
        rows = inner
    if not _are_rows(rows, text):
        if text.lstrip()[0] in legend.symbols and "=" not in opening[0]:
            return None
        message = "expected a list of rows, each a string or a list of cells. Paste only that"
        raise fault_at(message, text, opening.end())
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
    found = PastedRows([], [], [])
    for row, offset in zip(rows.items, rows.offsets, strict=True):
        found.lines.append(row if isinstance(row, str) else _symbols(row, text, legend))
        check_size(len(found.lines), len(found.lines[0]))
        if isinstance(row, _List) and len(found.lines[-1]) != len(found.lines[0]):
            raise fault_at(
                f"this row has {counted(len(found.lines[-1]), 'cell')}, but the first has "
                f"{len(found.lines[0]):,}. Make every row as long",
                text,
                offset,
            )
        found.numbers.append(bisect_right(line_starts, offset))
        found.margins.append(offset + 1 - line_starts[found.numbers[-1] - 1])
    return found


def _are_rows(rows: _List, text: str) -> bool:
    return bool(rows.items) and all(
        text[offset] in "\"'" if isinstance(row, str) else set(map(type, row.items)) == {str}
        for row, offset in zip(rows.items, rows.offsets, strict=True)
    )


def _nested_lists(text: str, start: int) -> _List:
    """A list of all that the text holds from here on."""
    stack = [_List("", [], [])]
    for token in _TOKEN.finditer(text, start):
        kind, current = token.lastgroup or "", stack[-1]
        value, offset = token[kind], token.start(kind)
        if kind == "closer":
            if _CLOSERS.get(current.opener) != value:
                raise fault_at(f"this {quoted(value)} closes nothing in the list", text, offset)
            stack.pop()
            if value == ")" and len(current.items) == 1:  # as in list("@.>")
                stack[-1].items[-1], stack[-1].offsets[-1] = current.items[0], current.offsets[0]
        elif kind == "opener":
            if len(stack) > _MAX_DEPTH:
                raise fault_at("the list is nested too deeply for a map", text, offset)
            stack.append(_List(value, [], []))
            current.items.append(stack[-1])
            current.offsets.append(offset)
        elif kind != "skipped":
            if len(stack) == 1:
                raise fault_at(f"{quoted(value)} follows the list. Remove it", text, offset)
            current.items.append(_unquoted(value) if kind == "string" else value)
            current.offsets.append(offset)
    if len(stack) > 1:
        message = f"this {quoted(stack[-1].opener)} is never closed. Paste the whole list"
        raise fault_at(message, text, stack[-2].offsets[-1])
    return stack[0]


def _unquoted(literal: str) -> str:
    if "\\" not in literal:
        return literal[1:-1]

    def meaning(found: re.Match[str]) -> str:
        if found[1]:
            return chr(int(found[1], 16))
        return found[2] if found[2] in "\\\"'/" else "\t" if found[2] == "t" else found[0]

    # JSON escapes an emoji as the two halves of its UTF-16.
    halves = _ESCAPE.sub(meaning, literal[1:-1].removesuffix("\\n"))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _symbols(row: _List, text: str, legend: Legend) -> str:
    cells = [cell for cell in row.items if isinstance(cell, str)]
    bare = {cell: legend.bare_symbol(legend.visible(cell)) or "" for cell in dict.fromkeys(cells)}
    for cell, symbol in bare.items():
        if not symbol:
            if len(cells) == 1 and text[row.offsets[0]] in "\"'":  # as in {{"@."}, {".>"}}
                return cell
            raise fault_at(legend.unknown(cell), text, row.offsets[cells.index(cell)])
    return "".join(map(bare.__getitem__, cells))
