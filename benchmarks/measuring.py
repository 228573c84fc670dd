"""Timing, outside data and tables."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

Row = dict[str, str]


class Absent(Exception):
    """Something that a section needs is not on this machine."""


def outside(name: str) -> Path:
    path = Path(os.environ.get("GRIDESCAPE_DATA", os.devnull), name)
    if not path.exists():
        raise Absent(f"GRIDESCAPE_DATA does not name a folder that holds {name}")
    return path


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise Absent(f"{name} is not on the PATH")


@contextmanager
def compiled(name: str) -> Iterator[Path]:
    """A C++ baseline, in a temporary folder."""
    with TemporaryDirectory() as scratch:
        baseline, source = Path(scratch, name), Path(__file__).with_name(f"{name}.cpp")
        subprocess.run([program("g++"), "-O2", "-std=c++17", source, "-o", baseline], check=True)
        yield baseline


def timed(work: Callable[[], object]) -> tuple[float, object]:
    began = perf_counter()
    result = work()
    return perf_counter() - began, result


def side_by_side(*rivals: Callable[[], object], rounds: int = 7) -> list[float]:
    """The best time of each, taking turns so that all meet the same noise."""
    times = [[timed(rival)[0] for rival in rivals] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def check(found: object, expected: object) -> None:
    if found != expected:
        raise SystemExit(f"wrong answer: {found!r}, where {expected!r} is right")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"


def at_least(value: float, target: float) -> str:
    return f"at least {target:g}x: {'met' if value >= target else 'MISSED'}"


def at_most(value: float, target: float, unit: str = "x") -> str:
    return f"at most {target:.3g}{unit}: {'met' if value <= target else 'MISSED'}"


def against(baseline: str, own: float, theirs: float, target: float) -> Row:
    return {
        "gridescape": ms(own),
        baseline: ms(theirs),
        "Ratio": times(theirs / own),
        "Target": at_least(theirs / own, target),
    }


def print_table(rows: Sequence[Row]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    widths = [max(len(line[at]) for line in lines) for at in range(len(columns))]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|", flush=True)
