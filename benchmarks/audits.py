"""Audits with spent keys."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import gridescape as ge

from . import plain
from .measuring import Row, against, check, ms, side_by_side, timed, times
from .terrain import as_text

SPENT = ge.Rules(keys="spent")
# Seeds, and whether each is fair. On most others the baseline has too many states to finish.
FEW_STATES = (5, True), (7, False)


def dungeon(rng: Random, side: int, rooms: int, doors: int, fair: bool) -> str:
    """A tree of rooms. If it is fair, a key lies before each door; if not, some lie further in."""
    size = side // rooms
    walkable = np.ones((side, side), bool)
    walkable[::size] = walkable[:, ::size] = False
    order, gaps = [(0, 0)], []
    while len(order) < rooms**2:
        row, column = parent = rng.choice(order[-1:] if rng.random() < 0.95 else order)
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        child = row + down, column + right
        if child not in order and min(child) >= 0 and max(child) < rooms:
            order.append(child)
            corner = max(parent, child)
            gaps.append(
                (
                    parent,
                    (
                        corner[0] * size + size // 2 * abs(right),
                        corner[1] * size + size // 2 * abs(down),
                    ),
                )
            )

    def place(symbol: str, room: tuple[int, int]) -> None:
        while (cell := tuple(at * size + rng.randrange(1, size) for at in room)) in things:
            pass
        things[cell] = symbol

    things = {gap: "." for _, gap in gaps}
    for number, (parent, gap) in enumerate(rng.sample(gaps, doors)):
        things[gap] = "A"
        place("a", parent if fair or number % 3 else rng.choice(order))
    place("@", order[0])
    place(">", order[-1])
    return as_text(walkable, things)


def par_and_loss(text: str) -> tuple[int | None, int | None]:
    report = ge.audit(ge.parse(text, SPENT))
    return report.route and report.route.steps, report.softlock and len(report.softlock)


def small_game(folder: Path) -> list[object]:
    """Write 1,000 small levels, and give the arguments that audit them."""
    levels, rules = folder / "levels", folder / "rules.toml"
    levels.mkdir()
    rules.write_text('keys = "spent"')
    for seed in range(1000):
        (levels / f"{seed}.txt").write_text(dungeon(Random(seed), 15, 3, 4, seed % 2 == 0))
    return ["audit", levels, "--rules", rules]


def audits() -> Iterator[Row]:
    """`audit` with spent keys"""
    for seed, fair in FEW_STATES:
        text = dungeon(Random(seed), 100, 4, 12, fair)
        theirs, answer = timed(partial(plain.audit_spent_keys, text))
        (own,) = side_by_side(partial(par_and_loss, text), rounds=3)
        check(par_and_loss(text), answer)
        yield {
            "Work": f"100 x 100, 12 keys, 12 doors, {'a soft-lock' if answer[1] else 'sound'}"
        } | against("Python, every state", own, theirs, 20)
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "gridescape", *small_game(Path(folder))]
        seconds, result = timed(partial(subprocess.run, command, capture_output=True))
    check((result.returncode, result.stdout.splitlines()[-1][:12]), (1, b"1,000 levels"))
    yield {"Work": "1,000 levels of 15 x 15, one command", "gridescape": ms(seconds)}


def cost_of_skips() -> Iterator[Row]:
    """An audit with its list of skippable locks, against one without"""

    def audit_all(levels: list[ge.Level]) -> None:
        for level in levels:
            ge.audit(level)

    def without_list(levels: list[ge.Level]) -> None:
        with patch("gridescape.analysis.examination.locks_of", return_value=[]):
            audit_all(levels)

    for side, rooms, doors in (15, 3, 3), (100, 4, 12):
        texts = [dungeon(Random(seed), side, rooms, doors, fair=True) for seed in range(100, 130)]
        levels = [ge.parse(_with_own_names(text)) for text in texts]
        both = side_by_side(partial(audit_all, levels), partial(without_list, levels))
        own, bare = (seconds / len(levels) for seconds in both)
        yield {
            "Levels": f"{side} x {side}, {doors} names",
            "With": ms(own),
            "Without": ms(bare),
            "Cost": times(own / bare),
        }


def _with_own_names(text: str) -> str:
    names = {"a": iter(ascii_lowercase), "A": iter(ascii_lowercase.upper())}
    return "".join(next(names[symbol]) if symbol in names else symbol for symbol in text)
