"""Builds the recorded cases and describes their results, through public names and the command only.

`record.py` runs this on a release, and the tests run it on today's code. A description may gain
fields, as the tests compare only those that a record has.
"""

import ast
import json
import math
import os
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

import numpy as np

import gridescape as ge

ATTRIBUTES = {
    "Level": ("shape", "start", "rules", "warnings", "walkable", "role", "find", "replace"),
    "Rules": (
        *("goal", "collect", "keys", "holding", "doors", "wide_doors", "moves", "corners", "ticks"),
        *("breaks", "jumps", "time_limit", "hazards", "start", "exits", "default_symbols"),
        *("legend", "tiles", "layers", "allow", "levels"),
    ),
    "Hazard": ("speed", "delay", "crosses", "exit", "diagonal"),
    "Route": ("start", "moves", "steps", "ticks", "cells"),
    "Explanation": (
        *("route", "reason", "margin", "events", "closest_call", "cut_off", "doors", "region"),
    ),
    "Audit": (
        *("passed", "complete", "explanation", "route", "margin", "softlock", "culprit"),
        "unreachable",
    ),
    "RouteError": ("legal_moves",),
}
ERRORS = ("GridEscapeError", "InputError", "LimitError", "RouteError")


def plain(value):
    """The value as JSON would give it back, with words for infinities and fractions."""
    if isinstance(value, np.ndarray):
        return plain(value.tolist())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, ge.Hazard):
        return {name: plain(getattr(value, name)) for name in ATTRIBUTES["Hazard"]}
    if isinstance(value, Fraction) or (isinstance(value, float) and math.isinf(value)):
        return str(value)
    return value


def narrowed(today, released):
    """Today's JSON without the fields that the release lacked, at any depth."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: narrowed(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return [narrowed(*pair) for pair in zip(today, released, strict=True)]
    return today


def typed(value):
    """JSON in a form in which 1, 1.0 and true differ."""
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    return json.dumps(value) if isinstance(value, bool | float) else value


def compared(today, released):
    """Two values that are equal if today's JSON has all that the release's had."""
    return typed(narrowed(today, released)), typed(released)


def without(value, name):
    if isinstance(value, list):
        return [without(item, name) for item in value]
    if isinstance(value, dict):
        return {key: without(item, name) for key, item in value.items() if key != name}
    return value


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def new_files(folder, inputs):
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(name for name in names if name not in inputs)


def rules_of(settings):
    def with_hazards(entries):
        hazards = {name: ge.Hazard(**given) for name, given in entries.get("hazards", {}).items()}
        return entries | ({"hazards": hazards} if hazards else {})

    levels = {name: with_hazards(given) for name, given in settings.get("levels", {}).items()}
    return ge.Rules(**with_hazards(settings) | {"levels": levels})


def settings(rules):
    return {name: plain(getattr(rules, name)) for name in ATTRIBUTES["Rules"]}


def unusual_settings(rules):
    usual, given = settings(ge.Rules()), settings(rules)
    hazards = {name: h for name, h in given["hazards"].items() if h != usual["hazards"].get(name)}
    unusual = {name: value for name, value in given.items() if value != usual[name]}
    return unusual | ({"hazards": hazards} if hazards else {})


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


def cells(level):
    height, width = level.shape
    return [", ".join(level.role((r, c)) for c in range(width)) for r in range(height)]


def warning_names(warnings):
    """Each warning gives its name, in the line of rules that would silence it."""
    found = (re.search(r'allow = \[[^]]*"([\w-]+)"\]', str(warning)) for warning in warnings)
    return sorted(match[1] if match else "unnamed" for match in found)


def results(level):
    """A level's answers. Only `steps` and `doors` can depend on which shortest route is given."""
    answers = {
        "shape": level.shape,
        "start": level.start,
        "deadlines": table(ge.deadlines(level)),
        "latest_departure": table(ge.latest_departure(level)),
    }
    if level.start is not None:
        route, found, report = ge.solve(level), ge.explain(level), ge.audit(level)
        answers |= {
            "steps": None if route is None else route.steps,
            "ticks": None if route is None else route.ticks,
            "margin": ge.margin(level),
            "reason": found.reason,
            "region": found.region,
            "doors": sorted(found.doors),
            "passed": report.passed,
            "softlock_steps": None if report.softlock is None else len(report.softlock),
            "unreachable": report.unreachable,
        }
    return plain(answers)


def replayed(level, moves):
    try:
        route = ge.replay(level, moves)
    except ge.RouteError as error:
        return {"legal_moves": error.legal_moves}
    return {"moves": route.moves, "end": plain(route.cells[-1]), "ticks": route.ticks}


def described(value):
    """All that the docs say can be read off a value, but for words that are meant for people."""
    if isinstance(value, ge.Level):
        return results(value) | {
            "cells": cells(value),
            "walls": plain(np.argwhere(~value.walkable)) == plain(value.find("wall")),
            "rules": described(value.rules),
            "warnings": warning_names(value.warnings),
        }
    if isinstance(value, ge.Rules):
        return settings(value)
    if isinstance(value, ge.Picture):
        return {"picture": True}
    if isinstance(value, ge.GridEscapeError):
        kinds = [name for name in ERRORS if isinstance(value, getattr(ge, name))]
        return {"error": kinds, "legal_moves": getattr(value, "legal_moves", None)}
    for kind in ("Route", "Explanation", "Audit"):
        if isinstance(value, getattr(ge, kind)):
            return {name: described(getattr(value, name)) for name in ATTRIBUTES[kind]}
    if isinstance(value, np.ndarray):
        return {"dtype": str(value.dtype), "array": plain(value)}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {name: described(getattr(value, name)) for name in value._fields}
    if isinstance(value, list | tuple):
        return [described(item) for item in value]
    return plain(value)


def answer_to(code):
    """What a program's last line gives or raises."""
    *statements, last = ast.parse(code).body
    names = {"ge": ge, "np": np, "Path": Path}
    exec(compile(ast.Module(statements, []), "<call>", "exec"), names)
    try:
        return described(eval(compile(ast.Expression(last.value), "<call>", "eval"), names))
    except ge.GridEscapeError as error:
        return {"raises": described(error)}


def without_wording(value, key=None):
    """A command's JSON with the type in place of each text for people, and POSIX paths."""
    if key == "warnings":
        return warning_names(value)
    if key == "skipped":
        value = [entry | {"reason": type(entry["reason"]).__name__} for entry in value]
    if key in ("explanation", "message"):
        return type(value).__name__
    if key in ("file", "picture") and value:
        return value.replace(os.sep, "/")
    if isinstance(value, list):
        return [without_wording(item) for item in value]
    if isinstance(value, dict):
        return {key: without_wording(item, key) for key, item in value.items()}
    return value


def outcome(command, line, inputs):
    """What a command line does in the current folder, which holds the inputs."""
    words = line.split()
    status, output, _ = command(*words)
    found = {"status": status, "writes": new_files(Path(), inputs)}
    if "--help" in words:
        return found
    if "--json" in words and output:
        found["json"] = without_wording(json.loads(output))
    elif words[0] == "judge":
        found["output"] = output
    elif words[0] == "problems" and "--toml" not in words:
        found["first_word"] = output.split()[:1]
    return found


def loaded(folder, files, rules):
    """The first of the files is the map."""
    write_files(folder, files | {"rules.toml": rules})
    return ge.load(folder / next(iter(files)), ge.load_rules(folder / "rules.toml"))


def audited(command, folder, files):
    """What the command makes of the first file, together with any other Tiled maps."""
    first, *others = files
    maps = [folder / name for name in (first, *(n for n in others if n.endswith(".tmx")))]
    output = command("audit", *maps, "--rules", folder / "rules.toml", "--json")[1]
    rows = without_wording(json.loads(output))["levels"]
    return [{name: row[name] for name in ("result", "ticks", "warnings")} for row in rows]


def reading(command, folder, files, rules):
    level = loaded(folder, files, rules)
    return {
        "cells": cells(level),
        "warnings": warning_names(level.warnings),
        "results": results(level),
        "audited": audited(command, folder, files),
    }


def legality(command, problem, text):
    """The exit status of `validate`, which is run in the current folder."""
    write_files(Path(), {"input.txt": text})
    return command("validate", problem, "input.txt")[0]
