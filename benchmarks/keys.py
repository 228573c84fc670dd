"""Levels with kept keys."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import geometric_mean
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy as np

import gridescape as ge

from . import plain
from .measuring import (
    Row,
    against,
    at_least,
    check,
    ms,
    outside,
    program,
    side_by_side,
    timed,
    times,
)
from .terrain import as_text


def load_and_solve(path: Path) -> int:
    return ge.solve(ge.load(path, ge.load_rules(path.with_suffix(".toml")))).steps


def many_keys() -> Iterator[Row]:
    """26 keys: `load_rules`, `load` and `solve`"""
    folder, compiler = outside("levels"), program("g++")

    with TemporaryDirectory() as scratch:
        baseline, source = Path(scratch, "every_state"), Path(__file__).with_name("every_state.cpp")
        subprocess.run([compiler, "-O2", "-std=c++17", source, "-o", baseline], check=True)
        for family, target in (("vault", 25), ("burning", 10)):
            ratios = []
            for path in sorted(folder.glob(f"{family}-*.txt")):
                rules = ge.load_rules(path.with_suffix(".toml"))
                fire = rules.hazards["fire"]
                command = [baseline, path, rules.goal, str(fire.delay), str(1 / fire.speed)]
                own = theirs = float("inf")
                for _ in range(7):
                    steps, seconds = subprocess.check_output(command).split()
                    taken, answer = timed(partial(load_and_solve, path))
                    check(answer, int(steps))
                    own, theirs = min(own, taken), min(theirs, float(seconds))
                ratios.append(theirs / own)
                yield {
                    "Level": path.stem,
                    "gridescape": ms(own),
                    "C++, every state": ms(theirs),
                    "Ratio": times(theirs / own),
                }
            mean = geometric_mean(ratios)
            yield {
                "Level": f"{family}, mean",
                "Ratio": times(mean),
                "Target": at_least(mean, target),
            }


def loose_room(side: int, gate: str) -> tuple[str, int | None]:
    """The text of a room whose exit lies behind a wall or door Q, and its route's length."""
    spots = [divmod(cell, side) for cell in Random(0).sample(range(side * (side - 2)), 27)]
    things = dict(zip(spots, "@" + ascii_lowercase, strict=True))
    walkable = np.ones((side, side), bool)
    walkable[-2] = False
    start, key = spots[0], spots[17]
    steps = abs(start[0] - key[0]) + abs(start[1] - key[1]) + side - 1 - key[0] + key[1]
    text = as_text(walkable, things | {(side - 2, 0): gate, (side - 1, 0): ">"})
    return text, steps if gate == "Q" else None


def loose_keys() -> Iterator[Row]:
    """26 keys lying loose in an open room: `parse` and `solve`"""
    for side in (50, 1000):
        row = {"Room": f"{side} x {side}"}
        for name, gate in (("One door", "Q"), ("Exit walled off", "#")):
            text, steps = loose_room(side, gate)
            check(_steps(text), steps)
            row[name] = ms(*side_by_side(partial(_steps, text)))
        yield row


def small_texts() -> Iterator[tuple[str, list[str]]]:
    rng = Random(0)
    for name, make in (("scattered walls", _scattered), ("four locked rooms", _rooms)):
        yield name, [make(rng) for _ in range(500)]


def small_levels() -> Iterator[Row]:
    """500 levels of 20 x 20 with three keys: `parse` and `solve`"""
    for name, texts in small_texts():
        runs = [
            lambda solver=solver, texts=texts: list(map(solver, texts))
            for solver in (_steps, plain.with_keys)
        ]
        check(*(run() for run in runs))
        own, theirs = side_by_side(*runs)
        yield {"Levels": name} | against("Python with a dict and a deque", own, theirs, 10)


def _steps(text: str) -> int | None:
    route = ge.solve(ge.parse(text))
    return route and route.steps


def _scattered(rng: Random) -> str:
    walkable = np.reshape([rng.random() > 0.25 for _ in range(400)], (20, 20))
    spots = [divmod(cell, 20) for cell in rng.sample(range(1, 399), 6)]
    return as_text(walkable, dict(zip([(0, 0), (19, 19), *spots], "@>abcABC", strict=True)))


def _rooms(rng: Random) -> str:
    """Each key lies somewhere before its door."""
    walkable = np.reshape([rng.random() > 0.1 for _ in range(400)], (20, 20))
    things = {(0, 0): "@", (19, 19): ">"}
    for letter, row in zip("abc", (5, 10, 15), strict=True):
        walkable[row] = False
        things[row, rng.randrange(20)] = letter.upper()
        things[rng.randrange(row - 4, row), rng.randrange(20)] = letter
    return as_text(walkable, things)
