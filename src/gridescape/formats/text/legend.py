"""Turns rows of symbols into cell codes."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ...kernels.arrays.cells import OUTSIDE
from ...model.errors import InputError, printable, quoted
from ...model.grid import Grid
from ...model.map_warning import rule_line
from ...model.role import Role, RoleTable
from ...model.symbols import INVISIBLE, without

_UNKNOWN = 255
_FIRST_STAND_IN = 0x100000  # private use
SPACES = " \t\xa0\u2007\u2009\u202f\u3000"
SEPARATORS = ",;\t "


class _Translation:
    """Turns text into a byte for each character."""

    def __init__(self, values: Mapping[str, int], other: int) -> None:
        self._values = {ord(symbol): value for symbol, value in values.items()}
        self._other = other
        self._of_ascii = bytes(self._values.get(byte, other) for byte in range(256))

    def translate(self, text: str) -> bytes:
        if text.isascii():
            return text.encode().translate(self._of_ascii)
        return text.translate(defaultdict(lambda: self._other, self._values)).encode("latin-1")


class _Coding(NamedTuple):
    table: RoleTable
    codes: _Translation
    costs: _Translation | None


class Legend:
    """The symbols of one kind of map, and the spaces and separators that they leave free.

    A symbol of several characters is a word. In a row of bare symbols one character stands in for
    it, as `empty` does for a spreadsheet's empty cell and `padding` for the wall past a row's end.
    A legend `is_editable` if it comes from the user's rules, so that errors may point there.
    """

    def __init__(
        self, symbols: Mapping[str, Role], is_editable: bool = False, is_ragged: bool = False
    ) -> None:
        self.is_editable = is_editable
        self.symbols = {symbol: role for symbol, role in symbols.items() if len(symbol) == 1}
        worded = {symbol: role for symbol, role in symbols.items() if len(symbol) > 1}
        free = (c for c in map(chr, range(_FIRST_STAND_IN, 0x110000)) if c not in symbols)
        self.empty = next(free) if "" in symbols else ""
        self.padding = next(free) if is_ragged else ""
        stand_ins = dict(zip(dict.fromkeys(worded.values()), free, strict=False))
        if len(stand_ins) < len(set(worded.values())):
            raise InputError(f"the legend is past the limit of {len(stand_ins):,} roles")
        self.words = {word: stand_ins[role] for word, role in worded.items()}
        self.roles = self.symbols | {stand_in: role for role, stand_in in stand_ins.items()}
        if self.empty:
            self.words[""], self.roles[self.empty] = self.empty, symbols[""]
        if self.padding:
            self.roles[self.padding] = Role("wall")
        self.spaces = "".join(c for c in SPACES if c not in symbols)
        self.separators = "".join(c for c in SEPARATORS if c not in symbols)
        self.invisible = "".join(c for c in INVISIBLE if c not in symbols)
        self._dressing = self.spaces + self.separators + self.invisible
        if self.empty:
            self._dressing = re.sub("[,;\t]", "", self._dressing)
        self.starts = "".join(c for c, role in self.roles.items() if role.kind == "start")
        crates = "".join(c for c, role in self.roles.items() if role.kind == "crate")
        self._crate = re.compile(f"[{re.escape(crates)}]") if crates else None
        self.exit_advice = self.how_to_mark("exit")

    def symbols_of(self, kind: str) -> str:
        return "".join(symbol for symbol, role in self.symbols.items() if role.kind == kind)

    def how_to_mark(self, kind: str) -> str:
        words = (word for word, stand_in in self.words.items() if self.roles[stand_in].kind == kind)
        symbol = self.symbols_of(kind)[:1] or next(words, "")
        advice = (
            f"Mark one cell with {quoted(symbol)}"
            if symbol
            else f'Give "{kind}" a symbol in [legend]'
        )
        return advice + f", or place it with --{kind} ROW,COLUMN" * self.is_editable

    def is_blank(self, line: str) -> bool:
        """A spreadsheet saves an empty row as its separators: blank, unless "" has a role."""
        return not line.strip(self._dressing)

    def visible(self, text: str) -> str:
        return without(self.invisible, text)

    def bare_symbol(self, cell: str) -> str | None:
        """The one character for a cell that was written apart from the rest, if it has a role."""
        if cell not in self.symbols and cell not in self.words:
            cell = plain_spelling(cell)
        return cell if cell in self.symbols else self.words.get(cell)

    def with_emoji_joined(self, line: str) -> str:
        """An emoji of several characters is drawn as one, so it needs no separator."""
        return self._emoji.sub(lambda found: self.words[found[0]], line) if self._emoji else line

    def unknown(self, symbol: str) -> str:
        """The message for a symbol that has no role."""
        from unicodedata import normalize

        lookalikes = [normalize("NFKC", symbol), symbol.swapcase(), _LOOKALIKES.get(symbol, "")]
        nearest = next((s for s in lookalikes if s in self.symbols or s in self.words), None)
        name = "a space" if symbol == " " else quoted(symbol)
        guess = f" Did you mean {quoted(nearest)}?" if nearest else ""
        runs = re.sub(r"([a-zA-Z])[a-zA-Z]{3,}([a-zA-Z])", r"\1-\2", _runs(sorted(self.symbols)))
        listed = printable(" ".join([runs, *(word or '""' for word in self.words)][:41]).strip())
        advice = "Use"
        if self.is_editable:
            line = rule_line(symbol[:30], "wall" if symbol.strip() else "floor")
            advice = f"Give it one under [legend] in a rules file, such as {line}, or use"
        return f"unknown symbol: {name} has no role.{guess} {advice} one of: {listed}"

    @cached_property
    def _emoji(self) -> re.Pattern[str] | None:
        words = sorted(filter(_is_one_picture, filter(None, self.words)), key=len, reverse=True)
        return re.compile("|".join(map(re.escape, words))) if words else None

    def grid_of(self, rows: Sequence[str]) -> Grid | None:
        """The grid of rows of one length, or None if a symbol has no role."""
        border = "\n" * len(rows[0])
        text = "\n".join((border, *rows, border, ""))
        coding = self._whole or self._coding(set(text) & self.roles.keys())
        cells = coding.codes.translate(text)
        if _UNKNOWN in cells:
            return None
        costs = coding.costs.translate(text) if coding.costs else None
        crates = tuple(found.start() for found in self._crate.finditer(text)) if self._crate else ()
        return Grid(cells, len(rows[0]), coding.table, costs, None, None, crates)

    @cached_property
    def _whole(self) -> _Coding | None:
        """One coding for every map, unless the legend has more names than one map may use."""
        try:
            return self._coding(set(self.roles))
        except InputError:
            return None

    def _coding(self, symbols: set[str]) -> _Coding:
        roles = {symbol: self.roles[symbol] for symbol in symbols}
        table = RoleTable(roles.values())
        codes = {symbol: table.code(role) or 0 for symbol, role in roles.items()}
        costs = {symbol: role.cost for symbol, role in roles.items() if role.cost != 1}
        return _Coding(
            table,
            _Translation(codes | {"\n": OUTSIDE}, _UNKNOWN),
            _Translation(costs, 1) if costs else None,
        )


_LOOKALIKES = {"·": ".", "…": "."}


def plain_spelling(cell: str) -> str:
    """Without the quotes of a spreadsheet, or the zeros of NumPy's 1.000e+00."""
    if (
        re.fullmatch(r"-?[0-9]{1,10}(?=[.eE])(\.[0-9]*)?([eE]\+?0*[0-9])?", cell)
        and float(cell).is_integer()
    ):
        return str(int(float(cell)))
    return cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _is_one_picture(word: str) -> bool:
    """Whether all but its first character are accents, skin tones or parts of an emoji."""
    from unicodedata import category

    return all(category(c)[0] == "M" or (c >= "\u2600" and category(c)[0] == "S") for c in word[1:])


def _runs(symbols: list[str]) -> str:
    """Sorted symbols with spaces between them, except within a run of letters."""
    text = ""
    for symbol in symbols:
        follows = text[-1:].isalpha() and symbol.isalpha() and ord(symbol) == ord(text[-1]) + 1
        text += symbol if follows or not text else " " + symbol
    return text
