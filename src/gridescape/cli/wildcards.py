"""Expands * and ? in the names of input files, which the shells of Windows leave as they are."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ..model.errors import InputError, printable

if TYPE_CHECKING:
    from argparse import Namespace


def has_wildcard(name: str) -> bool:
    return "*" in name or "?" in name


def expand_wildcards(options: Namespace) -> None:
    if hasattr(options, "maps"):
        options.maps = [path for name in options.maps for path in _matches(name)]
    for argument in ("map", "file"):
        if name := getattr(options, argument, None):
            path, *others = _matches(name)
            if others:
                raise InputError(f"{printable(name)} matches {1 + len(others):,} files. Name one")
            setattr(options, argument, path)


def _matches(name: str) -> list[str]:
    """A name that matches nothing stays, and is then reported as any missing file is."""
    if not has_wildcard(name) or os.path.lexists(name):
        return [name]
    from glob import glob

    # Brackets are ordinary characters on Windows, as in "levels [old]".
    return sorted(glob(name.replace("[", "[[]"))) or [name]
