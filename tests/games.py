"""Random games for the property tests, and their translation into levels."""

import random

from hypothesis import strategies as st
from reference import Game

import gridescape as ge

ONE_WAY_LEGEND = {"8": "one-way up", "2": "one-way down", "4": "one-way left", "6": "one-way right"}
SPEEDS = [0, 1, 1, 2, "1/2", "1/3", "3/2", "2/7", "1/10"]
EXTREME_SPEEDS = [10**30, f"1/{10**12}", f"{10**20 - 1}/{10**20}", f"{10**20 + 1}/{3 * 10**20}"]
EXTREME_TICKS = [2**30 - 2, 2**31 - 3, 2**32, 2**63 - 1, 10**25]


def level_of(game):
    rules = ge.Rules(
        goal=game.goal,
        keys=game.keys,
        holding=game.holding,
        time_limit=game.time_limit,
        legend=ONE_WAY_LEGEND,
        hazards={name: ge.Hazard(**settings) for name, settings in game.hazards.items()},
    )
    return ge.parse("\n".join(game.rows), rules)


def random_game(seed, side=8, names="abcd", timed=True, extreme=False):
    rng = random.Random(seed)
    height, width = rng.randint(1, side), rng.randint(3, side)
    walls = rng.choice([0, 0.15, 0.3])
    cells = ["#" if rng.random() < walls else "." for _ in range(height * width)]
    letters = names[: rng.randint(0, len(names))]
    items = [s for letter in letters for s in (letter, letter.upper(), letter.upper())]
    items = [s for s in items + list(letters[:1]) if rng.random() < 0.8]
    items += rng.choices("8246", k=rng.choice([0, 0, 2, 6]))
    items += rng.choices("~*&", k=rng.choice([0, 1, 1, 3]) * timed)
    items += ">" * rng.choice([0, 0, 1, 2])
    for symbol in items:
        cells[rng.randrange(len(cells))] = symbol
    start, way_out = rng.sample(range(len(cells)), 2)
    cells[start], cells[way_out] = "@", ">"
    hazards = {
        name: {
            "speed": rng.choice(SPEEDS + EXTREME_SPEEDS * 2 * extreme),
            "delay": rng.choice([0, 1, 4, 9, 20] + EXTREME_TICKS * extreme),
            "crosses": rng.sample(["walls", "doors"], rng.randint(0, 2)),
            "exit": rng.choice(["deadly", "dry", "tie"]),
        }
        for name in rng.sample(["water", "fire", "ghost"], rng.randint(1, 3))
    }
    limits = [None] * 6 + [rng.randint(0, 25), *EXTREME_TICKS * extreme]
    return Game(
        ["".join(cells[row * width : (row + 1) * width]) for row in range(height)],
        goal=rng.choice(["exit", "exit", "edge", "keys", "keys-then-exit"]),
        keys=rng.choice(["kept", "spent"]),
        holding=rng.choices(names or "a", k=rng.choice([0, 0, 0, 1, 2])),
        time_limit=rng.choice(limits) if timed else None,
        hazards=hazards,
    )


def random_dungeon(seed):
    """Nine small rooms with doors, ledges or gaps between them, so that soft-locks are common."""
    rng = random.Random(seed)
    cells = {(r, c): "#" if 2 in (r % 3, c % 3) else "." for r in range(8) for c in range(8)}
    keys = rng.choice(["spent", "spent", "kept"])
    ways = "##.AAAAB" + "8246" * (keys == "kept" or rng.random() < 0.2)
    for wall in (2, 5):
        for across in (0, 3, 6):
            cells[wall, across + 1], cells[across, wall] = rng.choices(ways, k=2)
    floor = [(r, c) for r, c in cells if 2 not in (r % 3, c % 3)]
    cells |= zip(rng.sample(floor, 4), "aaab", strict=True)
    cells |= {(3, 3): "@", (4, 4): "a", (7, 7): ">"}
    rows = ["".join(cells[r, c] for c in range(8)) for r in range(8)]
    goal = rng.choice(["exit", "exit", "exit", "edge", "keys", "keys-then-exit"])
    return Game(rows, goal, keys, holding=rng.choices("ab", k=rng.choice([0, 0, 1])))


def dungeons():
    return st.integers(0, 2**40).map(random_dungeon)


def games(**options):
    return st.integers(0, 2**40).map(lambda seed: random_game(seed, **options))
