"""Finds each board's title in the notes round it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .boards import Board

_TITLE = re.compile(r"[;\s]*+title\s*+:(.*)", re.I)
# A remark on the file, a field such as "Author: ...", or the moves of a solution.
_NO_TITLE = re.compile(
    r"\s*+::|[;\s]*+(?:[^\W\d][^\d:]*+:|[0-9()]*+[lurd][lurd0-9() ]{3,}+$)", re.I
)


def titles_of(boards: Sequence[Board]) -> list[str]:
    """A collection keeps to one style, so one that names every board is the likeliest."""
    lines = boards[0].lines
    gaps = [
        lines[: boards[0].span.start],
        *(lines[one.span.stop : other.span.start] for one, other in pairwise(boards)),
        lines[boards[-1].span.stop :],
    ]
    fields = [[found[1].strip() for line in gap if (found := _TITLE.match(line))] for gap in gaps]
    if fields[0] and not fields[-1]:
        labelled = [found[-1] if found else "" for found in fields[:-1]]
    else:
        labelled = [found[0] if found else "" for found in fields[1:]]
    styles = [
        labelled,
        [_above(gap, is_first=not at) for at, gap in enumerate(gaps[:-1])],
        [_below(gap, is_last=at == len(boards)) for at, gap in enumerate(gaps[1:], 1)],
    ]
    whole = next((titles for titles in styles if all(titles)), None)
    return whole or [next(filter(None, choices), "") for choices in zip(*styles, strict=True)]


def _above(gap: Sequence[str], is_first: bool) -> str:
    """The last line of text, if it stands alone and is not attached to the board before."""
    texts = [at for at, line in enumerate(gap) if _bare(line)]
    if not texts or texts[-1] - 1 in texts[-2:]:
        return ""
    return (
        "" if not is_first and gap[0] and not gap[-1] and not texts[-1] else _name(gap[texts[-1]])
    )


def _below(gap: Sequence[str], is_last: bool) -> str:
    return _name(gap[0]) if gap and (is_last or not all(gap)) else ""


def _name(line: str) -> str:
    """That of "; 7 'The Attic'" is "The Attic"."""
    if _NO_TITLE.match(line):
        return ""
    found = re.fullmatch(r"""(?:[0-9]++\s++)?(['"])(.+)\1""", text := _bare(line))
    return found[2] if found else text


def _bare(line: str) -> str:
    return line.strip(";#*=-_ \t")
