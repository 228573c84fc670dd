"""The errors, and the wording that their messages share."""

import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class GridEscapeError(Exception):
    """The base of every error that gridescape raises."""


class InputError(GridEscapeError, ValueError):
    """A map, rules, array or argument cannot be used."""


class LimitError(GridEscapeError):
    """A search gave up. This says nothing about whether a route exists."""


class RouteError(GridEscapeError):
    """Moves do not make a legal route. The first `legal_moves` of them broke no rule."""

    def __init__(self, message: str, legal_moves: int = 0) -> None:
        super().__init__(message)
        self.legal_moves = legal_moves


def fault(message: str, line: int, column: int | None = None) -> InputError:
    place = f"line {line}" if column is None else f"line {line}, column {column}"
    return InputError(f"{place}: {message}")


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Put the name of a file, case or level in front of the message of any of these errors."""
    try:
        yield
    except GridEscapeError as error:
        error.args = (f"{place}: {error}",)
        raise


def printable(text: object) -> str:
    """Users' text with control characters spelled out, so that a terminal cannot obey them."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def quoted(value: object) -> str:
    """A value for a message, cut short if it is long."""
    try:
        return printable(value if type(value).__name__ == "Decimal" else reprlib.repr(value))
    except ValueError:
        return "a number that large"


def unknown(kind: str, name: object, choices: Iterable[str], meant: str = "") -> str:
    """Name a wrong choice, the nearest valid one, and the rest."""
    from difflib import get_close_matches

    valid = list(choices)
    nearest = (
        meant
        or get_close_matches(
            (name[:200] if isinstance(name, str) else quoted(name)).lower(), valid, n=1, cutoff=0
        )[0]
    )
    listed = printable(", ".join(valid))
    return f"unknown {kind} {quoted(name)}. Did you mean {quoted(nearest)}? Choose from: {listed}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
