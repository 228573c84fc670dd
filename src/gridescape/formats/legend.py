"""Turns rows of symbols into cell codes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from ..kernels.cells import OUTSIDE
from ..model.errors import InputError
from ..model.roles import Palette, Role

UNKNOWN = 255
_SPACES = " \t\xa0\u2007\u2009\u202f\u3000"
_SEPARATORS = ",;\t "


class Legend:
    """The symbols of one kind of map, and the spaces and separators that they leave free."""

    def __init__(self, symbols: Mapping[str, Role]) -> None:
        self.symbols = symbols
        self.spaces = "".join(c for c in _SPACES if c not in symbols)
        self.separators = "".join(c for c in _SEPARATORS if c not in symbols)
        self.starts = self.symbols_of("start")

    def symbols_of(self, kind: str) -> str:
        return "".join(symbol for symbol, role in self.symbols.items() if role.kind == kind)

    def is_blank(self, line: str) -> bool:
        """A spreadsheet saves an empty row as its separators."""
        return not line.strip(self.spaces + self.separators)

    def encode(self, rows: Sequence[str]) -> tuple[bytes, Palette]:
        """The framed cells of rows of one length, with UNKNOWN for a symbol that has no role."""
        border = "\n" * len(rows[0])
        text = "\n".join((border, *rows, border, ""))
        palette, codes, table = self._whole or self._coding(set(text) & self.symbols.keys())
        if text.isascii():
            return text.encode().translate(table), palette
        return text.translate(defaultdict(lambda: UNKNOWN, codes)).encode("latin-1"), palette

    @cached_property
    def _whole(self) -> tuple[Palette, dict[int, int], bytes] | None:
        """One coding for every map, unless the legend has more names than one map may use."""
        try:
            return self._coding(set(self.symbols))
        except InputError:
            return None

    def _coding(self, symbols: set[str]) -> tuple[Palette, dict[int, int], bytes]:
        palette = Palette.of(self.symbols[symbol] for symbol in symbols)
        codes = {ord(symbol): palette.code(self.symbols[symbol]) for symbol in symbols}
        codes[ord("\n")] = OUTSIDE
        return palette, codes, bytes(codes.get(byte, UNKNOWN) for byte in range(256))
