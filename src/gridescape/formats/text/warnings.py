"""Signs that some rows or columns of map text were never meant as cells."""

import re
from collections.abc import Sequence
from math import gcd

from ...model.errors import quoted
from ...model.level import Level, layout_of
from ...model.warnings import MapWarning, has_no_use


def blank_columns(rows: Sequence[str], spaces: str) -> MapWarning | None:
    """`spaces` are those that the legend makes floor."""
    top, bottom = rows[0], rows[-1]
    if not (top[0] in spaces or top[1:2] in spaces or top[-1] in spaces or bottom[0] in spaces):
        return None  # enough to rule out all that follows
    text, width = "".join(rows), len(top)
    drawn = [column for column in range(width) if text[column::width].strip(spaces)]
    if not drawn:
        return None
    if drawn[0] > 0:
        place, fix = "column 0 holds", "Remove the indent"
    elif drawn[-1] < width - 1:
        place, fix = f"column {width - 1} holds", "Remove the spaces at the ends of the lines"
    elif gcd(*drawn) > 1:
        place, fix = "column 1 and the others between the symbols hold", "Remove those columns"
    elif not top.strip(spaces) or not bottom.strip(spaces):
        place, fix = f"row {len(rows) - 1 if top.strip(spaces) else 0} holds", "Remove that line"
    else:
        return None
    return MapWarning(
        "blank-columns",
        f"A space is floor, and {place} only spaces, so the player can walk along there. {fix}",
    )


def separator_columns(rows: Sequence[str], separators: str) -> MapWarning | None:
    """`separators` are those that the legend gives a role, so that they were read as cells."""
    between = rows[0][1:2]
    if len(rows) < 2 or len(rows[0]) < 3 or between not in separators:
        return None
    if any(row[1::2].strip(between) for row in rows):
        return None
    return MapWarning(
        "blank-columns",
        f"Every other column holds only {quoted(between)}, which the legend makes a cell. If it is "
        "meant to separate the cells, remove those columns",
    )


def title_row(text: str, rows: Sequence[str], level: Level) -> MapWarning | None:
    """A header, title or footer as wide as the map is a row that the player may walk along."""
    if len(rows) < 2 or len(rows[0]) < 3:
        return None
    if level.start[0] > 0 and _numbers_columns(text, len(rows[0])):
        return _title_warning(0, "numbers the columns")
    for row in () if level.rules.legend else (0, len(rows) - 1):  # else it is a forgotten symbol
        if rows[row].isalpha():
            on_map = layout_of(level).counts()
            if any(has_no_use(letter, on_map, level.rules) for letter in set(rows[row])):
                return _title_warning(row, f"reads {quoted(rows[row])}")
    return None


def _numbers_columns(text: str, width: int) -> bool:
    """Whether the first line does, as a data frame's header or as a ruler of single digits."""
    line = re.match(r'[\s"]*+([0-9 \t,;"]*)', text)
    digits = re.sub("[^0-9]", "", line[1]) if line else ""
    if not digits.startswith(("012", "123")):
        return False
    counts = range(width), range(1, width + 1)
    return any(digits in ("".join(map(str, c)), "".join(str(n % 10) for n in c)) for c in counts)


def _title_warning(row: int, evidence: str) -> MapWarning:
    return MapWarning(
        "title-row",
        f"Row {row} {evidence}, so it looks like a title or a header, but it was read as cells. "
        "Remove that line",
    )
