"""Reads map text in any of its forms, and refuses what could be read in two ways."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial

from ...model.errors import InputError, quoted
from ...model.grid import MAX_CELLS, check_size
from ...model.level import Level, note_reading
from ...model.map_warning import Reading, near_misses
from ...model.placement import letters_left_out
from ...model.rules import Rules, rules_or_default
from ..doubts import UnsettledError, refuse_doubts
from ..stored_level import StoredLevel
from .legend import Legend
from .map_text import read_drawing, span_of_rows
from .passages import Passage, levels_in, whole, without_comments
from .signs import Signs

_SOKOBAN_SAMPLE = 50_000  # characters


def parse(text: str, rules: Rules | None = None) -> Level:
    """The Level in map text. Raises InputError if it is faulty, or could be read in two ways.

    >>> ge.parse("a@A>").start
    (0, 1)
    """
    if not isinstance(text, str):
        raise InputError(f"a map must be text, not {quoted(text)}")
    rules = rules_or_default(rules)
    if rules.pack or rules.format:
        first, *others = stored_levels(text, rules)
        if others:
            count = len(others) + 1
            raise InputError(f"the text holds {count:,} levels. Read it from a file with load_all")
        return first.read(rules)
    if len(text) > MAX_CELLS:
        check_size(text.strip().count("\n"), 1)
    reader, text = _reader_of(rules), text.removeprefix("\ufeff")
    passage = whole(text)
    try:
        return reader.read(passage)
    except UnsettledError:
        raise
    except InputError as error:
        _refuse_sokoban(error, text, rules)
        # A legend may give any character a role, so what reads as a drawing is one.
        if not (found := reader.in_program(passage)):
            raise reader.explained(error, passage) from None
    return _read(found, rules)


def stored_levels(text: str, rules: Rules) -> list[StoredLevel]:
    """The levels in some text, of which there is at least one."""
    if rules.format == "sokoban":
        from ..sokoban.reader import sokoban_levels

        return sokoban_levels(text, rules)
    if not rules.pack:
        return [StoredLevel(partial(parse, text))]
    if len(text) > MAX_CELLS:
        check_size(text.strip().count("\n"), 1)
    reader, passage = _reader_of(rules), whole(text.removeprefix("\ufeff"))
    levels = reader.levels(reader.in_program(passage) or passage) or [passage]
    return [StoredLevel(partial(_read, level)) for level in levels]


def _read(passage: Passage, rules: Rules) -> Level:
    reader = _reader_of(rules)
    try:
        return reader.read(passage)
    except UnsettledError:
        raise
    except InputError as error:
        _refuse_sokoban(error, "\n".join(passage.lines), rules)
        raise reader.explained(error, passage) from None


def _refuse_sokoban(error: InputError, text: str, rules: Rules) -> None:
    """No other remedy may be offered, as it would make floor of the goals and fire of a crate."""
    from ..sokoban.boards import is_plainly_sokoban

    if rules.legend.keys().isdisjoint("$*") and is_plainly_sokoban(text[:_SOKOBAN_SAMPLE]):
        raise UnsettledError(
            f"{error}. It looks like Sokoban. If so, end the file's name in .sok, or put this in "
            'the rules:\nformat = "sokoban"'
        ) from None


class _Reader:
    """What some rules mean for every map, worked out once so that a clean map pays nothing."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._legend = legend = Legend(rules.symbols, is_editable=True, is_ragged=rules.ragged)
        self._signs = Signs(legend, rules)
        self._reading = Reading(letters=letters_left_out(rules))
        # Their roles have other symbols too, so only the text shows which is used.
        self._shared_letters = [
            c for c in self._reading.letters if str(legend.symbols[c]) in rules.legend.values()
        ]
        # A drawing holds only the legend's roles, so no other name can be missed by a letter.
        self._may_slip = bool(near_misses(legend.roles.values(), rules))

    def read(self, passage: Passage) -> Level:
        legend, rules = self._legend, self._rules
        if rules.comment:
            passage = without_comments(passage, legend, rules)
        if rules.ragged and (benchmark := self._benchmark(passage)):
            return benchmark  # its header could pass for short rows
        lines, numbers, margins, is_list = drawing = passage
        if not is_list and len(lines[span := span_of_rows(lines, numbers, legend)]) < len(lines):
            lines, numbers, margins, _ = drawing = passage.only(range(len(lines))[span])
        try:
            level, rows = read_drawing(lines, numbers, legend, rules, None, margins)
        except InputError:
            if other := self._benchmark(passage) or self._export(drawing):
                return other
            raise
        if (doubts := self._signs.doubts(drawing, rows, level)) or self._may_slip:
            refuse_doubts(level, doubts)
        return note_reading(
            level, self._reading_of(rows) if self._shared_letters else self._reading
        )

    def levels(self, passage: Passage) -> list[Passage]:
        from .moving_ai import has_header

        return [passage] if has_header(passage) else levels_in(passage, self._legend, self._rules)

    def in_program(self, passage: Passage) -> Passage | None:
        """The map in text that is a program."""
        from .pasted import find_map

        text = self._legend.visible("\n".join(passage.lines))
        _refuse_editors_files(text)
        if not re.search(f"[^\n{re.escape(''.join(self._legend.symbols))}]", text):
            return None
        return find_map(text, self._legend, self._rules)

    def explained(self, error: InputError, passage: Passage) -> InputError:
        from .remedies import with_remedy

        return with_remedy(error, passage, self._legend, self._rules, partial(self._reads, passage))

    def _reads(self, passage: Passage, rules: Rules) -> bool:
        """Whether it would be read under other rules. One bad level does not spoil a pack."""
        reader, levels, good = _Reader(rules), [passage], 0
        with suppress(InputError):
            levels = reader.levels(passage)
        for level in levels:
            with suppress(InputError):
                reader.read(level)
                good += 1
        if not levels:  # a part of a pack may hold only comments
            return rules.comment != self._rules.comment and self._rules.pack
        return good == len(levels) if self._rules.pack else 2 * good > len(levels)

    def _benchmark(self, passage: Passage) -> Level | None:
        from .moving_ai import has_header, read_benchmark

        if not has_header(passage := self._visible(passage)):
            return None
        level, rows = read_benchmark(passage, self._rules)
        refuse_doubts(level)
        return note_reading(level, self._reading_of(rows))

    def _export(self, passage: Passage) -> Level | None:
        from .tile_csv import Export, is_export

        rules, passage = self._rules, self._visible(passage)
        if not is_export(passage, rules):
            return None
        export = Export(passage, rules)
        lines, numbers, margins, _ = passage
        level, rows = read_drawing(lines, numbers, export.legend, rules, None, margins)
        doubts = Signs(export.legend, rules).doubts(passage, rows, level)
        refuse_doubts(level, [*doubts, *export.doubts()])
        return note_reading(level, Reading())

    def _visible(self, passage: Passage) -> Passage:
        return passage._replace(lines=list(map(self._legend.visible, passage.lines)))

    def _reading_of(self, rows: Sequence[str]) -> Reading:
        absent = {c for c in self._shared_letters if not any(c in row for row in rows)}
        return Reading(letters="".join(c for c in self._reading.letters if c not in absent))


_reader_of = lru_cache(maxsize=32)(_Reader)


def _refuse_editors_files(text: str) -> None:
    """They hold lists too, but only their own readers know what those mean."""
    from ..kinds import is_editors

    if is_editors("map", text) or re.match(r"\s*(<\?xml|<map\b)", text):
        raise InputError("this is not map text. Load a Tiled map or an LDtk project by its path")
    if all(re.search(rf"{field}\"?\s*[=:]", text) for field in ("tilewidth", "tilesets")):
        raise InputError("this is Tiled's export for a program. Load the .tmx or .tmj file instead")
