"""The symbols of map text: the default ones, and how a legend adds to them."""

from collections.abc import Mapping

from .errors import quoted
from .role import Role
from .settings import SettingError

DEFAULT_SYMBOLS = {
    ".": Role("floor"),
    "#": Role("wall"),
    "@": Role("start"),
    ">": Role("exit"),
    "~": Role("hazard", "water"),
    "*": Role("hazard", "fire"),
    "&": Role("hazard", "ghost"),
    **{letter: Role("key", letter) for letter in "abcdefghijklmnopqrstuvwxyz"},
    **{letter: Role("door", letter.lower()) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
}
# Characters of no width, which come with emoji and with text that was copied from a page.
INVISIBLE = (
    "\xad\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
)


def without(characters: str, text: str) -> str:
    if not text.isascii():
        for character in characters:
            text = text.replace(character, "")
    return text


def visible_symbols(legend: Mapping[str, Role]) -> dict[str, Role]:
    """The legend as it looks. An invisible character that is given alone stays a symbol."""
    symbols: dict[str, Role] = {}
    for written, role in legend.items():
        if written and written.splitlines() != [written]:
            message = f"a symbol must be text on one line, not {quoted(written)}"
            raise SettingError(message, "legend", written)
        symbol = without(INVISIBLE, written) or written
        if symbols.setdefault(symbol, role) != role:
            message = f"{quoted(symbol)} has two roles, in spellings that look alike. Keep one"
            raise SettingError(message, "legend", written)
    return symbols
