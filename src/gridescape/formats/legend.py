"""Turns rows of symbols into cell codes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ..kernels.cells import OUTSIDE
from ..model.errors import InputError, quoted
from ..model.grid import Grid
from ..model.roles import Role, RoleTable

_UNKNOWN = 255
_SPACES = " \t\xa0\u2007\u2009\u202f\u3000"
_SEPARATORS = ",;\t "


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
    """The symbols of one kind of map, and the spaces and separators that they leave free."""

    def __init__(self, symbols: Mapping[str, Role]) -> None:
        self.symbols = {symbol: role for symbol, role in symbols.items() if len(symbol) == 1}
        self.spaces = "".join(c for c in _SPACES if c not in symbols)
        self.separators = "".join(c for c in _SEPARATORS if c not in symbols)
        self.starts = self.symbols_of("start")
        self.exit_advice = self.how_to_mark("exit")

    def symbols_of(self, kind: str) -> str:
        return "".join(symbol for symbol, role in self.symbols.items() if role.kind == kind)

    def how_to_mark(self, kind: str) -> str:
        if symbol := self.symbols_of(kind)[:1]:
            return f"Mark one cell with {quoted(symbol)}"
        return f'Give "{kind}" a symbol in [legend]'

    def is_blank(self, line: str) -> bool:
        """A spreadsheet saves an empty row as its separators."""
        return not line.strip(self.spaces + self.separators)

    def grid_of(self, rows: Sequence[str]) -> Grid | None:
        """The grid of rows of one length, or None if a symbol has no role."""
        border = "\n" * len(rows[0])
        text = "\n".join((border, *rows, border, ""))
        coding = self._whole or self._coding(set(text) & self.symbols.keys())
        cells = coding.codes.translate(text)
        if _UNKNOWN in cells:
            return None
        costs = coding.costs.translate(text) if coding.costs else None
        return Grid(cells, len(rows[0]), coding.table, costs)

    @cached_property
    def _whole(self) -> _Coding | None:
        """One coding for every map, unless the legend has more names than one map may use."""
        try:
            return self._coding(set(self.symbols))
        except InputError:
            return None

    def _coding(self, symbols: set[str]) -> _Coding:
        roles = {symbol: self.symbols[symbol] for symbol in symbols}
        table = RoleTable(roles.values())
        codes = {symbol: table.code(role) or 0 for symbol, role in roles.items()}
        costs = {symbol: role.cost for symbol, role in roles.items() if role.cost != 1}
        return _Coding(
            table,
            _Translation(codes | {"\n": OUTSIDE}, _UNKNOWN),
            _Translation(costs, 1) if costs else None,
        )
