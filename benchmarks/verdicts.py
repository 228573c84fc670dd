"""Audits whose verdict is far easier than their shortest moves."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from random import Random

import numpy as np

import gridescape as ge
from gridescape.engine.limits import Limits
from gridescape.engine.questions import ANY_ROUTE, ANY_SOFT_LOCK
from gridescape.engine.rules.world import World

from .measuring import Row, at_most, check, ms, timed
from .terrain import as_text

SMALL_KEYS = ge.Rules(keys="spent")
COINS = ge.Rules(collect=["a"], legend={"6": "one-way right"})
SECONDS = 2


def dungeon(seed: int, side: int = 8, keys: int = 20) -> str:
    """Rooms of 5 x 5 in a maze with some loops, and as many doors as small keys, all at random."""
    rng = Random(seed)
    rooms = [(row, column) for row in range(side) for column in range(side)]
    walls = [(a, b) for a in rooms for b in rooms if np.subtract(b, a).tolist() in ([0, 1], [1, 0])]
    rng.shuffle(walls)
    part, gaps, loops = {room: room for room in rooms}, [], rng.randint(4, 20)
    for one, other in walls:
        if part[one] != part[other] or (loops := loops - 1) >= 0:
            part |= {room: part[one] for room in rooms if part[room] == part[other]}
            along = rng.randint(1, 5)
            gaps.append(tuple(6 * b + along * (a == b) for a, b in zip(one, other, strict=True)))
    walkable = np.ones((6 * side + 1,) * 2, bool)
    walkable[::6] = walkable[:, ::6] = False
    floor = rng.sample(list(map(tuple, np.argwhere(walkable).tolist())), keys + 2)
    things = dict.fromkeys(gaps, ".") | dict.fromkeys(rng.sample(gaps, keys), "A")
    return as_text(walkable, things | dict(zip(floor, "@>" + "a" * keys, strict=True)))


def coin_room(seed: int, has_ledge: bool) -> str:
    walkable = np.ones((30, 33), bool)
    walkable[:-1, 30:] = False
    cells = [divmod(cell, 30) for cell in Random(seed).sample(range(900), 201)]
    things = dict(zip(cells, "@" + "a" * 200, strict=True))
    return as_text(walkable, things | {(29, 30): "6" if has_ledge else ".", (29, 32): ">"})


def verdict_by_door_sets(text: str) -> str:
    """A plain check. With no one-way cell, only the set of doors opened matters."""
    grid = {(r, c): symbol for r, row in enumerate(text.split()) for c, symbol in enumerate(row)}

    def around(cell: tuple[int, int]) -> list[tuple[int, int]]:
        return [(cell[0] + r, cell[1] + c) for r, c in ((0, 1), (1, 0), (0, -1), (-1, 0))]

    areas: dict[tuple[int, int], frozenset[tuple[int, int]]] = {}
    for first in (cell for cell in grid if grid[cell] not in "#A" and cell not in areas):
        found, pending = {first}, [first]
        while pending:
            new = {cell for cell in around(pending.pop()) if grid[cell] not in "#A"} - found
            found |= new
            pending += new
        areas |= dict.fromkeys(found, frozenset(found))
    holds = {area: Counter(map(grid.get, area)) for area in set(areas.values())}
    joins = [{areas[c] for c in around(door) if c in areas} for door in grid if grid[door] == "A"]

    @cache
    def outcomes(reached: frozenset, opened: int) -> frozenset[str]:
        if any(holds[area][">"] for area in reached):
            return frozenset(["win"])
        if sum(holds[area]["a"] for area in reached) == opened:
            return frozenset(["stuck"])
        inner = sum(sides <= reached for sides in joins)
        following = {reached | sides for sides in joins if sides & reached and sides - reached}
        following |= {reached} if inner > opened else set()
        return frozenset().union(*(outcomes(more, opened + 1) for more in following)) or frozenset(
            ["stuck"]
        )

    (start,) = (area for area in holds if holds[area]["@"])
    ends = outcomes(frozenset([start]), 0)
    return "unwinnable" if "win" not in ends else "soft-lock" if "stuck" in ends else "passed"


def _proof(level: ge.Level) -> str:
    world = World(level).avoiding_pits()
    with Limits() as solver:
        if not solver.ask(ANY_ROUTE, world):
            return "unwinnable"
        return "soft-lock" if solver.ask(ANY_SOFT_LOCK, world) else "passed"


def verdicts() -> Iterator[Row]:
    """Verdicts on levels from seeds that were not picked"""
    kinds = {
        "20 small keys in 64 rooms": (map(dungeon, range(1000, 1300)), SMALL_KEYS, None),
        "200 coins": (map(partial(coin_room, has_ledge=False), range(20)), COINS, "passed"),
        "200 coins and a ledge": (
            map(partial(coin_room, has_ledge=True), range(20)),
            COINS,
            "soft-lock",
        ),
    }
    for name, (texts, rules, expected) in kinds.items():
        runs = sorted((*timed(partial(_proof, ge.parse(text, rules))), text) for text in texts)
        for _, verdict, text in runs[:: len(runs) // 20]:
            check(verdict, expected or verdict_by_door_sets(text))
        longest = 0.0
        for _, verdict, text in runs[-3:]:
            level = ge.parse(text, rules)
            seconds, report = timed(partial(ge.audit, level, seconds=SECONDS))
            check(report.passed, verdict == "passed")
            check(report.route and ge.replay(level, report.route.moves), report.route)
            longest = max(longest, seconds)
        counts = Counter(verdict for _, verdict, _ in runs).most_common()
        yield {
            "Levels": name,
            "Verdicts": ", ".join(f"{count} {verdict}" for verdict, count in counts),
            "Median proof": ms(runs[len(runs) // 2][0]),
            "Longest proof": ms(runs[-1][0]),
            "Target": at_most(runs[-1][0], SECONDS, " s"),
            f"`audit` of the hardest, `seconds={SECONDS}`": ms(longest),
        }
