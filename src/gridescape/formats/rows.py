"""Finds the rows of symbols in lines as people save or type them, or says what is wrong."""

import re
from collections import Counter
from collections.abc import Sequence

from ..model.errors import InputError, counted, fault, printable, quoted
from ..model.grid import check_size
from .legend import Legend

_SAMPLE = 9  # lines that decide the separator


class Rows:
    """Lines with their numbers in the file, and the symbols on each without the dressing."""

    def __init__(self, lines: Sequence[str], numbers: Sequence[int], legend: Legend) -> None:
        self.lines, self.numbers, self.legend = lines, numbers, legend
        self.separator = self._find_separator()
        # Refuse a huge map before splitting it. With its dressing a cell takes up to 4 characters.
        check_size(len(lines), len(self._tidy(lines[len(lines) // 2])) // 4)
        self.rows = [self._symbols(index) for index in range(len(lines))]

    def check(self, width: int | None) -> None:
        """Refuse unknown symbols, uneven indents, and rows of another width."""
        stranger = re.compile(f"[^{re.escape(''.join(self.legend.symbols))}]")
        for index, row in enumerate(self.rows):
            if found := stranger.search(row):
                raise self.fault(self._unknown(found[0]), index, found.start())
        expected = self._usual([len(row) for row in self.rows]) if width is None else width
        source = "the rest of the map has" if width is None else "the header says"
        for index, row in enumerate(self.rows):
            if len(row) != expected:
                message = (
                    f"this row has {counted(len(row), 'cell')}, but {source} {expected:,}. "
                    f"Make {'every row as long' if width is None else 'them agree'}"
                )
                raise self.fault(message, index, min(len(row), expected))
        self._check_indents()

    def fault(self, message: str, index: int, cell: int, may_be_title: bool = True) -> InputError:
        """An error at a cell, counted from 0, of a row."""
        line = self.lines[index]
        dressing = self.legend.spaces + self.separator
        if self.separator:
            dressing += '"' * ('"' not in self.legend.symbols)
            columns = [at for at, symbol in enumerate(line) if symbol not in dressing]
            column = columns[cell] if cell < len(columns) else len(line)
        else:
            column = self._indent(line) + cell
        if may_be_title and self.numbers[index] == self.numbers[0] and not self._has_start(line):
            message += ". If this line is a title or a header, remove it"
        return fault(message, self.numbers[index], column + 1)

    def _tidy(self, line: str) -> str:
        line = line.strip(self.legend.spaces)
        if " " in self.legend.symbols and "\xa0" not in self.legend.symbols:
            line = line.replace("\xa0", " ")
        return line if '"' in self.legend.symbols else re.sub('"(.)"', r"\1", line)

    def _split(self, line: str, separator: str) -> list[str]:
        if separator == " ":
            return re.split(f"[{self.legend.spaces}]+", line)
        pieces = line.strip(separator + self.legend.spaces).split(separator)
        return [piece.strip(self.legend.spaces) for piece in pieces]

    def _find_separator(self) -> str:
        sample = [self._tidy(line[:200]) for line in self.lines[-_SAMPLE:]]
        for separator in self.legend.separators:
            split = [self._split(line, separator) for line in sample]
            separated = sum(
                (len(pieces) > 1 or separator in line) and max(map(len, pieces[:40])) == 1
                for line, pieces in zip(sample, split, strict=True)
            )
            if 2 * separated >= len(sample):
                return separator
        return ""

    def _symbols(self, index: int) -> str:
        line = self._tidy(self.lines[index])
        if not self.separator:
            return line
        pieces = self._split(line, self.separator)
        if set(map(len, pieces)) != {1}:
            cell = next(at for at, piece in enumerate(pieces) if len(piece) != 1)
            found = f"holds {quoted(pieces[cell])}" if pieces[cell] else "is empty"
            message = f"cell {cell + 1} of this row {found}. Give each cell exactly one symbol"
            raise self.fault(message, index, cell)
        return "".join(pieces)

    def _indent(self, line: str) -> int:
        return len(line) - len(line.lstrip(self.legend.spaces))

    def _check_indents(self) -> None:
        """A row that starts further right may have lost a cell, or mean its space as floor."""
        if self.separator in (",", ";"):
            lead = self.legend.spaces + self.separator
            indents = [
                line[: len(line) - len(line.lstrip(lead))].count(self.separator)
                for line in self.lines
            ]
        else:
            indents = [self._indent(line) for line in self.lines]
        usual = self._usual(indents)
        for index, indent in enumerate(indents):
            if indent != usual:
                message = "this row is indented differently from the rest. Line the rows up"
                raise fault(message, self.numbers[index], 1)

    def _usual(self, values: list[int]) -> int:
        """The commonest value. The row with the start, surely part of the map, breaks a tie."""
        counts = Counter(values)
        trusted = next((at for at, row in enumerate(self.rows) if self._has_start(row)), 0)
        return max(counts, key=lambda value: (counts[value], value == values[trusted]))

    def _has_start(self, line: str) -> bool:
        return any(symbol in line for symbol in self.legend.starts)

    def _unknown(self, symbol: str) -> str:
        from unicodedata import normalize

        known = self.legend.symbols
        lookalikes = [normalize("NFKC", symbol), symbol.swapcase(), _LOOKALIKES.get(symbol, "")]
        nearest = next((other for other in lookalikes if other in known), None)
        name = "a space" if symbol == " " else quoted(symbol)
        guess = f" Did you mean {quoted(nearest)}?" if nearest else ""
        listed = re.sub(r"([a-zA-Z])[a-zA-Z]{3,}([a-zA-Z])", r"\1-\2", _runs(sorted(known)))
        return f"unknown symbol: {name} has no role.{guess} Use one of: {printable(listed)}"


_LOOKALIKES = {"·": ".", "…": ".", "_": ".", "-": ".", "0": "O", "O": "0", "█": "#", "<": ">"}


def _runs(symbols: list[str]) -> str:
    """Sorted symbols with spaces between them, except within a run of letters."""
    text = ""
    for symbol in symbols:
        follows = text[-1:].isalpha() and symbol.isalpha() and ord(symbol) == ord(text[-1]) + 1
        text += symbol if follows or not text else " " + symbol
    return text
