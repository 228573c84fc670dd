"""The shorthand of Sokoban's boards and routes: "3r" is "rrr", and "2(dr)" is "drdr"."""

import re

from .errors import InputError, quoted

MAX_EXPANDED = 1_000_000

_TOKEN = re.compile(r"([0-9]*+)(.|\Z)", re.S)


def expanded(text: str) -> str:
    if not re.search("[0-9()]", text):
        return text
    pieces: list[str] = []
    groups: list[tuple[int, int, int]] = []  # each one's count, first piece and offset
    length = 0
    for token in _TOKEN.finditer(text):
        digits, symbol = token.groups()
        count = int(digits[:9] or 1)
        if digits and (symbol in ("", ")") or digits[0] == "0"):
            raise InputError(f"the count {quoted(digits)} repeats nothing. Remove it")
        if symbol == "(":
            groups.append((count, len(pieces), length))
            continue
        if symbol == ")":
            if not groups:
                raise InputError("a ')' closes nothing. Remove it")
            count, first, offset = groups.pop()
            if count == 1:
                continue
            symbol, length = "".join(pieces[first:]), offset
            del pieces[first:]
        length += count * len(symbol)
        if length > MAX_EXPANDED:
            raise InputError(f"the run lengths go past the limit of {MAX_EXPANDED:,} symbols")
        pieces.append(symbol * count)
    if groups:
        raise InputError("a '(' is never closed. Close it")
    return "".join(pieces)
