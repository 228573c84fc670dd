"""Finds the lines of rules that would make refused map text readable, by trying them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple

from ...model.errors import InputError, fault
from ...model.map_warning import rule_line
from ...model.overrides import merged
from ...model.rules import Rules
from ..doubts import UnsettledError
from .legend import Legend
from .passages import Passage
from .signs import is_size

_MOST_CHARACTERS = 5_000_000  # that are read again in all the trials together


class _Remedy(NamedTuple):
    setting: str
    value: Any
    line: str


def with_remedy(
    error: InputError,
    passage: Passage,
    legend: Legend,
    rules: Rules,
    is_readable: Callable[[Rules], bool],
) -> InputError:
    """The error, with the fewest lines that would clear it, if any do."""
    filled = [at for at, line in enumerate(passage.lines) if not legend.is_blank(line)]
    lines, numbers, *_ = passage.only(filled)
    if not lines:
        return error
    if not passage.is_list and is_size(lines):
        message = "this line looks like the size of the map, or another header. Remove it"
        return fault(message, numbers[0])
    trials = _MOST_CHARACTERS // (1 + sum(map(len, passage.lines)))
    remedies = list(_remedies(passage, legend, rules)) if trials else []
    choices = (c for count in range(len(remedies)) for c in combinations(remedies, count + 1))
    for chosen in islice(choices, trials):
        # A title that was read as cells is no remedy. Other doubts are settled in the next round.
        allowed = [*rules.allow, "near-miss", "empty-cells", "catch-all", "turned-tile"]
        settings: dict[str, Any] = {"legend": rules.legend, "allow": [*allowed, "blank-columns"]}
        for remedy in chosen:
            settings = merged(settings, {remedy.setting: remedy.value})
        if is_readable(rules.changed(**settings)):
            plain = [remedy.line for remedy in chosen if remedy.setting != "legend"]
            entries = [remedy.line for remedy in chosen if remedy.setting == "legend"]
            heading = f"{error}. If the file is meant as it is, put this in the rules:"
            return UnsettledError(
                "\n".join([heading, *plain, *["[legend]"] * bool(entries), *entries])
            )
    return error


def _remedies(passage: Passage, legend: Legend, rules: Rules) -> Iterator[_Remedy]:
    """Those that the text gives some ground for. One that comes earlier is preferred."""
    text = "\n".join(passage.lines).strip("\n")
    if rules.comment is None and not passage.is_list:
        for mark in _comment_marks(passage.lines, legend):
            line = "comment" + rule_line("", mark).removeprefix('""')
            yield _Remedy("comment", mark, f"{line}  # lines that begin so are left out")
    if not rules.pack and any(map(legend.is_blank, text.split("\n"))):
        yield _Remedy("pack", True, "pack = true  # blank lines part several levels")
    if not legend.empty and re.search(r'(?m)(?:^|[,;\t])[ "]*[,;\t]|[,;\t][ "]*$', text):
        yield _Remedy("legend", {"": "floor"}, '"" = "floor"  # an empty cell')
    # Spaces that part the cells, or only follow them, are not worth a role.
    if " " not in legend.symbols and re.search(r"(?m)^ |[^\s,;]{2} +\S| [^\s,;]{2}|\S {2}\S", text):
        yield _Remedy("legend", {" ": "floor"}, '" " = "floor"  # a space is a cell')
    if not rules.ragged:
        yield _Remedy("ragged", True, "ragged = true  # what lies past the end of a row is wall")


def _comment_marks(lines: Sequence[str], legend: Legend) -> list[str]:
    """A row that only begins with a forgotten symbol must not be left out as a comment."""
    is_prose: dict[str, bool] = {}
    for line in lines:
        if found := re.match(r'[ \t]*(#+ |//|--|[^\w\s,"])(.*)', line):
            mark, rest = found.groups()
            is_words = re.match(r"\W*(\w+ )*[^\W\d]{3}", rest) and not rest.endswith(mark[0])
            is_prose[mark] = is_prose.get(mark, True) and bool(is_words or mark in (";", "//"))
    return [mark for mark in is_prose if is_prose[mark] and mark not in legend.symbols][:2]
