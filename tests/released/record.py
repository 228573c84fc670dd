"""Writes what the installed release does into a folder of records. `pin.py` runs this.

A case that an earlier release holds is left out, as the tests run the records of all releases.
"""

import base64
import inspect
import io
import json
import pickle
import random
import runpy
import sys
import tempfile
import zlib
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from operator import attrgetter
from pathlib import Path
from unittest.mock import patch

import gridescape as ge

from . import archive, observe, values
from .cases.calls import CALLS
from .cases.commands import INPUTS, LINES
from .cases.files import stored_files
from .cases.levels import played_levels
from .cases.problems import OWN_PROBLEMS

METHODS = (
    *("Level.from_array", "Level.from_cells", "Level.role", "Level.find", "Level.replace"),
    "Picture.save",
)
IN_EVERY_PROTOCOL = ("rules-every-setting", "level-wide-objects", "route-portals", "audit-too-few")


def command(*words):
    with (
        patch("sys.argv", ["gridescape", *map(str, words)]),
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(io.StringIO()) as errors,
    ):
        try:
            runpy.run_module("gridescape", run_name="__main__")
        except SystemExit as stop:
            return stop.code, output.getvalue(), errors.getvalue()
    raise AssertionError("the command gave no exit status")


@contextmanager
def scratch(files):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        observe.write_files(Path(), files)
        yield Path(folder)


def is_pinned(part, **fields):
    fields = observe.plain(fields).items()
    return any(fields <= case.items() for case in archive.as_recorded(part))


def compact(description):
    """Without the settings that are at their defaults, which have a record of their own."""
    if not isinstance(description, dict) or "rules" not in description:
        return description
    return description | {"rules": observe.unusual_settings(observe.rules_of(description["rules"]))}


def lasting(results, level):
    """Without the answers that another shortest route could change."""
    roles = ", ".join(observe.cells(level))
    open_to_ties = ["steps"] + ["doors"] * (roles.count("door ") > 1)
    return {name: value for name, value in results.items() if name not in open_to_ties}


def surface():
    for name in (*ge.__all__, *METHODS):
        thing, case = attrgetter(name)(ge), {"name": name}
        if inspect.isroutine(thing) or name in ("Hazard", "Route", "RouteError", "Rules"):
            case["parameters"] = [
                {"name": p.name, "kind": p.kind.name}
                | ({} if p.default is p.empty else {"default": p.default})
                for p in inspect.signature(thing).parameters.values()
            ]
        if name in observe.ATTRIBUTES:
            case["attributes"] = observe.ATTRIBUTES[name]
        yield case


def calls():
    for name, code in CALLS.items():
        if not is_pinned("calls", code=code):
            with scratch({}):
                yield {"name": name, "code": code, "answer": compact(observe.answer_to(code))}


def levels():
    for case in played_levels():
        if is_pinned("levels", map=case["map"], rules=case["rules"]):
            continue
        level, rng = observe.level_of(case), random.Random(case["name"])
        letters = {"straight": "UDLR", "diagonal": "7913", "knight": "ABCEFGHI"}
        allowed = "".join(letters[kind] for kind in level.rules.moves)
        tries = ["".join(rng.choices(allowed, k=4))]
        if (route := ge.solve(level)) is not None:
            tries += [route.moves, route.moves[:-1]]
        # A route that ignores the deadlines and the doors finds where they stop it.
        rows = [row.translate(dict.fromkeys(map(ord, "~*&%ABC"), ".")) for row in case["map"]]
        calm = case["rules"] | {"time_limit": None}
        if (bold := ge.solve(observe.level_of({"map": rows, "rules": calm}))) is not None:
            tries.append(bold.moves)
        yield case | {
            "results": lasting(observe.results(level), level),
            "replays": {moves: observe.replayed(level, moves) for moves in tries},
        }


def files():
    for name, contents, toml in stored_files():
        if is_pinned("files", files=contents, rules=toml):
            continue
        with scratch({}) as folder:
            found = observe.reading(command, folder, contents, toml)
            found["results"] = lasting(found["results"], observe.loaded(folder, contents, toml))
            settings = observe.unusual_settings(ge.load_rules("rules.toml"))
        yield {"name": name, "files": contents, "rules": toml, "settings": settings} | found


def inputs():
    return ({"name": name, "text": text} for name, text in INPUTS.items())


def commands():
    for line in LINES:
        with scratch(INPUTS):
            case = {"name": line} | observe.outcome(command, line, INPUTS)
        if not is_pinned("commands", **case):
            yield case


def judges():
    built_in = [line.split()[0] for line in command("problems")[1].splitlines()]
    copies = {name: (command("problems", name, "--toml")[1], []) for name in built_in}
    for name, (toml, tries) in (copies | OWN_PROBLEMS).items():
        if is_pinned("judges", file=toml):
            continue
        with scratch({"mine.toml": toml}):
            sizes = enumerate(["tiny"] * 4)
            texts = [
                command("generate", "mine.toml", "--seed", n, "--size", s)[1] for n, s in sizes
            ]
            answers = {text: ge.judge("mine.toml", text) for text in texts}
            for text in tries:
                with suppress(ge.InputError):
                    answers[text] = ge.judge("mine.toml", text)
            statuses = {t: observe.legality(command, "mine.toml", t) for t in (texts[0], *tries)}
        case = {"name": name, "file": toml, "built_in": name in built_in}
        yield case | {"answers": answers, "validate": statuses}


def pickles():
    def packed(value, protocol):
        return base64.b64encode(zlib.compress(pickle.dumps(value, protocol), 9)).decode()

    for name, make in (values.REPEATABLE | values.UNREPEATABLE).items():
        # An audit holds its explanation, so a few of those by themselves are enough.
        if name.startswith("explanation-") and name.partition("-")[2] not in values.DRAWN:
            continue
        value, usual = make(), 4
        protocols = (usual, 0, 2, 5) if name in IN_EVERY_PROTOCOL else (usual,)
        forms = {f"protocol{protocol}": packed(value, protocol) for protocol in protocols}
        seen = {"seen": compact(observe.described(value))}
        if isinstance(value, ge.Picture):
            with scratch({}):
                for ending in values.picture_endings(name):
                    value.save("out" + ending)
        # What a value has cached since may be in its pickle.
        if (used := packed(value, usual)) not in forms.values():
            forms[f"used-protocol{usual}"] = used
        for form, text in forms.items():
            if not is_pinned("pickles", zlib=text):
                case = {"name": f"{name}-{form}", "value": name, "zlib": text}
                case |= seen if form.endswith(str(usual)) else {}
                yield case | ({"message": str(value)} if isinstance(value, Exception) else {})


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    for part in (surface, calls, levels, files, inputs, commands, judges, pickles):
        lines = [json.dumps(case, separators=(",", ":")) + "\n" for case in part()]
        (target / f"{part.__name__}.jsonl").write_bytes("".join(lines).encode())
