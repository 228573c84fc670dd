"""This checkout against an earlier one, whose kernels are built in place."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from .measuring import Absent, Row, at_most, ms


def against_release() -> Iterator[Row]:
    """Against an earlier checkout, in CPU time"""
    earlier = Path(os.environ.get("GRIDESCAPE_RELEASE", os.devnull), "src")
    if not (earlier / "gridescape").is_dir():
        raise Absent("GRIDESCAPE_RELEASE does not name an earlier checkout")
    round_count = int(os.environ.get("GRIDESCAPE_ROUNDS", "15"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = [sys.executable, "-m", "benchmarks.workloads"]
    with (
        subprocess.Popen(command, **pipes) as ours,
        subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(earlier)}, **pipes) as theirs,
    ):
        names, _ = (worker.stdout.readline().strip().split("\t") for worker in (ours, theirs))
        for name in names:
            rounds = [
                [_seconds(worker, name) for worker in (ours, theirs)] for _ in range(round_count)
            ]
            now, before = map(min, zip(*rounds, strict=True))
            yield {
                "Work": name,
                "Now": ms(now),
                "Earlier": ms(before),
                "Ratio": f"{now / before:.2f}",
                "Target": at_most(now / before, 1.1, ""),
            }


def _seconds(worker: subprocess.Popen, name: str) -> float:
    print(name, file=worker.stdin)
    return float(worker.stdout.readline())
