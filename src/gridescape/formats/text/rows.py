"""Finds the rows of symbols in lines as people save or type them, or says what is wrong."""

import re
from collections import Counter
from collections.abc import Sequence

from ...model.errors import InputError, counted, fault, quoted
from ...model.grid import check_size
from .legend import Legend

_SAMPLE = 9  # lines that decide the separator


class Rows:
    """Lines with their numbers in the file, and the symbols on each without the dressing."""

    def __init__(
        self,
        lines: Sequence[str],
        numbers: Sequence[int],
        legend: Legend,
        margins: Sequence[int] = (),
    ) -> None:
        """`margins` count the characters before each line, where it is only part of the file's."""
        self.lines, self.numbers, self.legend = list(map(legend.visible, lines)), numbers, legend
        self.margins = margins
        self.separator = self._find_separator()
        # Refuse a huge map before splitting it. With its dressing a cell takes up to 4 characters.
        widest = max(map(len, legend.words), default=1) + 3
        check_size(len(lines), len(self._tidy(lines[len(lines) // 2])) // widest)
        self.rows: list[str] = []
        for index in range(len(lines)):
            self.rows.append(self._symbols(index))

    def check(self, width: int | None) -> None:
        """Refuse unknown symbols, uneven indents, and rows of another width unless they may be."""
        stranger = re.compile(f"[^\n{re.escape(''.join(self.legend.roles))}]")
        for index, row in enumerate(self.rows):
            if found := stranger.search(row):
                raise self.fault(self.legend.unknown(found[0]), index, found.start())
        if self.legend.padding:
            width = max(map(len, self.rows))
            check_size(len(self.rows), width)
            self.rows = [row.ljust(width, self.legend.padding) for row in self.rows]
        expected = self._usual([len(row) for row in self.rows]) if width is None else width
        source = "the rest of the map has" if width is None else "the header says"
        for index, row in enumerate(self.rows):
            if len(row) != expected:
                message = (
                    f"this row has {counted(len(row), 'cell')}, but {source} {expected:,}. "
                    f"Make {'every row as long' if width is None else 'them agree'}"
                )
                message += self._about_spaces() * (self.separator == " ")
                raise self.fault(message, index, min(len(row), expected))
        self._check_indents()

    def fault(self, message: str, index: int, cell: int, may_be_title: bool = True) -> InputError:
        """An error at a cell, counted from 0, of a row."""
        line = self.lines[index]
        dressing = self.legend.spaces + self.separator
        if self.separator:
            dressing += '"' * ('"' not in self.legend.symbols)
            columns = [found.start() for found in re.finditer(f"[^{re.escape(dressing)}]+", line)]
            if self._keeps_empty_cells(self.separator):
                columns = [0, *(found.end() for found in re.finditer(self.separator, line))]
            column = columns[cell] if cell < len(columns) else len(line)
        else:
            column = self._indent(line) + cell
        if self.margins:
            column += self.margins[index]
        elif may_be_title and index == 0 and not self._has_start([*self.rows, line][0]):
            message += ". If this line is a title or a header, remove it"
        return fault(message, self.numbers[index], column + 1)

    def _about_spaces(self) -> str:
        advice = '. If a space is a cell, give it a role under [legend], such as " " = "floor"'
        return advice * (self.legend.is_editable and " " not in self.legend.symbols)

    def _keeps_empty_cells(self, separator: str) -> bool:
        return bool(self.legend.empty and separator.strip(" "))

    def _tidy(self, line: str, separator: str = "") -> str:
        if not self._keeps_empty_cells(separator):
            line = line.strip(self.legend.spaces)
        if " " in self.legend.symbols and "\xa0" not in self.legend.symbols:
            line = line.replace("\xa0", " ")
        return line if '"' in self.legend.symbols else re.sub('"(.|[^",;]*)"', r"\1", line)

    def _split(self, line: str, separator: str) -> list[str]:
        if separator == " ":
            return re.split(f"[{self.legend.spaces}]+", line)
        if not self._keeps_empty_cells(separator):
            line = line.strip(separator + self.legend.spaces)
        return [piece.strip(self.legend.spaces) for piece in line.split(separator)]

    def _find_separator(self) -> str:
        sample: list[str] = []
        for separator in self.legend.separators:
            if self.legend.empty or not sample:
                sample = [self._tidy(line[:200], separator) for line in self.lines[-_SAMPLE:]]
            split = [self._split(line, separator) for line in sample]
            separated = sum(
                (len(pieces) > 1 or separator in line) and self._are_cells(pieces[:40])
                for line, pieces in zip(sample, split, strict=True)
            )
            if 2 * separated >= len(sample):
                return separator
        return ""

    def _are_cells(self, pieces: list[str]) -> bool:
        if max(map(len, pieces)) <= 1 or self.legend.words.keys() & filter(None, pieces):
            return True
        numbers = [piece for piece in pieces[:-1] if piece or not self.legend.empty]
        return bool(numbers) and all(re.fullmatch("-?[0-9][0-9.eE+]*", n) for n in numbers)

    def _symbols(self, index: int) -> str:
        line = self._tidy(self.lines[index], self.separator)
        if not self.separator:
            is_lone_word = line in self.legend.words and not self.legend.symbols.keys() >= set(line)
            return self.legend.words[line] if is_lone_word else self.legend.with_emoji_joined(line)
        pieces = self._split(line, self.separator)
        if set(map(len, pieces)) == {1}:
            return "".join(pieces)
        bare = {piece: self.legend.bare_symbol(piece) or "" for piece in dict.fromkeys(pieces)}
        for piece, symbol in bare.items():
            if not symbol:
                raise self._bad_cell(piece, index, pieces.index(piece))
        return "".join(map(bare.__getitem__, pieces))

    def _bad_cell(self, piece: str, index: int, cell: int) -> InputError:
        is_run = len(piece) > 1 and self.legend.symbols.keys() >= set(piece)
        if piece and (not is_run or any(self.legend.words) or piece.isdigit()):
            return self.fault(self.legend.unknown(piece), index, cell)
        if is_run and self.separator == " " and len(set(map(len, self.lines))) == 1:
            # The lines make a rectangle as they are, so their spaces are cells.
            self.separator = ""
            for at, line in enumerate(self.lines):
                if (column := line.strip().find(" ")) >= 0:
                    return self.fault(self.legend.unknown(" "), at, column, may_be_title=False)
        found = f"holds {quoted(piece)}" if piece else "is empty"
        message = f"cell {cell + 1} of this row {found}. Give each cell exactly one symbol"
        return self.fault(message + self._about_spaces() * (self.separator == " "), index, cell)

    def _indent(self, line: str) -> int:
        return len(line) - len(line.lstrip(self.legend.spaces))

    def _check_indents(self) -> None:
        """A row that starts further right may have lost a cell, or mean its space as floor."""
        if self._keeps_empty_cells(self.separator):
            return
        if self.separator in (",", ";", "\t"):
            lead = self.legend.spaces + self.separator
            indents = [
                line[: len(line) - len(line.lstrip(lead))].count(self.separator)
                for line in self.lines
            ]
        elif self.separator and any(self.legend.words):
            return  # cells of several widths are often lined up on the right
        else:
            indents = [self._indent(line) for line in self.lines]
        usual = self._usual(indents)
        for index, indent in enumerate(indents):
            if indent != usual:
                message = "this row is indented differently from the rest. Line the rows up"
                message += self._about_spaces() * (self.separator in ("", " "))
                raise fault(message, self.numbers[index], 1)

    def _usual(self, values: list[int]) -> int:
        """The commonest value. The row with the start, surely part of the map, breaks a tie."""
        counts = Counter(values)
        trusted = next((at for at, row in enumerate(self.rows) if self._has_start(row)), 0)
        return max(counts, key=lambda value: (counts[value], value == values[trusted]))

    def _has_start(self, line: str) -> bool:
        return any(symbol in line for symbol in self.legend.starts)
