"""This checkout against an earlier release."""

import os
import subprocess
import sys
from collections.abc import Iterator

from .measuring import Absent, Row, at_most, ms


def against_release() -> Iterator[Row]:
    """Against the first release"""
    if "GRIDESCAPE_RELEASE" not in os.environ:
        raise Absent("GRIDESCAPE_RELEASE does not name a Python that has an earlier release")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = ["-m", "benchmarks.workloads"]
    apart = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with (
        subprocess.Popen([sys.executable, *command], **pipes) as ours,
        subprocess.Popen(
            [os.environ["GRIDESCAPE_RELEASE"], *command], env=apart, **pipes
        ) as theirs,
    ):
        names, _ = (worker.stdout.readline().strip().split("\t") for worker in (ours, theirs))
        for name in names:
            rounds = [[_seconds(worker, name) for worker in (ours, theirs)] for _ in range(15)]
            now, before = map(min, zip(*rounds, strict=True))
            yield {
                "Work": name,
                "Now": ms(now),
                "Release": ms(before),
                "Ratio": f"{now / before:.2f}",
                "Target": at_most(now / before, 1.1, ""),
            }


def _seconds(worker: subprocess.Popen, name: str) -> float:
    print(name, file=worker.stdin)
    return float(worker.stdout.readline())
