"""The entries under [levels], which change the rules for the maps that they name."""

import os
from collections.abc import Mapping
from typing import Any

from .hazard import Hazard


def names_file(pattern: str, path: str, level: str = "") -> bool:
    """Whether a pattern fits a file's name, with or without its ending.

    It may name folders too, or one level of a file of several, as in "caves#2".
    """
    from fnmatch import fnmatchcase

    parts = os.path.abspath(path).split(os.sep)
    name = "/".join(parts[-1 - pattern.count("/") :])
    forms = [name, os.path.splitext(name)[0]]
    if level and "#" in pattern:
        forms += [f"{form}#{level}" for form in forms]
    return pattern in forms or any(fnmatchcase(form, pattern) for form in forms)


def merged(below: Any, above: Any) -> Any:
    """Tables and hazards are merged entry by entry. Any other value replaces the one below."""
    if isinstance(below, Hazard) and isinstance(above, Hazard):
        return above._over(below)
    if isinstance(below, Mapping) and isinstance(above, Mapping):
        return {**below, **{name: merged(below.get(name), above[name]) for name in above}}
    return above


def copied(value: Any) -> Any:
    """A table of plain dictionaries, whose names are text as in a file."""
    if isinstance(value, Mapping):
        return {str(name): copied(inner) for name, inner in value.items()}
    return value
