"""The values that are pickled, each made by a function so that it can be made again today.

A name keeps its meaning for good, as the records of earlier releases refer to it.
"""

import json
import math
import tempfile
from functools import partial
from pathlib import Path

import gridescape as ge

from . import archive, observe


def raised(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except ge.GridEscapeError as error:
        return error
    raise AssertionError("no error was raised")


def loaded(files, rules):
    with tempfile.TemporaryDirectory() as folder:
        observe.write_files(Path(folder), files)
        return ge.load(Path(folder, next(iter(files))), rules)


def stored(name):
    """The level in a recorded file."""
    (case,) = (case for case in archive.as_recorded("files") if case["name"] == name)
    with tempfile.TemporaryDirectory() as folder:
        return observe.loaded(Path(folder), case["files"], archive.settled(case, case["rules"]))


def parsed(rows, **settings):
    return ge.parse(rows.replace("/", "\n"), observe.rules_of(settings))


def full_rules():
    return ge.Rules(
        goal="keys-then-exit",
        keys="spent",
        holding=["gold", "gold"],
        time_limit=30,
        legend={"=": "door gold", "^": "hazard lava", "}": "one-way right"},
        hazards={"lava": ge.Hazard(speed="1/3", delay=2), "water": ge.Hazard(speed=0.5)},
        start=(0, 1),
        tiles={1: "wall", 2: "start", 3: "exit", 4: "key a", 5: "door a", "*": "floor"},
        layers={"Notes": "ignore"},
    )


def every_setting():
    return ge.Rules(
        goal="keys-then-exit",
        collect=["coin"],
        keys="spent",
        holding=["gold"],
        doors={"gold": {"keys": "kept", "needs": 2}, "coin": {"needs": "all"}},
        wide_doors=True,
        moves=["straight", "diagonal", "knight"],
        corners="cut",
        ticks={"straight": 2, "diagonal": 3, "knight": 7, "turn": 1},
        breaks=1,
        jumps=2,
        time_limit=90,
        hazards={"lava": ge.Hazard(speed=1 / 3, diagonal=True), "fire": ge.Hazard(exit="tie")},
        start=(0, 1),
        exits=[(0, 3)],
        default_symbols=False,
        legend={"~": "hazard lava", ".": "floor", "a": "key coin", "@": "start", "A": "door gold"}
        | {">": "exit", 12: "floor 5"},
        tiles={"walls:3": "wall", "door": "door {colour}", "bridge": "clear", "solid=true": "wall"},
        layers={"Collision": "wall"},
        allow=[
            *("forgotten-symbol", "one-of-many", "blank-columns", "title-row", "unused-entry"),
            *("catch-all", "covered-role", "empty-cells", "large-tile", "turned-tile"),
            "shifting-id",
        ],
        levels={"boss-*": {"time_limit": 4, "hazards": {"lava": ge.Hazard(delay=2)}}},
    )


def tiled_level():
    sizes = {"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16}
    layer = {"type": "tilelayer", "name": "Ground", "data": [4, 2, 5, 3, 1, 1, 1, 1]} | sizes
    tiled = {"orientation": "orthogonal", "tilesets": [{"firstgid": 1}], "layers": [layer]} | sizes
    return loaded({"level.tmj": json.dumps(tiled)}, full_rules())


def array_level(start=(0, 0), **more):
    deadlines = [[9, 8.5, 4], [0, -3, math.inf]]
    return ge.Level.from_array([[1, 1, 1], [0, 0, 1]], start, [(1, 2)], deadlines, **more)


def cells_level():
    rules = ge.Rules(legend={0: "floor", 1: "start", 2: "key gold", 3: "door gold"})
    return ge.Level.from_cells([[2, 0, 1, 3, "floor 0", "exit"]], rules)


def tangle():
    return parsed("a.b.c.d.e.f/.....@...../g.h.i.j.k.l/#####A#####/>LKJIBCDEFG")


def unfinished_audit():
    """The least memory that proves the verdict does not find the shortest route."""
    for power in range(10, 40):
        try:
            report = ge.audit(tangle(), budget=2**power)
        except ge.LimitError:
            continue
        assert not report.complete
        return report
    raise AssertionError("no budget was enough")


PORTALS = {"(": "portal blue", "[": "portal red", "]": "landing red"}

# None has two best routes, two best tries or two shortest ways into a soft-lock.
LEVELS = {
    "found": lambda: ge.parse("^.a.@A=}>\n#########", full_rules()),
    "outrun": partial(parsed, "~.a..@A>"),
    "locked": partial(parsed, "@.A.a>"),
    "walled-off": partial(parsed, "@.#>/..#b"),
    "soft-lock": partial(parsed, ">Aa@A.#b", keys="spent"),
    "pursued": partial(parsed, "&#*A...@.>"),
    "edge": partial(parsed, "#####/#~@../#####", goal="edge"),
    "array": array_level,
    "tiled": tiled_level,
    "portals": partial(parsed, "@(#(,[#]#>", legend=PORTALS | {",": "floor 5"}, breaks=1),
    "knight": partial(
        parsed,
        "@###/##.#/###./###>",
        moves=["straight", "diagonal", "knight"],
        corners="cut",
        jumps=1,
        ticks={"diagonal": 3, "knight": 4, "turn": 2},
    ),
    "tie": partial(parsed, "@.>.~", hazards={"water": {"exit": "tie"}}),
    "pit": partial(parsed, "@~>/.#./...", hazards={"water": {"speed": 0}}, time_limit=3),
    "too-few": partial(parsed, "a@A>/##A#", doors={"a": {"needs": 2}}, wide_doors=True),
    "used-up": partial(parsed, "a@AA>", keys="spent"),
    "dear-door": partial(parsed, ">A.aa@A.", doors={"a": {"keys": "spent", "needs": 2}}),
    "wasted-break": partial(parsed, ">#.@#", breaks=1),
    "wide-objects": partial(stored, "wide-key-and-door"),
}
# These differ from those above only in how they were made, so they are not explained or drawn.
OTHER_LEVELS = {
    "costs": partial(array_level, costs=[[1, 0, 3], [9, 9, 255]]),
    "no-start": partial(array_level, None),
    "cells": cells_level,
    "replaced": lambda: cells_level().replace({(0, 4): "hazard fire"}, start=(0, 0)),
    "every-setting": lambda: ge.parse("~.a.@A>", every_setting()),
    **{name: partial(stored, name) for name in ("tiled-entries", "export", "moving-ai", "pattern")},
}
DRAWN = ("found", "outrun", "locked", "walled-off", "array", "portals", "too-few")


def of(function, level, *arguments, **keywords):
    return lambda: function(LEVELS[level](), *arguments, **keywords)


REPEATABLE = {
    "rules-default": ge.Rules,
    "rules-full": full_rules,
    "rules-every-setting": every_setting,
    "hazard-default": ge.Hazard,
    "hazard-speed": partial(ge.Hazard, speed=2),
    "hazard-full": partial(ge.Hazard, speed=0.1, delay=3, crosses=["walls", "doors"], exit="tie"),
    "hazard-diagonal": partial(ge.Hazard, diagonal=True),
    "route": of(ge.solve, "found"),
    "route-empty": partial(ge.Route, (2, 3), ""),
    "route-by-hand": partial(ge.Route, (5, 5), "R3A"),
    "route-portals": of(ge.solve, "portals"),
    "route-knight": of(ge.solve, "knight"),
    "route-replayed": of(ge.replay, "portals", "RRLLRRRRR"),
    **{f"level-{name}": make for name, make in (LEVELS | OTHER_LEVELS).items()},
    **{f"explanation-{name}": of(ge.explain, name) for name in LEVELS},
    **{f"audit-{name}": of(ge.audit, name) for name in LEVELS},
    **{f"picture-{name}": of(ge.draw, name) for name in DRAWN},
    "picture-illegal": of(ge.draw, "found", "RR"),
    "picture-departures": of(ge.draw, "found", departures=True),
    "error-base": partial(ge.GridEscapeError, "the message"),
    "error-input": partial(ge.InputError, "the message"),
    "error-limit": partial(ge.LimitError, "the message"),
    "error-route": partial(ge.RouteError, "the message", 3),
    "raised-setting": partial(raised, ge.Rules, goal="nowhere"),
    "raised-map": partial(raised, ge.parse, "..>"),
    "raised-replay": of(partial(raised, ge.replay), "found", "LLRRU"),
    "raised-limit": lambda: raised(ge.solve, tangle(), budget=1),
}

WARNED = (
    *("forgotten-symbol", "one-of-many", "blank-columns", "title-row", "unused-entry"),
    *("catch-all-name", "covered-role", "empty-cells", "large-tile", "turned-tile"),
)
# A later release may read these otherwise, or search better, so only their records describe them.
UNREPEATABLE = {
    **{f"level-{name}": partial(stored, name) for name in WARNED},
    "audit-one-of-many": lambda: ge.audit(stored("one-of-many")),
    "audit-unfinished": unfinished_audit,
}


def picture_endings(name):
    return [".png"] if name == "picture-departures" else [".png", ".gif", ".html"]
