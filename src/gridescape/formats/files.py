"""Reads and writes files, with errors that name them."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..model.errors import InputError, inside, printable, quoted
from ..model.grid import MAX_CELLS

# Enough for the largest map with quotes and a separator around every cell.
MAX_CHARACTERS = 5 * MAX_CELLS
STANDARD_INPUT = 0

Path = str | os.PathLike[str]


class EncodingError(InputError):
    """The file is not UTF-8 text."""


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
        if len(pieces) == 1:
            _checked(piece, 1)  # a film or an archive is refused at once
    _check_length(sum(map(len, pieces)))
    return _checked("".join(pieces), 1) if pieces[1:] else "".join(pieces)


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
        advice = "this is not UTF-8 text. Save the file as UTF-8"
        raise EncodingError(f"line {line}, column {column}: {advice}")
    return text


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it. Only its content changes, and never what the name is.

    So an earlier file keeps its links, its owner and who may read it, and a pipe stays a pipe.
    """
    with inside(name_of(path)):
        try:
            _write(os.fspath(path), content)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}. Check the path") from None


def _write(path: str, content: bytes) -> None:
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        _create(path, content)
        return
    descriptor = _descriptor_behind(path)
    if descriptor is not None or not stat.S_ISREG(mode):
        if sys.stdout:
            sys.stdout.flush()  # it may be the same stream
        target = path if descriptor is None else descriptor
        with open(target, "wb", closefd=descriptor is None) as stream:
            stream.write(content)
    elif not mode & 0o222 or not os.access(path, os.W_OK):  # `access` lets root write any file
        raise InputError("cannot be written: it is read-only. Change that, or choose another name")
    elif sys.platform == "win32" or not _replace(path, content):
        # Windows cannot say whether a new file would be open to more people.
        _overwrite(path, content)


def _descriptor_behind(path: str) -> int | None:
    """The stream that a path such as /dev/stdout stands for. It may be a log that is added to."""
    while True:
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            return None
        path = os.path.join(folder, os.readlink(path))


@contextmanager
def _draft_for(path: str) -> Iterator[tuple[str, str]]:
    """An unused name, and the file beside it that the path leads to. No draft is left behind."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".gridescape-{os.urandom(6).hex()}")
    try:
        yield draft, target
    finally:
        with suppress(OSError):
            os.remove(draft)


def _create(path: str, content: bytes) -> None:
    with _draft_for(path) as (draft, target):
        with open(draft, "xb") as file:
            file.write(content)
        os.replace(draft, target)


def _replace(path: str, content: bytes) -> bool:
    """In one step, which a crash cannot cut short. False if no new file can stand in for it."""
    with _draft_for(path) as (draft, target):
        try:
            os.close(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
            if _standing(draft) != _standing(path):
                return False
        except OSError:
            return False
        with open(draft, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, target)
    return True


def _standing(path: str) -> tuple[object, ...]:
    """What a file would lose if another took its name. Access lists are among the attributes."""
    status, attributes = os.stat(path), {}
    if sys.platform == "linux":
        attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return status.st_dev, status.st_nlink, status.st_uid, status.st_gid, attributes


def _overwrite(path: str, content: bytes) -> None:
    """In place. If that fails, the bytes that were there are put back."""
    with open(path, "r+b", buffering=0) as file:

        def put(data: bytes) -> None:
            file.seek(0)
            while (done := file.tell()) < len(data):
                file.write(data[done:])

        size, covered = os.fstat(file.fileno()).st_size, file.read(len(content))
        try:
            put(content)
            os.fsync(file.fileno())
        except BaseException:
            reached = file.tell()
            file.truncate(size)
            put(covered[:reached])
            raise
        file.truncate(len(content))


def make_folder(path: Path) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise InputError(f"{name_of(path)}: cannot be made a folder: {error.strerror}") from None
