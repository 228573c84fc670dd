"""Finds the levels in a file of any format, and reads each under its own rules."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..model.errors import InputError, inside, printable, unknown
from ..model.grid import Position
from ..model.level import Level, with_start
from ..model.overrides import Address
from ..model.rules import Rules, rules_or_default
from .files import Path, name_of, opened, require_path, whole_text
from .kinds import SOKOBAN_ENDINGS, ending_of, is_editors, naming_images
from .patterns import refuse_missed_patterns
from .stored_level import StoredLevel
from .text.reader import stored_levels

_MOST_NAMED = 20  # levels in a message


def load(path: Path, rules: Rules | None = None) -> Level:
    """The one Level in a text map, a Tiled map or an LDtk project.

    Raises InputError if the file cannot be read, is faulty, or has several levels.

    >>> _ = Path("level.txt").write_text("a@A>")
    >>> ge.load("level.txt").shape
    (1, 4)
    """
    require_path(path)
    return MapFile(path, rules_or_default(rules)).only("Read them all with load_all").read()


def load_all(path: Path, rules: Rules | None = None) -> list[Level]:
    r"""A list of every Level in a file, in order. Raises InputError if any cannot be read.

    >>> _ = Path("pack.txt").write_text("@.>\n\n@..>")
    >>> [level.shape for level in ge.load_all("pack.txt", ge.Rules(pack=True))]
    [(1, 3), (1, 4)]
    """
    require_path(path)
    return [found.read() for found in MapFile(path, rules_or_default(rules)).levels]


class FoundLevel(NamedTuple):
    name: str  # that of its file, with a label such as "#2" if the file has several
    address: Address
    file: "MapFile"
    stored: StoredLevel

    @property
    def title(self) -> str:
        """For a message."""
        return printable(self.name) if self.address.path else f"standard input{self.name[1:]}"

    def read(self) -> Level:
        with inside(self.title):
            return self.file.read(self)


class MapFile:
    """`start` takes the place of any other, and `exits` add to the rest."""

    def __init__(
        self,
        source: Path | int,
        rules: Rules,
        start: Position | None = None,
        exits: Sequence[Position] = (),
    ) -> None:
        self._source, self._rules, self._start, self._exits = source, rules, start, exits
        self._path = "" if isinstance(source, int) else os.fspath(source)
        if ending_of(self._path) in SOKOBAN_ENDINGS and not rules.format:
            self._rules = rules.changed(format="sokoban")

    @property
    def is_rereadable(self) -> bool:
        """A pipe gives its text only once."""
        return os.path.isfile(self._path)

    @cached_property
    def levels(self) -> list[FoundLevel]:
        stored = self._stored()
        names = [level.name for level in stored]
        # A name that is a number could be taken for another level's place in the file.
        are_named = len(set(names)) == len(names) and all(n and not n.isdecimal() for n in names)
        found, file = [], self._path or "-"
        for number, level in enumerate(stored, 1):
            labels = (str(number), level.name) if level.name else (str(number),)
            address = Address(self._path, labels[: 1 if level.name.isdecimal() else 2])
            name = f"{file}#{level.name if are_named else number}" if stored[1:] else file
            found.append(FoundLevel(name, address, self, level))
        return found

    @cached_property
    def _addresses(self) -> list[Address]:
        return [level.address for level in self.levels]

    def only(self, advice: str) -> FoundLevel:
        if self.levels[1:]:
            count, file = len(self.levels), name_of(self._source)
            raise InputError(f"{file}: it holds {count:,} levels. {advice}")
        return self.levels[0]

    def labelled(self, label: str) -> FoundLevel:
        """By its number from 1, or by its name."""
        found = [level for level in self.levels if label in level.address.labels]
        if len(found) == 1:
            return found[0]
        if not self.levels[1:]:
            self.levels[0].read()  # its error may name the rule that would part the levels
        numbers, file = f"a number from 1 to {len(self.levels):,}", name_of(self._source)
        if found:
            raise InputError(f"{file}: several levels have that name. Give {numbers}")
        names = [name for level in self.levels for name in level.address.labels[1:]]
        choices = [*names, numbers] if len(names) <= _MOST_NAMED else [numbers]
        raise InputError(f"{file}: {unknown('level', label, choices)}")

    def read(self, found: FoundLevel) -> Level:
        rules = self.rules_at(found.address)
        if self._path and self._rules.levels and "near-miss" not in rules.allow:
            refuse_missed_patterns(self._rules, found.address, self._addresses)
        with naming_images(self._path):
            level = found.stored.read(rules)
        return with_start(level, self._start) if self._start else level

    def rules_at(self, address: Address) -> Rules:
        rules = self._rules.for_level(address) if self._path else self._rules
        if self._start or self._exits:
            exits = [*rules.exits, *self._exits]
            return rules.changed(start=self._start or rules.start, exits=exits)
        return rules

    def _stored(self) -> list[StoredLevel]:
        with opened(self._source) as file, naming_images(self._path):
            text = whole_text(file)
            if not is_editors(self._path, text):
                return stored_levels(text, self.rules_at(Address(self._path)))
            from .editors.reader import editor_levels  # a text map needs no NumPy

            return editor_levels(text, self._path, self._rules_by_name)

    def _rules_by_name(self, name: str) -> Rules:
        return self.rules_at(Address(self._path, (name,) if name else ()))
