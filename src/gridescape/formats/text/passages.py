"""The lines of a file that hold a map: without its comments, and apart from other levels."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ...model.errors import InputError, quoted
from ...model.rules import Rules
from ...model.symbols import INVISIBLE
from ..doubts import Doubt, refusal
from .legend import SPACES, Legend
from .map_text import read_grid

_MOST_LINES = 8  # that a message lists


class Passage(NamedTuple):
    lines: Sequence[str]
    numbers: Sequence[int]  # in the file
    margins: Sequence[int] = ()  # the characters before each line, if it stands in a program
    is_list: bool = False  # then every line is a row

    def only(self, indices: Sequence[int]) -> "Passage":
        return Passage(
            [self.lines[at] for at in indices],
            [self.numbers[at] for at in indices],
            self.margins and [self.margins[at] for at in indices],
        )


def whole(text: str) -> Passage:
    lines = text.splitlines()
    # The constructor of a named tuple would add a twentieth to the time for a small map.
    return tuple.__new__(Passage, (lines, range(1, len(lines) + 1), (), False))


def without_comments(passage: Passage, legend: Legend, rules: Rules) -> Passage:
    if rules.comment is None or passage.is_list:
        return passage
    # A spreadsheet puts quotes round a comment that holds a separator.
    begins = re.compile(f'[{SPACES}{INVISIBLE}]*"?{re.escape(rules.comment)}').match
    kept = passage.only([at for at, line in enumerate(passage.lines) if not begins(line)])
    mark = rules.comment[0]
    # A separator begins a row whose first cell is empty, but only in a file that is parted by it.
    is_separator = mark in legend.separators and all(mark in line for line in kept.lines if line)
    if "title-row" not in rules.allow and (is_separator or mark in legend.symbols):
        lines = zip(passage.numbers, passage.lines, strict=True)
        if rows := [str(n) for n, line in lines if begins(line) and _is_row(line, legend)]:
            places = ", ".join(rows[:_MOST_LINES]) + " and more" * (len(rows) > _MOST_LINES)
            finding = (
                f"Line {places}: this begins with {quoted(rules.comment)}, so it was left out as a "
                "comment, but it also reads as a row. If it is one, choose another comment"
            )
            raise refusal([Doubt("title-row", finding)], rules)
    return kept


def _is_row(line: str, legend: Legend) -> bool:
    try:
        return read_grid([line], [1], legend, None)[0].width > 1
    except InputError:
        return re.fullmatch("[-,;0-9]*[0-9][,;]*", line) is not None  # of a CSV export


def levels_in(passage: Passage, legend: Legend, rules: Rules) -> list[Passage]:
    """The parts of a pack. There are none if it holds only comments and blank lines."""
    if passage.is_list or not rules.pack:
        return [passage]
    passage = without_comments(passage, legend, rules)
    lines = passage.lines
    runs = groupby(range(len(lines)), lambda at: _is_gap(lines, at, legend))
    levels = [list(run) for is_gap, run in runs if not is_gap]
    if rules.start is None and _is_double_spaced(levels, lines, legend):
        rows, levels = [at for (at,) in levels], levels[:1]
        for above, below in pairwise(rows):
            if below - above > 2:
                levels.append([])
            levels[-1].append(below)
    return list(map(passage.only, levels))


def _is_gap(lines: Sequence[str], at: int, legend: Legend) -> bool:
    """Spaces that the legend makes cells are a row only if it is as wide as the next to it."""
    if lines[at].strip(" ") or not lines[at] or " " not in legend.symbols:
        return legend.is_blank(lines[at])
    beside = {len(line) for line in (*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2]) if line}
    return beside != {len(lines[at])}


def _is_double_spaced(levels: list[list[int]], lines: Sequence[str], legend: Legend) -> bool:
    """Whether a blank line follows every row. Levels of one row would each have a start."""
    if any(level[1:] for level in levels):
        return False
    marks = [*legend.starts, *(word for word, c in legend.words.items() if c in legend.starts)]
    has_start = [any(mark in lines[at] for mark in marks) for (at,) in levels]
    return 0 < 2 * sum(has_start) <= len(has_start)
