"""Writes the .jsonl files beside it: what release 0.1.0 does, for tests/test_released_*.py.

Run it only with that release installed, never to make a failing test pass. From the top of a clone:

    python3 -m venv ../release
    ../release/bin/pip install "git+file://$PWD@b6a6ac0"
    ../release/bin/python tests/released/record.py
"""

import base64
import gzip
import inspect
import io
import json
import pickle
import random
import struct
import tempfile
import zlib
from contextlib import chdir, redirect_stderr, redirect_stdout
from itertools import product
from pathlib import Path

import observe

import gridescape as ge
from gridescape.cli import main

GOALS = ("exit", "edge", "keys", "keys-then-exit")
ONE_WAY = {"^": "one-way up", "_": "one-way down", "{": "one-way left", "}": "one-way right"}


def surface():
    calls = {name: getattr(ge, name) for name in ge.__all__}
    calls |= {"Level.from_array": ge.Level.from_array, "Picture.save": ge.Picture.save}
    for name, thing in calls.items():
        case = {"name": name}
        if inspect.isroutine(thing) or name in ("Hazard", "Route", "RouteError", "Rules"):
            case["parameters"] = [
                {"name": p.name, "kind": p.kind.name}
                | ({} if p.default is p.empty else {"default": p.default})
                for p in inspect.signature(thing).parameters.values()
            ]
        yield case


def random_level(rng, kind, number):
    height, width = rng.randint(3, 5), rng.randint(4, 7)
    rules = {"goal": GOALS[number % 4], "keys": rng.choice(["kept", "spent"])}
    things = list("@>" + ">" * (rng.random() < 0.2))
    if kind != "array":
        things += rng.choice(["aA", "abAB", "aAAA", "aaAAB", "abcABC", "abAABB"])
        if rng.random() < 0.3:
            rules["holding"] = rng.choices("abz", k=rng.randint(1, 2))
    if kind in ("one-way", "mixed"):
        things += rng.choices(list(ONE_WAY), k=rng.randint(2, 4))
        rules["legend"] = {symbol: ONE_WAY[symbol] for symbol in ONE_WAY if symbol in things}
    if kind in ("hazards", "mixed"):
        rules["hazards"] = {}
        names = {"~": "water", "*": "fire", "&": "ghost", "%": "lava"}
        for symbol in rng.sample(list(names), rng.randint(1, 2)):
            things += symbol * rng.randint(1, 2)
            choices = {
                "speed": [0, 0.1, 0.25, "1/3", "2/3", 1.5, 2],
                "delay": [0, 1, 3, 8],
                "crosses": [[], ["walls"], ["doors"], ["walls", "doors"]],
                "exit": ["deadly", "dry", "tie"],
            }
            given = {key: rng.choice(c) for key, c in choices.items() if rng.random() < 0.6}
            rules["hazards"][names[symbol]] = given
            if symbol == "%":
                rules.setdefault("legend", {})["%"] = "hazard lava"
    if rng.random() < 0.25:
        rules["time_limit"] = rng.randint(0, 14)
    cells = things + rng.choices(".#", [2, 1], k=max(height * width - len(things), 0))
    rng.shuffle(cells)
    rows = ["".join(cells[row * width :][:width]) for row in range(height)]
    case = {"name": f"{kind}-{number}", "map": rows, "rules": rules}
    if kind == "array":
        rules["goal"] = "edge" if number % 4 == 1 else "exit"
        ticks = [-2, 0, 2.5, 3, 4, 5, 6.25, 7, 9, 12, 20, ge.NEVER, "inf"]
        case["array"] = {
            "start": divmod(cells.index("@"), width),
            "exits": [divmod(n, width) for n, symbol in enumerate(cells) if symbol == ">"],
            "deadlines": [rng.choices(ticks, k=width) for _ in rows] if number % 6 else None,
        }
    return case


def chosen_levels():
    """Cases that turn on one tick or one rule, which chance seldom makes."""
    for setting in ("deadly", "dry", "tie"):
        for name, text in (("race", "@.>.~"), ("past", ".@..>~")):
            yield f"{name}-{setting}", text, {"hazards": {"water": {"exit": setting}}}
    for limit in (2, 3):
        yield f"limit-{limit}", "@..>", {"time_limit": limit}
    for symbol, name in zip("~*&", ("water", "fire", "ghost"), strict=True):
        yield f"built-in-{name}", f".A{symbol}#./.###./@...>", {}
    yield "start-on-edge", "@./..", {"goal": "edge"}
    yield "no-keys-to-collect", "@.>", {"goal": "keys"}
    yield "key-missing", "@.A>", {}
    yield "key-behind-its-door", "@.A.a>", {}
    yield "chain-of-doors", "aB.@.A>", {}
    yield "key-past-a-ledge", "a{@A>", {"legend": {"{": "one-way left"}}
    yield "used-up", "a@AA>", {"keys": "spent"}
    yield "held-twice", "@AA>", {"keys": "spent", "holding": ["a", "a"]}
    yield "stays-unlocked", "bAa@B>", {"keys": "spent"}
    yield "wasted-key", ">Aa@A.", {"keys": "spent"}
    yield "pit", "@~>", {"hazards": {"water": {"speed": 0}}}
    yield "placed-start", "a.A>", {"start": [0, 1]}


def doors_depend_on_ties(case):
    """Whether turning or mirroring the map changes which doors are blamed."""
    seen = set()
    for down, across, swap in product((1, -1), (1, -1), (False, True)):
        rows = [row[::across] for row in case["map"][::down]]
        arrows = "^_"[::down] + "{}"[::across]
        if swap:
            rows = ["".join(column) for column in zip(*rows, strict=True)]
            arrows = arrows[2:] + arrows[:2]
        rows = [row.translate(str.maketrans("^_{}", arrows)) for row in rows]
        rules = case["rules"] | {"legend": case["rules"].get("legend", {}) | ONE_WAY}
        doors = set()
        for door in ge.explain(observe.level_of({"map": rows, "rules": rules})).doors:
            row, column = door.cell[::-1] if swap else door.cell
            row = range(len(case["map"]))[::down][row]
            doors.add((row, range(len(case["map"][0]))[::across][column]))
        seen.add(frozenset(doors))
    return len(seen) > 1


def levels():
    rng = random.Random(1)
    cases = [{"name": n, "map": text.split("/"), "rules": r} for n, text, r in chosen_levels()]
    counts = {"keys": 28, "one-way": 24, "hazards": 44, "mixed": 24, "array": 16}
    for kind, count in counts.items():
        for number in range(count):
            # Most random levels are lost or won at once, so draw until one is of the sort wanted.
            wanted = rng.choice([None, None, None, None, "outrun", "locked", "walled-off"])
            for _ in range(300):
                case = random_level(rng, kind, number)
                try:
                    found = ge.explain(observe.level_of(case))
                except ge.InputError:
                    continue
                usable = case
                if found.reason == wanted and (wanted or found.route.steps >= 4):
                    break
            cases.append(usable)
    for case in cases:
        level = observe.level_of(case)
        results = observe.results(level)
        if any(hazard.speed == 0 for hazard in level.rules.hazards.values()):
            del results["passed"], results["softlock_steps"]
        if results["doors"] and doors_depend_on_ties(case):
            del results["doors"]
        tries = ["", *("".join(rng.choices("UDLR", k=length)) for length in (2, 6))]
        if (route := ge.solve(level)) is not None:
            tries += [route.moves, route.moves[:-1], route.moves + "L"]
        # A route that ignores the deadlines, or the doors as well, finds where they stop it.
        calm = {key: value for key, value in case["rules"].items() if key != "time_limit"}
        for ignored in ("~*&%", "~*&%ABC"):
            rows = [row.translate(dict.fromkeys(map(ord, ignored), ".")) for row in case["map"]]
            if (bold := ge.solve(observe.level_of({"map": rows, "rules": calm}))) is not None:
                tries.append(bold.moves)
        walkable = observe.walkable_of(case)
        floor = [(r, c) for r, row in enumerate(walkable) for c, free in enumerate(row) if free]
        sources = rng.sample(floor, rng.randint(1, 2))
        yield case | {
            "results": results,
            "replays": {moves: observe.replayed(level, moves) for moves in tries},
            "sources": sources,
            "distances": observe.table(ge.distances(walkable, sources)),
        }


def text_maps():
    rows = ["a.@#.", ".#A>.", "b#..~"]

    def dressed(between="", before="", after="", end="\n"):
        return "".join(before + between.join(row) + after + end for row in rows)

    forms = {
        "plain": dressed(),
        "crlf": dressed(end="\r\n"),
        "cr": dressed(end="\r"),
        "double-spaced": dressed(end="\n\n"),
        "byte-order-mark": "\ufeff" + dressed().strip(),
        "blank-lines": f"\n \n{dressed()}\n\t\n",
        "trailing": dressed(after=" \xa0"),
        "indented": dressed(before="    "),
        "tab-indented": dressed(before="\t"),
        "commas": dressed(",", end="\r\r\n"),
        "comma-spaces": dressed(", "),
        "semicolons": dressed(" ; "),
        "tabs": dressed("\t"),
        "spaces": dressed(" "),
        "empty-cells-after": dressed(",", after=",,") + ",,,,,,\n",
        "empty-cells-before": ",,,,,\n" + dressed(",", before=","),
        "quoted": dressed('","', '"', '"', "\r\n"),
    }
    for name, text in forms.items():
        yield name, {"map.txt": text}, "", dressed()
    yield "column", {"map.csv": '"@"\n"."\n">"'}, "", "@\n.\n>"
    yield "map-ending", {"level.map": "@.>"}, "", "@.>"
    for name, symbol in {"comma": ",", "space": " ", "semicolon": ";", "tab": "\t"}.items():
        rules = f'[legend]\n{json.dumps(symbol)} = "floor"'
        yield f"{name}-as-floor", {"map.txt": symbol.join("@.>")}, rules, "@...>"
    rules = '[legend]\n"[" = "wall"\n"]" = "wall"\n\'"\' = "floor"'
    yield "brackets-as-walls", {"map.txt": '["@.>"]\n["..."]'}, rules, "#.@.>.#\n#.....#"
    rules = '[legend]\n0 = "floor"\n1 = "wall"\n2 = "start"\n3 = "exit"'
    yield "digits", {"map.csv": "2,1,3\n0,0,0"}, rules, "@#>\n..."
    rules = '[legend]\n"벽" = "wall"\n"🔑" = "key a"\n"🚪" = "door a"'
    yield "beyond-ascii", {"map.txt": "🔑@🚪>\n벽벽벽벽"}, rules, "a@A>\n####"
    full = (
        'goal = "keys-then-exit"\nkeys = "spent"\nholding = ["gold"]\ntime_limit = 12\n'
        'start = [0, 4]\n[legend]\n"=" = "door gold"\n"^" = "hazard lava"\n"}" = "one-way right"\n'
        '[hazards.lava]\nspeed = "1/3"\ndelay = 2\ncrosses = ["doors"]\nexit = "tie"\n'
        "[hazards.water]\nspeed = 0.1\n[hazards.ghost]\ncrosses = []\n"
    )
    for name, rules in {
        "rules": full,
        "rules-windows": "\ufeff" + full.replace("\n", "\r\n"),
        "rules-pasted": full.replace(" = ", "\xa0=\xa0").replace("\n", "  \n\n  "),
    }.items():
        yield name, {"map.txt": "^..a.=}>.~"}, rules, "^..a@=}>.~"


def tiled_maps():
    rules = '[tiles]\n1 = "wall"\n2 = "floor"\n3 = "start"\n4 = "exit"\n5 = "key a"\n6 = "door a"\n'
    ids = [5, 3, 6 | 0xE000_0000, 4, 1, 1 | 0x8000_0000, 0, 1]
    packed, usual = struct.pack("<8I", *ids), "a@A>\n##.#"
    sizes = {
        "orientation": "orthogonal",
        "width": 4,
        "height": 2,
        "tilewidth": 16,
        "tileheight": 16,
    }
    tileset = "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'/>"

    def tmx(body, tilesets=tileset, **more):
        words = " ".join(f"{name}='{value}'" for name, value in (sizes | more).items())
        return {"map.tmx": f"<?xml version='1.0'?><map {words}>{tilesets}{body}</map>"}

    def tmj(layer, name="map.tmj", **more):
        return {name: json.dumps(sizes | {"tilesets": [{"firstgid": 1}], "layers": [layer]} | more)}

    def layer(data, form="encoding='csv'", name="Ground", more=""):
        data = data if isinstance(data, str) else ",".join(map(str, data))
        return (
            f"<layer name='{name}' width='4' height='2' {more}><data {form}>{data}</data></layer>"
        )

    def objects(*things):
        return f"<objectgroup name='Things'>{''.join(things)}</objectgroup>"

    tiles = {"type": "tilelayer", "name": "Ground", "width": 4, "height": 2, "data": ids}
    yield "tmx-csv", tmx(layer(ids)), rules, usual
    yield "tmx-xml", tmx(layer("".join(f"<tile gid='{n}'/>" for n in ids), "")), rules, usual
    yield (
        "tmx-groups",
        tmx(f"<group><imagelayer/><group>{layer(ids)}</group></group>"),
        rules,
        usual,
    )
    yield "tmx-hidden", tmx(layer(ids, more="visible='0'")), rules, usual
    yield "tmj-list", tmj(tiles), rules, usual
    yield "json-group", tmj({"type": "group", "layers": [tiles]}, "map.json"), rules, usual
    packings = {"": packed, "zlib": zlib.compress(packed), "gzip": gzip.compress(packed, mtime=0)}
    for how, raw in packings.items():
        data, name = base64.b64encode(raw).decode(), how or "base64"
        yield (
            f"tmx-{name}",
            tmx(layer(data, f"encoding='base64' compression='{how}'")),
            rules,
            usual,
        )
        encoded = tiles | {"data": data, "encoding": "base64", "compression": how}
        yield f"tmj-{name}", tmj(encoded), rules, usual
    chunk = {"x": -4, "y": -2, "width": 4, "height": 3, "data": [0] * 4 + ids}
    yield "tmj-infinite", tmj({"type": "tilelayer", "chunks": [chunk]}, infinite=True), rules, usual
    xml = f"<chunk x='-4' y='-2' width='4' height='3'>{str(chunk['data'])[1:-1]}</chunk>"
    yield "tmx-infinite", tmx(layer(xml), infinite=1), rules, usual
    for name, text in {
        "t.tsx": "<tileset><tile id='0' type='wall'/><tile id='1' class='hero'/><tile id='2'>"
        "<properties><property name='type' value='exit'/></properties></tile></tileset>",
        "t.tsj": '{"tiles": [{"id": 0, "type": "wall"}, {"id": 1, "class": "hero"},'
        '{"id": 2, "properties": [{"name": "type", "type": "string", "value": "exit"}]}]}',
        "t.json": '{"tiles": {"0": {"type": "wall"}, "1": {"type": "hero"}},'
        '"tileproperties": {"2": {"type": "exit"}}}',
    }.items():
        outside = f"{tileset}<tileset firstgid='10' source='art/{name}'/>"
        files = tmx(layer([11, 0, 0, 12, 10, 10, 0, 0]), outside) | {f"art/{name}": text}
        yield f"tileset-{name[2:]}", files, '[tiles]\nhero = "start"', "@..>\n##.."
    things = objects(
        "<object gid='5' x='0' y='16' width='16' height='16'/>",
        "<object type='start' x='20' y='3'><point/></object>",
        "<object template='kit/door.tx' x='32' y='16'/>",
        "<object template='kit/goal.tj' x='48' y='0'/>",
        "<object class='wall' x='0.4' y='15.7' width='64' height='16.5'/>",
    )
    kit = {
        "t.tsx": "<tileset tilewidth='16' tileheight='16'><tile id='7' type='door a'/></tileset>",
        "kit/door.tx": "<template><tileset firstgid='1' source='../t.tsx'/>"
        "<object gid='8' width='16' height='16'/></template>",
        "kit/goal.tj": '{"type":"template", "object": {"type": "exit", "width": 16, "height": 16}}',
    }
    yield "objects-and-templates", tmx(things) | kit, rules, "a@A>\n####"
    classes = "".join(
        f"<tile id='{n}' type='{c}'/>" for n, c in enumerate(["exit", "wall", "exit"])
    )
    body = (
        layer([0, 1, 2, 3, 9, 0, 0, 0])
        + layer([0, 0, 0, 0, 0, 3, 3, 0], name="Collision")
        + layer([0, 0, 0, 0, 0, 0, 7, 0], name="Top")
        + layer([0, 0, 0, 0, 0, 8, 0, 0], name="Carpet")
        + f"<group name='Decoration'>{layer([9] * 8)}</group>"
    )
    order = (
        'start = [0, 0]\n[tiles]\n1 = "key a"\nwall = "door a"\n7 = "key c"\n8 = "floor"\n'
        '"*" = "key b"\n[layers]\nCollision = "wall"\nDecoration = "ignore"\n'
    )
    yield "role-order", tmx(body, f"<tileset firstgid='1'>{classes}</tileset>"), order, "@aA>\nb#c."
    body = f"<group offsety='-15'>{layer([0] * 7 + [4])}</group>"
    body += objects("<object gid='3' x='0' y='32' width='16' height='32'/>")
    yield "offset-and-tall-sprite", tmx(body), rules, "...>\n@..."
    body = layer([3, 0, 0, 4, 0, 0, 0, 0]) + objects(
        "<object type='portal blue' x='20' y='3'/>",
        "<object type='floor 2' x='36' y='3'/>",
        "<object type='clear' x='20' y='20'/>",
        "<object type='hazard water' x='52' y='20'/>",
    )
    yield "classes-under-catch-all", tmx(body), rules + '"*" = "floor"', "@..>\n...~"


def files():
    for name, contents, toml, text in (*text_maps(), *tiled_maps()):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            observe.write_files(Path(), contents | {"rules.toml": toml})
            rules = ge.load_rules("rules.toml")
            level = ge.load(next(iter(contents)), rules)
        assert observe.results(level) == observe.results(ge.parse(text, rules)), name
        case = {"name": name, "files": contents, "rules": toml, "same_as": text}
        case |= {"settings": observe.settings(rules)} if toml else {}
        yield case | {"results": observe.results(level)}


def run(*arguments):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
    return status, output.getvalue()


def without_wording(value):
    if isinstance(value, list):
        return [without_wording(item) for item in value]
    if isinstance(value, dict):
        kept = (key for key in value if key not in ("explanation", "message"))
        return {key: without_wording(value[key]) for key in kept}
    return value


def commands():
    lines = [
        *(f"solve {name}.txt --json" for name in ("won", "calm", "outrun", "locked", "walled")),
        *(f"solve {name}.txt" for name in ("won", "outrun", "locked", "walled", "bad", "absent")),
        "solve soft.txt --rules spent.toml --budget 500MB --json",
        "solve cases.in --problem boj5427 --json",
        "solve cases.in --problem boj5427 --case 2 --json",
        "solve cases.in --problem boj5427 --case 3",
        "solve cases.in --problem boj5427 --rules spent.toml",
        *(f"solve won.txt --picture out.{ending}" for ending in ("png", "gif", "html", "xyz")),
        "solve outrun.txt --departures --picture out.png",
        "solve won.txt --departures",
        "solve won.txt --case 1",
        "solve won.txt --rules bad.toml",
        "solve won.txt --budget plenty",
        "solve keys.txt --budget 1KB",
        "solve won.txt --no-such-flag",
        *(f"replay calm.txt {moves}" for moves in ("LRRR", "l,r,r,r", "R", "LR", "LRRRL", "L?")),
        "replay soft.txt LLL --rules spent.toml",
        "replay cases.in RR --problem boj5427 --case 1",
        "replay calm.txt R --picture out.png",
        "judge boj5427 cases.in --budget 1GB",
        "judge boj5427 won.txt",
        "judge no-such-problem cases.in",
        "problems",
        "problems boj3055",
        "problems no-such-problem",
        "generate boj1194",
        *(f"generate boj3055 --size {size}" for size in ("tiny", "small", "medium", "large")),
        "generate boj3055 --seed 7 --count 2 --size tiny --out made",
        "generate boj3055 --count 0",
        "stress boj3055",
        "stress boj3055 --seconds 0 -- true",
        "audit won.txt calm.txt --json",
        "audit outrun.txt locked.txt walled.txt --json",
        "audit soft.txt --rules spent.toml --json --pictures failures",
        "audit levels --json",
        "audit won.txt bad.txt --json",
        "audit keys.txt --budget 1KB --json",
        "audit won.txt",
        "audit locked.txt",
        "--version",
        "--help",
        "no-such-command",
    ]
    for line in lines:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            observe.write_files(Path(), observe.COMMAND_FILES)
            status, output = run(*line.split())
            case = {"name": line, "status": status, "writes": observe.new_files(Path())}
        if "--json" in line:
            case["json"] = without_wording(json.loads(output))
        yield case


def judges():
    for problem in (line.split()[0] for line in run("problems")[1].splitlines()):
        sizes = enumerate(["tiny"] * 5 + ["small"])
        inputs = [run("generate", problem, "--seed", str(n), "--size", s)[1] for n, s in sizes]
        yield {"name": problem, "answers": {text: ge.judge(problem, text) for text in inputs}}


def pickles():
    def packed(value, protocol):
        return base64.b64encode(zlib.compress(pickle.dumps(value, protocol), 9)).decode()

    with tempfile.TemporaryDirectory() as folder:
        for name, value in observe.values(Path(folder)).items():
            old = name.endswith(("-full", "-found", "-array", "-locked", "route", "-setting"))
            protocols = (pickle.DEFAULT_PROTOCOL, *((0, 2) if old else ()))
            for state in ("fresh", "used") if isinstance(value, ge.Picture | ge.Route) else ("",):
                if state == "used" and isinstance(value, ge.Route):
                    assert len(value.cells) == value.steps + 1
                elif state == "used":
                    str(value)
                    for ending in observe.picture_endings(name):
                        value.save(Path(folder, "out" + ending))
                for protocol in protocols:
                    label = "-".join(filter(None, [name, state, f"protocol{protocol}"]))
                    case = {"name": label, "value": name, "zlib": packed(value, protocol)}
                    yield case | ({"message": str(value)} if isinstance(value, Exception) else {})


if __name__ == "__main__":
    if ge.__version__ != "0.1.0":
        raise SystemExit(f"this records release 0.1.0, but {ge.__version__} is installed")
    for part in (surface, levels, files, commands, judges, pickles):
        lines = [json.dumps(case, separators=(",", ":")) + "\n" for case in part()]
        (observe.HERE / f"{part.__name__}.jsonl").write_text("".join(lines), encoding="utf-8")
