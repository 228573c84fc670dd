"""Keeps a picture or a report from being saved over a file that the command reads."""

import os
from collections.abc import Iterable
from contextlib import suppress
from stat import S_ISREG

from ..formats.files import STANDARD_INPUT, name_of, opened, whole_text
from ..formats.kinds import is_editors
from ..model.errors import InputError

_Identity = tuple[int, int]


def refuse_overwriting(
    outputs: Iterable[str | None], maps: Iterable[str], others: Iterable[str | None]
) -> None:
    """`others` are the rules or the problem file. Links of either kind are seen through."""
    existing = {found: path for path in outputs if path and (found := _identity(path))}
    if not existing:
        return

    def check(path: str | int, what: str) -> None:
        if (found := _identity(path)) in existing:
            raise InputError(
                f"{name_of(existing[found])}: saving here would overwrite {what}. "
                "Choose another name"
            )

    for path in filter(None, others):
        check(STANDARD_INPUT if path == "-" else path, f"{name_of(path)}, which is read")
    for path in maps:
        check(STANDARD_INPUT if path == "-" else path, f"the map {name_of(path)}")
        for referred in _referred_by(path):
            check(referred, f"a file that {name_of(path)} refers to")


def _identity(path: str | int) -> _Identity | None:
    """A pipe or a terminal loses nothing by being written to."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None
    return None


def _referred_by(path: str) -> Iterable[str]:
    if path != "-" and os.path.isfile(path):
        with suppress(InputError), opened(path) as file:
            if is_editors(path, whole_text(file)):
                from ..formats.editors.references import referred_files

                return referred_files(path)
    return ()
