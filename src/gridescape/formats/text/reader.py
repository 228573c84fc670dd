"""Reads map text in any of its forms, and notes what may have been misread."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...model.errors import InputError, quoted
from ...model.grid import MAX_CELLS, check_size
from ...model.level import Level, note_reading
from ...model.placing import letters_left_out
from ...model.rules import Rules, rules_or_default
from ...model.warnings import MapWarning, Reading
from ..stored import StoredLevel
from .legend import SEPARATORS, SPACES, Legend
from .maptext import map_lines, read_drawing
from .warnings import blank_columns, separator_columns, title_row

LDTK_REFUSAL = "LDtk projects are not supported. Export the levels from LDtk as Tiled maps"


class _Reader(NamedTuple):
    """What some rules mean for every map, worked out once so that a clean map pays nothing."""

    legend: Legend
    reading: Reading
    floor_spaces: str
    drawn_separators: str  # the others that have a role
    shared_letters: str  # their roles have other symbols too, so only the text shows which is used


def parse(text: str, rules: Rules | None = None) -> Level:
    """Read a level from map text."""
    if not isinstance(text, str):
        raise InputError(f"a map must be text, not {quoted(text)}")
    rules = rules_or_default(rules)
    if len(text) > MAX_CELLS:
        check_size(text.strip().count("\n"), 1)
    legend, reading, floor_spaces, drawn_separators, shared_letters = _reader_of(rules)
    text = text.removeprefix("\ufeff")
    warnings: list[MapWarning | None] = []
    try:
        lines, numbers = map_lines(text.splitlines(), legend)
        level, rows = read_drawing(lines, numbers, legend, rules)
    except InputError as error:
        # A legend may give any character a role, so what reads as a drawing is one.
        level, rows, found = _read_other_form(legend.visible(text), legend, rules, error)
        warnings += found
    if floor_spaces:
        warnings.append(blank_columns(rows, floor_spaces))
    if drawn_separators:
        warnings.append(separator_columns(rows, drawn_separators))
    if rows[0][0].isalnum() or rows[-1][0].isalpha():
        warnings.append(title_row(text, rows, level))
    if warnings:
        reading = reading._replace(warnings=tuple(filter(None, warnings)))
    for letter in shared_letters:
        if not any(letter in row for row in rows):
            reading = reading._replace(letters=reading.letters.replace(letter, ""))
    return note_reading(level, reading)


def stored_levels(text: str, rules: Rules) -> list[StoredLevel]:
    return [StoredLevel(lambda own: parse(text, own))]


@lru_cache(maxsize=32)
def _reader_of(rules: Rules) -> _Reader:
    legend, letters = Legend(rules._symbols, is_editable=True), letters_left_out(rules)
    floor_spaces = "".join(symbol for symbol in legend.symbols_of("floor") if symbol in SPACES)
    return _Reader(
        legend,
        Reading(letters=letters),
        floor_spaces,
        "".join(c for c in SEPARATORS if c in legend.symbols and c not in floor_spaces),
        "".join(c for c in letters if str(legend.symbols[c]) in rules.legend.values()),
    )


def _read_other_form(
    text: str, legend: Legend, rules: Rules, error: InputError
) -> tuple[Level, Sequence[str], tuple[MapWarning, ...]]:
    """For text that is no drawing in the legend's symbols, as `error` says."""
    from . import movingai, pasted, tilecsv

    text = "\n".join(text.splitlines())
    if re.match(r'\s*(<\?xml|<map\b|\{\s*"[^"\n]*"\s*:)', text):
        if '"LDtk' in text[:1000]:
            raise InputError(LDTK_REFUSAL) from None
        message = "this is not map text. A Tiled map must be a .tmx, .tmj or .json file"
        raise InputError(message) from None
    if movingai.has_header(text):
        return *movingai.read_benchmark(text, rules), ()
    if tilecsv.is_export(text, rules):
        return tilecsv.read_export(text, rules)
    if found := pasted.find_rows(text, legend):
        return *read_drawing(found.lines, found.numbers, legend, rules, None, found.margins), ()
    raise error
