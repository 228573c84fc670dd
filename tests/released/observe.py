"""Builds the recorded cases and describes their results, through the public API only.

`record.py` runs this on the release, and the tests run it on today's code.
"""

import json
import math
from pathlib import Path

import numpy as np

import gridescape as ge

HERE = Path(__file__).parent

# None has two best routes, so that the moves and events in the command's JSON are fixed.
COMMAND_FILES = {
    "won.txt": "~......a@A>",
    "calm.txt": "a@A>",
    "outrun.txt": "~.a..@A>",
    "locked.txt": "@.A.a>",
    "walled.txt": "@.#>",
    "soft.txt": ">Aa@A.#b",
    "keys.txt": "a.b.c.d.e.f\n.....@.....\ng.h.i.j.k.l\n#####A#####\n>LKJIBCDEFG",
    "bad.txt": "@.?>",
    "spent.toml": 'keys = "spent"',
    "bad.toml": 'goal = "nowhere"',
    "cases.in": "2\n5 3\n#####\n#*@..\n#####\n3 3\n###\n#@#\n###\n",
    "levels/a.txt": "@>",
    "levels/b.csv": "@,.,>",
    "levels/notes.md": "Not a map",
    "levels/more/c.map": "@..>",
}


def recorded(name):
    lines = (HERE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def name_of(case):
    return case["name"]


def plain(value):
    """The value as JSON would give it back, with words for infinities."""
    if isinstance(value, np.ndarray):
        return plain(value.tolist())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, float) and math.isinf(value):
        return str(value)
    return value


def narrowed(today, released):
    """Today's JSON without the fields that the release lacked, at any depth."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: narrowed(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return [narrowed(*pair) for pair in zip(today, released, strict=True)]
    return today


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def new_files(folder):
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(name for name in names if name not in COMMAND_FILES)


def picture_endings(name):
    return [".png"] if name == "picture-departures" else [".png", ".gif", ".html"]


def rules_of(settings):
    hazards = {name: ge.Hazard(**given) for name, given in settings.get("hazards", {}).items()}
    return ge.Rules(**settings | {"hazards": hazards})


def walkable_of(case):
    return [[symbol != "#" for symbol in row] for row in case["map"]]


def level_of(case):
    rules = rules_of(case["rules"])
    if "array" not in case:
        return ge.parse("\n".join(case["map"]), rules)
    array = case["array"]
    ticks = array["deadlines"] and [[float(tick) for tick in row] for row in array["deadlines"]]
    return ge.Level.from_array(
        walkable_of(case), array["start"], array["exits"], ticks, rules=rules
    )


def table(array):
    """An array's type, then its rows as text. A dash is NEVER."""
    rows = (" ".join("-" if n == ge.NEVER else f"{n:.12g}" for n in row) for row in array + 0)
    return [str(array.dtype), *rows]


def results(level):
    """The answers that are the same whichever of several shortest routes is given."""
    route, found, report = ge.solve(level), ge.explain(level), ge.audit(level)
    return plain(
        {
            "shape": level.shape,
            "start": level.start,
            "steps": None if route is None else route.steps,
            "margin": ge.margin(level),
            "reason": found.reason,
            "region": found.region,
            "doors": sorted(found.doors),
            "deadlines": table(ge.deadlines(level)),
            "latest_departure": table(ge.latest_departure(level)),
            "passed": report.passed,
            "softlock_steps": None if report.softlock is None else len(report.softlock),
            "unreachable": report.unreachable,
        }
    )


def replayed(level, moves):
    try:
        route = ge.replay(level, moves)
    except ge.RouteError as error:
        return {"legal_moves": error.legal_moves}
    return {"moves": route.moves, "end": plain(route.cells[-1])}


def settings(rules):
    hazards = {
        name: {
            "speed": str(h.speed),
            "delay": h.delay,
            "crosses": sorted(h.crosses),
            "exit": h.exit,
        }
        for name, h in rules.hazards.items()
    }
    simple = ("goal", "keys", "holding", "time_limit", "start")
    return plain(
        {name: getattr(rules, name) for name in simple}
        | {name: dict(getattr(rules, name)) for name in ("legend", "tiles", "layers")}
        | {"hazards": hazards}
    )


def raised(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except ge.GridEscapeError as error:
        return error
    raise AssertionError("no error was raised")


def values(folder):
    """The values that were pickled, built afresh. No level here has two best routes."""
    rules = ge.Rules(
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
    sizes = {"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16}
    layer = {"type": "tilelayer", "name": "Ground", "data": [4, 2, 5, 3, 1, 1, 1, 1]} | sizes
    tiled = {"orientation": "orthogonal", "tilesets": [{"firstgid": 1}], "layers": [layer]} | sizes
    write_files(folder, {"level.tmj": json.dumps(tiled)})
    found = ge.parse("^.a.@A=}>\n#########", rules)
    levels = {
        "found": found,
        "outrun": ge.parse("~.a..@A>"),
        "locked": ge.parse("@.A.a>"),
        "walled-off": ge.parse("@.#>\n..#b"),
        "soft-lock": ge.parse(">Aa@A.#b", ge.Rules(keys="spent")),
        "pursued": ge.parse("&#*A...@.>"),
        "edge": ge.parse("#####\n#~@..\n#####", ge.Rules(goal="edge")),
        "array": ge.Level.from_array(
            [[1, 1, 1], [0, 0, 1]], (0, 0), [(1, 2)], [[9, 8.5, 4], [0, -3, math.inf]]
        ),
        "tiled": ge.load(folder / "level.tmj", rules),
    }
    made = {
        "rules-default": ge.Rules(),
        "rules-full": rules,
        "hazard-default": ge.Hazard(),
        "hazard-speed": ge.Hazard(speed=2),
        "hazard-full": ge.Hazard(speed=0.1, delay=3, crosses=["walls", "doors"], exit="tie"),
        "route": ge.solve(found),
        "route-empty": ge.Route((2, 3), ""),
    }
    for name, level in levels.items():
        made[f"level-{name}"] = level
        made[f"explanation-{name}"] = ge.explain(level)
        made[f"audit-{name}"] = ge.audit(level)
    for name in ("found", "outrun", "locked", "walled-off", "array"):
        made[f"picture-{name}"] = ge.draw(levels[name])
    return made | {
        "picture-illegal": ge.draw(found, "RR"),
        "picture-departures": ge.draw(found, departures=True),
        "error-base": ge.GridEscapeError("the message"),
        "error-input": ge.InputError("the message"),
        "error-limit": ge.LimitError("the message"),
        "error-route": ge.RouteError("the message", 3),
        "raised-setting": raised(ge.Rules, goal="nowhere"),
        "raised-map": raised(ge.parse, "..>"),
        "raised-replay": raised(ge.replay, found, "LLRRU"),
    }
