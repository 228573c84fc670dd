"""What each shortcut gains over the general search, and how promptly searches stop."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

import numpy as np

import gridescape as ge
from gridescape.engine import shortcuts
from gridescape.engine.limits import Limits
from gridescape.engine.rules.world import World

from . import audits, hazards, verdicts
from .measuring import Row, at_most, ms, side_by_side, timed, times
from .terrain import as_text, far_apart, generated


def _with_things(side: int, symbols: str, **settings: object) -> ge.Level:
    """A random grid with these things at random in its main region."""
    walkable = generated("random", side)
    start, goal = far_apart(walkable)
    region = np.argwhere(ge.distances(walkable, [start]) != ge.NEVER).tolist()
    things = dict(zip(map(tuple, Random(0).sample(region, len(symbols))), symbols, strict=True))
    return ge.parse(as_text(walkable, things | {start: "@", goal: ">"}), ge.Rules(**settings))


def _levels() -> dict[str, tuple[str, ge.Level]]:
    """For each shortcut, a level of the kind that it is for."""
    plain = "random 1000", _with_things(1000, "")
    walkable = generated("random", 1000)
    start, goal = far_apart(walkable)
    ten_away = np.argwhere(ge.distances(walkable, [start]) == 10)[:1]
    near = "random 1000, 10 moves", ge.Level.from_array(walkable, start, ten_away)
    costs = np.random.default_rng(1).integers(1, 10, walkable.shape)
    rough = "random 1000, costs 1-9", ge.Level.from_array(walkable, start, [goal], costs=costs)
    eight_ways = partial(_with_things, 1000, "", moves=["straight", "diagonal"])
    diagonal = "random 1000, diagonals", eight_ways()
    king = "random 1000, cut corners", eight_ways(corners="cut")
    breaking = "random 300, 10 breaks", _with_things(300, "", breaks=10)
    fire = "random 1000, a fire", ge.parse(hazards.chase("random"))
    three = "random 300, 3 keys", _with_things(300, "abc", goal="keys-then-exit")
    loose = "random 100, 8 loose keys", _with_things(100, "abcdefghABCDEFGH")
    eight = "random 100, 8 keys to fetch", _with_things(100, "abcdefgh", goal="keys-then-exit")
    names = "abcdefgh" * 20
    scattered = "random 100, 8 names on 160 cells", _with_things(100, names, goal="keys-then-exit")
    text = audits.dungeon(Random(7), 100, 4, 12, fair=False)
    dungeon = "100 x 100, 12 spent keys", ge.parse(text, audits.SPENT)
    timed_level = "random 1000, a time limit", _with_things(1000, "", time_limit=5000)
    slow_fire = {"hazards": {"fire": ge.Hazard(speed="1/20")}, "goal": "keys-then-exit"}
    burning = "random 100, 8 keys, a fire", _with_things(100, "abcdefgh*", **slow_fire)
    far_off = {"hazards": {"fire": ge.Hazard(delay=10_000)}, "goal": "keys-then-exit"}
    late_fire = "random 300, 3 keys, a late fire", _with_things(300, "abc*", **far_off)
    by_rooms = [name for name in _names() if name.endswith("by rooms")]
    by_flood = ["winnable by flood", "parked flood", "entered by flood", "nothing to lose"]
    return {
        "search nearby": near,
        "bitboard A*": plain,
        "breadth-first search": plain,
        "route by field": rough,
        "king's wave": king,
        "A* over cells": diagonal,
        "A* with breaks": breaking,
        "lazy locking": loose,
        "A* by detours": scattered,
        "search by key set": three,
        "edges on demand": late_fire,
        "waypoint A*": eight,
        **dict.fromkeys(by_rooms, dungeon),
        **dict.fromkeys(by_flood, loose),
        "backward by key set": fire,
        "backward from waypoints": burning,
        "margin of a time limit": timed_level,
        "margin by key set": fire,
    }


def _names() -> list[str]:
    return [shortcut.name for row in shortcuts.TABLE.values() for shortcut in row]


def against_general() -> Iterator[Row]:
    """Each shortcut against the general search for its question"""
    levels = _levels()
    for question, row in shortcuts.TABLE.items():
        for shortcut in row:
            name, level = levels[shortcut.name]
            world = World(level)

            def answer(table: object, question: object = question, world: World = world) -> None:
                with shortcuts.using(table), Limits() as solver:
                    solver.ask(question, world.departing_at(0))

            # A shortcut may put simpler questions to the others.
            first = {**shortcuts.TABLE, question: [shortcut._replace(pays=lambda _: True), *row]}
            own, general = side_by_side(partial(answer, first), partial(answer, {}), rounds=2)
            yield {
                "Shortcut": shortcut.name,
                "Level": name,
                "Shortcut's time": ms(own),
                "General search": ms(general),
                "Ratio": times(general / own),
            }


def promptness() -> Iterator[Row]:
    """How long after `seconds` a call that cannot finish gives up"""
    letters = "abcdefghijklmnopqrstuvwxyz"
    coins = ge.parse(verdicts.coin_room(0, has_ledge=True), verdicts.COINS)
    huge = ge.Level.from_array(np.ones((7000, 7000), bool), (0, 0), [(0, 6999), (6999, 0)])
    twins = _with_things(100, letters * 3, goal="keys")
    calls = {
        "`solve`, 200 coins": partial(ge.solve, coins),
        "`solve`, 26 names in 78 cells": partial(ge.solve, twins),
        "`solve`, 26 names, turns": partial(
            ge.solve, twins.replace(rules=ge.Rules(goal="keys", ticks={"turn": 1}))
        ),
        "`latest_departure`, 200 coins": partial(ge.latest_departure, coins),
        "`latest_departure`, 7000 x 7000, 9 breaks": partial(
            ge.latest_departure, huge.replace(rules=ge.Rules(breaks=9))
        ),
        "`margin`, 7000 x 7000 with a fire": partial(ge.margin, huge.replace(cells={(9, 9): "*"})),
        "`audit`, 200 coins": partial(ge.audit, coins),
        "`audit`, 20 small keys": partial(
            ge.audit, ge.parse(verdicts.dungeon(222), verdicts.SMALL_KEYS)
        ),
    }
    for name, call in calls.items():

        def overrun(seconds: float, call: partial = call) -> float:
            def attempt() -> None:
                with suppress(ge.LimitError):
                    call(seconds=seconds)

            return timed(attempt)[0] - seconds

        latest = max(map(overrun, (0.01, 0.1, 0.3, 1.5)))
        yield {"Call": name, "Latest": ms(max(latest, 0)), "Target": at_most(latest, 0.1, " s")}
