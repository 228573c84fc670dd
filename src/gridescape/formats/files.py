"""Reads and writes files, with errors that name them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..model.errors import InputError, fault, inside, printable, quoted
from ..model.grid import MAX_CELLS

# Enough for the largest map with quotes and a separator around every cell.
MAX_CHARACTERS = 5 * MAX_CELLS
STANDARD_INPUT = 0

Path = str | os.PathLike[str]


@contextmanager
def opened(source: Path | int) -> Iterator[TextIO]:
    """Open a path or STANDARD_INPUT. Errors raised meanwhile get the file's name."""
    with inside(name_of(source)):
        try:
            with open(
                source,
                encoding="utf-8-sig",
                errors="surrogateescape",
                closefd=source != STANDARD_INPUT,
            ) as file:
                yield file
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}. Check the path") from None


def require_path(path: object) -> None:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"expected the path of a file, not {quoted(path)}")


def name_of(source: Path | int) -> str:
    return "standard input" if source == STANDARD_INPUT else printable(source)


def whole_text(file: TextIO) -> str:
    # One read of the whole limit would reserve that much memory for every small file.
    pieces: list[str] = []
    while len(pieces) << 20 <= MAX_CHARACTERS and (piece := file.read(1 << 20)):
        pieces.append(piece)
    _check_length(sum(map(len, pieces)))
    return _checked("".join(pieces), 1)


def each_line(file: TextIO) -> Iterator[str]:
    number = 0
    while line := file.readline(MAX_CHARACTERS + 1):
        number += 1
        _check_length(len(line))
        yield _checked(line.rstrip("\n"), number)


def _check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"the file is past the limit of {MAX_CHARACTERS:,} characters, as a map may have "
            f"{MAX_CELLS:,} cells. Crop or coarsen it"
        )


def _checked(text: str, first_line: int) -> str:
    stray = None if text.isascii() else re.search("[\udc80-\udcff]", text)
    if stray:
        line = first_line + text.count("\n", 0, stray.start())
        column = stray.start() - text.rfind("\n", 0, stray.start())
        raise fault("this is not UTF-8 text. Save the file as UTF-8", line, column)
    return text


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".gridescape-{os.urandom(6).hex()}")
    with inside(name_of(path)):
        try:
            with open(draft, "xb") as file:
                file.write(content)
            os.replace(draft, target)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}. Check the folder") from None
        finally:
            with suppress(OSError):
                os.remove(draft)


def make_folder(path: Path) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise InputError(f"{name_of(path)}: cannot be made a folder: {error.strerror}") from None
