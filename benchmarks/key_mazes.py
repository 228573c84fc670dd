"""Seeded levels with many keys: three families of mazes, and shapes that are hard to search."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

import numpy as np

import gridescape as ge
from gridescape.stress.terrain import maze, tree

from .terrain import as_text

MazeFiles = tuple[str, str]  # the map and its rules, as text
_LOOPS = 0.012  # the share of cells that are cleared at random


def four_trees(rng: Random) -> MazeFiles:
    """Four mazes with no loop, joined round the start, as in Advent of Code 2019, day 18."""
    walls = np.ones((81, 81), np.uint8)
    for top in (0, 40):
        for left in (0, 40):
            walls[top : top + 41, left : left + 41] = np.reshape(maze(rng, 41, 41, 1, 0), (41, 41))
    walls[39:42, 39:42] = 0
    things = _keys_and_doors(rng, bytearray(walls), 81, 40 * 81 + 40)
    return _text(bytearray(walls), 81, things), 'goal = "keys"\n'


def vault(rng: Random) -> MazeFiles:
    walls = maze(rng, 81, 81, 1, _LOOPS)
    return _text(walls, 81, _keys_and_doors(rng, walls, 81, 41 * 81 + 41)), 'goal = "keys"\n'


def burning(rng: Random) -> MazeFiles:
    """The exit lies behind the most doors, and a slow fire leaves little time to spare."""
    side, start = 121, 61 * 121 + 61
    walls = maze(rng, side, side, 1, _LOOPS)
    things = _keys_and_doors(rng, walls, side, start)
    way_out, fire = _last_opened(walls, side, start, things)[-1], start
    while fire in things or fire == way_out or walls[fire]:
        fire = rng.randrange(side * side)
    text = _text(walls, side, things | {way_out: ">", fire: "*"})
    level = ge.parse(text, ge.Rules(hazards={"fire": ge.Hazard(speed=0.05)}))
    delay = max(0, -ge.margin(level)) + rng.randrange(1, 50)
    return text, f"[hazards.fire]\nspeed = 0.05\ndelay = {delay}\n"


def _keys_and_doors(rng: Random, walls: bytearray, side: int, start: int) -> dict[int, str]:
    """Each key lies where the keys before it let the player go, often behind the last door."""
    names = rng.sample(ascii_lowercase, 26)
    before, behind = tree(walls, side, start), Counter[int]()
    for cell in reversed(before):
        behind[before[cell]] += behind[cell] + 1
    doors = rng.sample([cell for cell in list(before)[200:] if behind[cell] >= 20], 26)
    things = {start: "@"} | dict.fromkeys(doors, "")
    seen: dict[int, int] = {}
    for name in names:
        reach = tree(walls, side, start, set(doors))
        free = [cell for cell in reach if cell not in things]
        fresh = [cell for cell in free if cell not in seen]
        things[rng.choice(fresh if fresh and rng.random() < 0.7 else free)] = name
        beside = [door for door in doors if any(door + to in reach for to in (-side, side, -1, 1))]
        door, seen = rng.choice(beside), reach
        doors.remove(door)
        things[door] = name.upper()
    return things


def _last_opened(walls: bytearray, side: int, start: int, things: dict[int, str]) -> list[int]:
    """The free cells that open last if each round opens all the doors whose keys are in reach."""
    shut = {cell for cell, symbol in things.items() if symbol.isupper()}
    seen: dict[int, int] = {}
    last: list[int] = []
    while (reach := tree(walls, side, start, shut)).keys() != seen.keys():
        last = [cell for cell in reach if cell not in seen and cell not in things] or last
        had = {things.get(cell) for cell in reach}
        shut, seen = {door for door in shut if things[door].lower() not in had}, reach
    return last


def _text(walls: bytearray, side: int, things: dict[int, str]) -> str:
    walkable = np.reshape(walls, (side, side)) == 0
    return as_text(walkable, {divmod(cell, side): symbol for cell, symbol in things.items()})


def _room(rng: Random, side: int, symbols: str) -> str:
    spots = [divmod(cell, side) for cell in rng.sample(range(side * side), len(symbols))]
    return as_text(np.ones((side, side), bool), dict(zip(spots, symbols, strict=True)))


def _passage(side: int, symbols: str) -> str:
    return "".join(symbol.ljust(side, "#") + "\n" for symbol in symbols)


def hard_shapes(rng: Random) -> Iterator[tuple[str, ge.Level]]:
    twelve = ascii_lowercase[:12]
    text = _room(rng, 40, "@" + "a" * 20) + _passage(40, "A" * 20 + ">")
    yield "20 spent keys, all needed", ge.parse(text, ge.Rules(keys="spent"))

    def hall(keys: str, prizes: str) -> str:
        closets = ("".join(f"#{symbol}#" for symbol in row) for row in (keys.upper(), prizes))
        return _room(rng, 36, "@>" + keys) + "\n".join(closets)

    rules = ge.Rules(keys="spent", collect=["z"])
    yield "12 spent keys, 12 closets with a gem each", ge.parse(hall("a" * 12, "z" * 12), rules)
    yield "12 named keys, 12 closets with a gem each", ge.parse(hall(twelve, "z" * 12), rules)

    rules = ge.Rules(goal="keys-then-exit")
    for side, cells in ((100, 3000), (300, 3000), (300, 6000)):
        text = _room(rng, side, "@>" + twelve * (cells // 12))
        yield f"{cells:,} key cells of 12 names, {side} x {side}", ge.parse(text, rules)

    text = _room(rng, 1500, "@*abcde") + _passage(1500, "ABCDE>")
    for speed in ("1/20", "1/5"):
        rules = ge.Rules(hazards={"fire": ge.Hazard(speed=speed, delay=1000)})
        yield f"5 keys, 1500 x 1500, fire at {speed}", ge.parse(text, rules)
