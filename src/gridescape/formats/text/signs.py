"""Signs that some rows or columns of map text were never meant as cells."""

import re
from collections.abc import Collection, Iterator, Sequence
from math import gcd
from string import ascii_letters, ascii_uppercase

from ...model.errors import quoted
from ...model.level import Level, layout_of
from ...model.map_warning import has_no_use, role_of_letter
from ...model.role import Role
from ...model.rules import Rules, WarningKind
from ..doubts import Doubt
from .legend import SEPARATORS, SPACES, Legend
from .passages import Passage

_ALL = slice(None)
_THREE_LETTERS = re.compile("[A-Za-z]{3}")
_SIZE = re.compile(r'[\s"]*+(?:[0-9]{1,9}+(?![0-9])[\s,;"x\xd7]*+){1,3}')
_MAY_BE_HEADER = re.compile(r"\n(?:012|123|[0-9]* |[0-9]+[,;x])")
_RULER = re.compile(r'[\s,;"]*+(?:0[\s,;"]*+1[\s,;"]*+2|1[\s,;"]*+2[\s,;"]*+3)')


class Signs:
    """What to look for under one legend, worked out once so that a clean map pays little."""

    def __init__(self, legend: Legend, rules: Rules) -> None:
        self._legend, self._rules = legend, rules
        # Wall round a map changes nothing, unless its edge is the goal.
        self._spaces, self._empty = (
            "".join(
                c
                for c in blanks
                if c in legend.roles and (legend.roles[c].kind == "floor" or rules.goal == "edge")
            )
            for blanks in (SPACES, legend.empty)
        )
        self._marks = "".join(c for c in legend.symbols if c not in ascii_letters)
        self._blanks = self._spaces + self._empty
        self._between = self._spaces + "".join(c for c in SEPARATORS if c in legend.symbols)
        self._has_digits = any(cell.isdigit() for cell in (*legend.symbols, *legend.words))
        self._letters = {c for c in ascii_letters if c in legend.symbols and c not in rules.legend}

    def doubts(self, passage: Passage, rows: Sequence[str], level: Level) -> list[Doubt]:
        """`passage` has a line for each of the `rows` of bare symbols."""
        found: list[Doubt] = []
        top, bottom, is_dressed = rows[0], rows[-1], rows is not passage.lines
        if (top + bottom).strip(self._marks) and _THREE_LETTERS.search(f"{top} {bottom}"):
            found += self._titles(passage, rows, level)
        if self._has_digits and not passage.is_list:
            column = "".join([row[0] for row in rows[:3]])
            if is_dressed or _MAY_BE_HEADER.search(f"\n{top[:9]}\n{bottom[:9]}\n{column}"):
                found += self._headers(passage, level)
        if is_dressed and not passage.is_list:
            found += self._lost_spaces(passage)
        if self._blanks:
            blanks = self._blanks + self._legend.padding
            if top[0] in blanks or top[-1] in blanks or bottom[0] in blanks or self._rules.pack:
                found += self._blank_margins(rows, blanks)
                found += self._blank_rows(passage, rows, blanks)
        if self._between and top[2:3] and top[1] in self._between:
            found += self._columns_between(rows)
        if self._legend.padding:
            found += self._ragged_ends(rows)
        return found

    def _doubt(self, kind: WarningKind, finding: str, cells: object, row: str = "") -> Doubt:
        """Even out of reach, a line may shift the positions in the rules or add to the goal."""
        rules, roles = self._rules, [self._legend.roles[c] for c in set(row) & self._letters]
        keys = {role.name for role in roles if role.kind == "key"}
        is_asked_for = keys if rules.goal.startswith("keys") else keys & set(rules.collect)
        return Doubt(kind, finding, cells, None, bool(rules.start or rules.exits or is_asked_for))

    def _titles(self, passage: Passage, rows: Sequence[str], level: Level) -> Iterator[Doubt]:
        """A title or footer in letters is a row of keys and doors, which may be walked along."""
        for at in sorted({0, len(rows) - 1} if rows[1:] else ()):
            row = rows[at].rstrip(self._legend.padding + self._legend.empty)
            if self._is_text(row, level):
                finding = (
                    f"Line {passage.numbers[at]} reads {quoted(passage.lines[at].strip())}, which "
                    "was read as keys and doors. If it is a title or a header, remove it"
                )
                yield self._doubt("title-row", finding, (at, _ALL), row)

    def _is_text(self, row: str, level: Level) -> bool:
        legend, rules = self._legend, self._rules
        letters, on_map = set(row) & self._letters, layout_of(level).counts()
        is_idle = any(has_no_use(letter, on_map, rules) for letter in letters)
        if is_idle and not rules.legend and ascii_uppercase.startswith(row):
            return True  # a spreadsheet's columns
        if not any(_is_stray(letter, on_map) for letter in letters):
            return False
        if is_idle and not rules.legend and re.fullmatch("(?:[A-Z]?[a-z]{2,}+)+|[A-Z]+", row):
            return True
        # With a legend, one or two such letters are rather symbols that it forgot.
        if len(letters) < 3 or any(start in row for start in legend.starts):
            return False
        inner = row.strip("#") if re.match("#+ [A-Za-z]", row) else row  # as in a heading
        if any(not c.isalnum() and c in inner for c in legend.symbols_of("wall")):
            return False
        words = re.findall("(?<![A-Za-z])(?:[A-Z]?[a-z]{2,}|[A-Z]{3,})(?![A-Za-z])", row)
        words = [w for w in words if re.search("(?i)[aeiouy]", w) and w not in ascii_letters]
        return any(len(word) > 3 or (is_idle and word[2:]) for word in words)

    def _headers(self, passage: Passage, level: Level) -> Iterator[Doubt]:
        """Numbers beside the map, which are cells too if the legend has them."""
        lines, (height, width) = passage.lines, level.shape
        if is_size(lines) and (level.start[0] > 0 or self._legend.padding):
            finding = f"Line {passage.numbers[0]} was read as cells. If it is the size, remove it"
            yield self._doubt("title-row", finding, (0, _ALL))
        for at in (0, height - 1) if height > 1 else ():
            if _RULER.match(lines[at]) and level.start[0] != at:
                digits = re.sub("[^0-9]", "", lines[at])
                corner = bool(self._legend.empty or self._legend.padding)
                if _counts_to(digits, width) or (corner and _counts_to(digits, width - 1)):
                    finding = (
                        f"Line {passage.numbers[at]} numbers the columns, but was read as cells. "
                        "If it is a header, remove it"
                    )
                    yield self._doubt("title-row", finding, (at, _ALL))
        if height > 3 and width > 1 and _RULER.match("".join(_index(line) for line in lines[:3])):
            digits = "".join(map(_index, lines))
            if level.start[1] > 0 and _counts_to(digits, height):
                finding = "The first column numbers the rows. If it is an index, remove it"
                yield self._doubt("title-row", finding, (_ALL, 0))

    def _lost_spaces(self, passage: Passage) -> Iterator[Doubt]:
        """Where a space parts the cells, a cell that is drawn as one would vanish."""
        if " " in self._legend.symbols or " " not in passage.lines[0].strip():
            return
        text = "\n".join(passage.lines)
        wide = re.search(r"\S {3,}\S", text)
        if wide and re.search(r"\S \S", text) and not re.search(r"\S\S|[,;\t]", text):
            number = passage.numbers[text.count("\n", 0, wide.start())]
            finding = (
                f"Line {number} has a gap as wide as a cell, which was read as no cell. If it is "
                "one, draw it with a symbol"
            )
            yield Doubt("blank-columns", finding)

    def _blank_margins(self, rows: Sequence[str], blanks: str) -> Iterator[Doubt]:
        for side, strip in (("start", str.lstrip), ("end", str.rstrip)):
            width = len(rows[0])
            if len(strip(rows[0], blanks)) == width:
                continue
            if count := width - max(len(strip(row, blanks)) for row in rows):
                if side == "end" and self._legend.padding and not self._empty:
                    continue  # each row's end is weighed by itself
                finding = (
                    f"The {side} of every line is blank, and was read as cells. If that is only a "
                    "margin, remove it"
                )
                columns = slice(count) if side == "start" else slice(width - count, None)
                yield self._doubt("blank-columns", finding, (_ALL, columns))

    def _blank_rows(self, passage: Passage, rows: Sequence[str], blanks: str) -> Iterator[Doubt]:
        # In a pack, one in the middle may as well part two levels.
        for at in range(len(rows)) if self._rules.pack else sorted({0, len(rows) - 1}):
            if not rows[at].strip(blanks):
                finding = (
                    f"Line {passage.numbers[at]} is blank, and was read as a row of cells. If it "
                    "is no part of the map, leave nothing on it"
                )
                yield self._doubt("blank-columns", finding, (at, _ALL))

    def _columns_between(self, rows: Sequence[str]) -> Iterator[Doubt]:
        """A separator that the legend gives a role."""
        top, padding, step = rows[0], self._legend.padding, 0
        if top[1] in self._spaces:
            text, width, blanks = "".join(rows), len(top), self._spaces + padding
            drawn = [column for column in range(width) if text[column::width].strip(blanks)]
            step = gcd(*drawn)
        elif rows[1:]:
            step = 1 if any(row[1::2].strip(top[1] + padding) for row in rows) else 2
        if step > 1:
            finding = (
                f"The columns between the symbols hold only {quoted(top[1])}, which the legend "
                "makes a cell. If it only parts the cells, remove those columns"
            )
            columns = [column for column in range(len(top)) if column % step]
            yield self._doubt("blank-columns", finding, (_ALL, columns))

    def _ragged_ends(self, rows: Sequence[str]) -> Iterator[Doubt]:
        rows = [row.rstrip(self._legend.padding) for row in rows]
        ends = list(map(len, rows))
        unseen = [range(len(row.rstrip(self._spaces)), len(row)) for row in rows]
        if any(unseen):
            finding = "Spaces at the end of a line were read as cells. If they are stray, cut them"
            yield Doubt("blank-columns", finding, _cells(unseen))
        if self._rules.goal != "edge":
            return
        # The cells inside the map's border that have only padding above, below or to their right.
        last, walls = max(ends) - 1, self._legend.symbols_of("wall")
        exposed = [
            [
                column
                for column in range(max(1, min(ends[at - 1], ends[at + 1], end - 1)), end)
                if 0 < column < last and rows[at][column] not in walls
            ]
            if 0 < at < len(rows) - 1
            else []
            for at, end in enumerate(ends)
        ]
        if any(exposed):
            finding = (
                "The drawing ends here, but this is not the edge, as wall lies past the end of a "
                "row. If it is a way out, fill the row with floor"
            )
            yield Doubt("empty-cells", finding, _cells(exposed))


def _is_stray(letter: str, on_map: Collection[Role]) -> bool:
    """A level's keys are mostly a, b, c and so on, or else have doors. A word's letters jump."""
    before = chr(ord(letter) - 1)
    kin = (letter.swapcase(), before, before.swapcase())
    return letter not in "aA" and not any(role_of_letter(other) in on_map for other in kin)


def is_size(lines: Sequence[str]) -> bool:
    """Whether the first line gives the number of the rest, as a judge's input does."""
    if not lines[1:] or not _SIZE.fullmatch(lines[0]):
        return False
    numbers, height = list(map(int, re.findall("[0-9]+", lines[0]))), len(lines) - 1
    cells = re.findall(r'[^\s,;"]+', lines[-1])
    if len(cells) == len(numbers) == 2:
        return sorted(numbers) == sorted([height, 2])
    if len(numbers) == 1:
        # The height and the width may each have a line.
        is_count = numbers[0] in (height, height - 1) or lines[1].strip() == str(height - 1)
        return is_count and len(lines[0].strip()) < len(lines[-1].strip())
    return height in numbers and len(cells) != len(numbers)


def _index(line: str) -> str:
    """A line's first cell if that is a number, or its first digit if no cells are parted."""
    found = re.match(r'[\s"]*+([0-9]{1,9}(?=[\s,;"]+\S)|[0-9])', line)
    return found[1] if found else "?"


def _counts_to(digits: str, count: int) -> bool:
    """From 0 or 1, as a data frame's header does or as a ruler of single digits."""
    ways = range(count), range(1, count + 1)
    return any(digits in ("".join(map(str, w)), "".join(str(n % 10) for n in w)) for w in ways)


def _cells(columns_by_row: Sequence[Sequence[int]]) -> tuple[list[int], list[int]]:
    rows = [row for row, columns in enumerate(columns_by_row) for _ in columns]
    return rows, [column for columns in columns_by_row for column in columns]
