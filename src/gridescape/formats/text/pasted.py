"""Finds the map in a program: its one list of rows, or its one string of several lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from ...model.errors import InputError, fault_at, place_of
from ...model.grid import check_size
from ...model.rules import Rules
from .legend import Legend
from .operations import keeps_cells, refuse_call, refuse_operations
from .passages import Passage
from .source import Group, outline

_NO_ROWS = "expected a list of rows, each a string or a list of cells. Write them all out"


def find_map(text: str, legend: Legend, rules: Rules) -> Passage | None:
    """None if the text is no program."""
    if not re.search(r"""[\[{(`=]|\\n|"{3}|'{3}|<<""", text):
        return None
    # A drawing may have a bracket in its title or among its symbols.
    opening = re.match(r"\s*+[\[{(]|(?s:.*?)[\w\]] *+= *+[\w.! ]{0,40}+[\[{(]", text)
    is_code = opening is not None and opening[0].strip() not in legend.symbols
    try:
        root, prose = outline(text, rules.comment)
    except InputError:
        if is_code:
            raise
        return None
    lists = _loose_rows(root, legend) or list(_lists_in(root, legend))
    maps = [found for found in lists if _is_drawn(found, legend, rules)]
    maps = maps or (lists[:1] if is_code else [])
    if not maps:
        if is_code and opening:
            raise fault_at(_NO_ROWS, text, opening.end() - 1)
        return None
    if maps[1:]:
        first = place_of(text, maps[0].start)[0]
        message = f"this could be the map, and so could what begins on line {first}. Keep only one"
        raise fault_at(message, text, maps[1].start)
    code = _without_prose(text, prose, maps[0])
    drawn = re.escape("".join(c for c in legend.symbols if not c.isalpha() and c not in "_[]{}()"))
    if drawn and re.search(rf"(?m)(?:^[ \t,]*+[{drawn}][{drawn} \t,]++\n){{2}}", code):
        return None  # rows are drawn beside it
    refuse_operations(code, text, maps[0].start, maps[0].end)
    return _passage(maps[0], text, legend)


def _lists_in(group: Group, legend: Legend) -> Iterator[Group]:
    for inner in group.items:
        if isinstance(inner, Group):
            if inner.opener == '"' or _holds_rows(inner, legend):
                yield inner
            else:
                yield from _lists_in(inner, legend)


def _loose_rows(root: Group, legend: Legend) -> list[Group]:
    """Rows that were printed one by one, with no brackets round them all."""
    rows = [item for item in root.items[len(root.words) :] if isinstance(item, Group)]
    if len(rows) < 2 or len(rows) + len(root.words) < len(root.items):
        return []
    found = Group("", rows[0].start, rows[-1].end, [*rows], [row.start for row in rows])
    return [found] * _holds_rows(found, legend)


def _holds_rows(group: Group, legend: Legend) -> bool:
    """Two rows make a list of rows, whatever else is in it, so that none of that is dropped."""
    inner = [item for item in group.items if isinstance(item, Group)]
    rows = len(group.items) - len(group.words) - sum(not _is_row(one, legend) for one in inner)
    is_argument = group.opener.endswith("(") and len(group.items) == len(inner) == 1
    is_list = rows > 1 or (rows == len(group.items) == 1 and not is_argument)
    return is_list and not _has_fields(group, legend)


def _is_row(group: Group, legend: Legend) -> bool:
    cells = [item for item in group.items if isinstance(item, str)]
    if len(cells) == 0 and len(group.items) == 1 and group.opener.endswith("("):
        return isinstance(inner := group.items[0], Group) and _is_row(inner, legend)
    if group.opener == '"' or len(cells) < max(len(group.items), 1) or _has_fields(group, legend):
        return False
    are_lines = (len(cell) > 1 and not legend.bare_symbol(legend.visible(cell)) for cell in cells)
    return bool(group.words) or len(cells) == 1 or not all(are_lines)


def _has_fields(group: Group, legend: Legend) -> bool:
    words = set(group.words) - (set() if group.opener.endswith("{") else legend.symbols.keys())
    return any(":" in word or "=" in word for word in words)


def _cells(row: Group) -> Group:
    """Without the calls round them, as in np.array([0, 1])."""
    while isinstance(row.items[0], Group):
        row = row.items[0]
    return row


def _is_drawn(found: Group, legend: Legend, rules: Rules) -> bool:
    """Prose and names are mostly letters, which are no sign of a map unless the legend has them."""
    rows = [
        row
        for row in found.items[:50]
        if isinstance(row, str) or (_is_row(row, legend) and keeps_cells(row.opener))
    ]
    cells = [
        str(cell)
        for row in rows
        for cell in (row if isinstance(row, str) else _cells(row).items)[:200]
    ]
    cells = [cell for cell in cells if cell not in legend.separators and cell != " "]
    marks = {c for c in legend.symbols if not c.isalpha()} | rules.legend.keys()
    is_mostly_marks = 2 * sum(cell in marks or cell[-1].isdigit() for cell in cells) > len(cells)
    if any(legend.bare_symbol(cell) in [*legend.starts] for cell in set(cells)):
        return is_mostly_marks or legend.symbols.keys() >= set(cells)
    return is_mostly_marks and (len(rows) > 1 or not found.opener.endswith("("))


def _without_prose(text: str, prose: list[tuple[int, int]], found: Group) -> str:
    """The code alone, each character in its place. The map is one long name."""
    start, end = found.start, found.end
    if found.opener not in ("", '"'):
        start, end = start + len(found.opener), end - 1
    pieces: list[str] = []
    done = 0
    for begin, stop in sorted([(start, end), *(s for s in prose if not start <= s[0] < end)]):
        inner = text[begin:stop]
        if begin == start:
            inner = "_" * len(inner)
        elif not re.fullmatch(r"""(["'])(\\[rn])*\1""", inner):
            inner = '"'.ljust(len(inner) - 1) + '"' if inner[0] in "\"'" else " " * len(inner)
        pieces += text[done:begin], inner
        done = stop
    return "".join(pieces) + text[done:]


def _passage(found: Group, text: str, legend: Legend) -> Passage:
    is_list = found.opener != '"'
    is_flat = all(isinstance(row, str) and len(row) == 1 for row in found.items)
    if found.words or (is_list and is_flat):
        raise fault_at(_NO_ROWS, text, found.start)
    line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
    lines, numbers, margins = [], [], []
    for row, offset in zip(found.items, found.offsets, strict=True):
        lines.append(row if isinstance(row, str) else _symbols(row, text, legend))
        check_size(len(lines), len(lines[0]) * is_list)
        numbers.append(bisect_right(line_starts, offset))
        margins.append(offset + is_list - line_starts[numbers[-1] - 1])
    if not is_list and text[found.offsets[-1] - 1] == "\n" and lines[-1].isspace():
        lines[-1] = ""  # the indent of the closing quotes
    return Passage(lines, numbers, margins, is_list)


def _symbols(row: Group, text: str, legend: Legend) -> str:
    if not _is_row(row, legend):
        raise fault_at(_NO_ROWS, text, row.start)
    refuse_call(row.opener, text, row.start)
    if isinstance(row.items[0], Group):
        return _symbols(row.items[0], text, legend)
    cells = list(map(str, row.items))
    bare = {cell: legend.bare_symbol(legend.visible(cell)) or "" for cell in dict.fromkeys(cells)}
    for cell, symbol in bare.items():
        if not symbol:
            if len(cells) == 1 and not row.words:  # as in {{"@."}, {".>"}}
                return cell
            raise fault_at(legend.unknown(cell), text, row.offsets[cells.index(cell)])
    return "".join(map(bare.__getitem__, cells))
