"""The entries under [levels], which change the rules for the maps that they name."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .hazard import Hazard


class Address(NamedTuple):
    """Where a level is stored."""

    path: str
    labels: tuple[str, ...] = ()  # its number in the file, and its name if it has one

    def spellings(self, pattern: str) -> list[str]:
        """With and without the ending, and with as many folders as the pattern has."""
        parts = os.path.abspath(self.path).split(os.sep)
        name = "/".join(parts[-1 - pattern.count("/") :])
        forms = [name, os.path.splitext(name)[0]]
        labels = self.labels if "#" in pattern else ()
        return forms + [f"{form}#{label}" for form in forms for label in labels]

    def fits(self, pattern: str) -> bool:
        return matches(pattern, self.spellings(pattern))


def matches(pattern: str, names: Iterable[str]) -> bool:
    from fnmatch import fnmatchcase

    return any(name == pattern or fnmatchcase(name, pattern) for name in names)


def merged(below: Any, above: Any) -> Any:
    """Tables and hazards are merged entry by entry. Any other value replaces the one below."""
    if isinstance(below, Hazard) and isinstance(above, Hazard):
        return above.over(below)
    if isinstance(below, Mapping) and isinstance(above, Mapping):
        return {**below, **{name: merged(below.get(name), above[name]) for name in above}}
    return above


def copied(value: Any) -> Any:
    """A table of plain dictionaries, whose names are text as in a file."""
    if isinstance(value, Mapping):
        return {str(name): copied(inner) for name, inner in value.items()}
    return value
