"""Maps with their rules files. Each case is a name, its files with the map first, and the rules.

Whatever a later release may want to read otherwise has a case to itself.
"""

import json

NUMBERS = '[legend]\n12 = "wall"\n-1 = "floor"\n3 = "start"\n4 = "exit"\n'
DIGITS = '[legend]\n0 = "floor"\n1 = "wall"\n2 = "start"\n3 = "exit"\n'
SPACES = '[legend]\n" " = "floor"\n'
ROLES = ("floor", "wall", "start", "exit")
GRID = 'tilewidth="16" tileheight="16"'

EVERY_SETTING = """\
goal = "keys-then-exit"
collect = ["coin"]
keys = "spent"
holding = ["gold"]
wide_doors = true
moves = ["straight", "diagonal", "knight"]
corners = "cut"
breaks = 1
jumps = 1
time_limit = 60
start = [0, 2]
exits = [[2, 0]]
default_symbols = false
allow = ["forgotten-symbol", "one-of-many", "blank-columns", "title-row", "unused-entry", \
"catch-all", "covered-role", "empty-cells", "large-tile", "turned-tile", "shifting-id"]
doors.gold = { keys = "kept", needs = 2 }
doors.coin.needs = "all"
ticks = { straight = 2, diagonal = 3, knight = 9, turn = 1 }
hazards.lava = { speed = "1/9", delay = 4, crosses = ["walls"], exit = "dry", diagonal = true }

[legend]
"." = "floor"
"," = "floor 4"
"X" = "wall"
"$" = "key coin"
"C" = "door coin"
"g" = "key gold"
"=" = "door gold"
"(" = "portal blue"
")" = "landing blue"
"<" = "one-way left"
"^" = "hazard lava"
"""
PATTERNS = """\
time_limit = 40
legend = { "^" = "hazard lava", "," = "floor 2", ";" = "floor 3" }
hazards.lava = { speed = "1/4", delay = 1 }

[levels."boss-?"]
time_limit = 20
legend."," = "floor 5"
hazards.lava.delay = 6

[levels."caves/*[1-3].txt"]
time_limit = 12
"""


def text_maps():
    for name, (file, text, rules) in {
        "tsv": ("map.tsv", "@\t#\t>\n.\t.\t.\n", ""),
        "other-ending": ("map.lvl", "@.>\n", ""),
        "zero-width": ("map.txt", "@\u200b#>\n.\ufeff..\u2060\n", ""),
        "emoji": (
            "map.txt",
            "@❤\ufe0f🧱>\n.❤..\n",
            '[legend]\n"❤" = "floor 2"\n"🧱\ufe0f" = "wall"',
        ),
        "long-emoji": ("map.txt", "👩\u200d🚀.>\n", '[legend]\n"👩\u200d🚀" = "start"'),
        "spaces-as-floor": ("map.txt", "#####\n#@ ##\n#  >#\n#####\n", SPACES),
        "drawn-walls": (
            "map.txt",
            "+---+\n|@ >|\n+---+\n",
            SPACES + '"+" = "wall"\n"-" = "wall"\n"|" = "wall"',
        ),
        "numbers": ("map.csv", "12,3,-1,4,12\n", NUMBERS),
        "numpy-numbers": ("map.txt", "1.2e+01 3. -1.0 4.000e+00\n", NUMBERS),
        "words": (
            "map.txt",
            "me ok out\n",
            'legend = { me = "start", ok = "floor", out = "exit" }',
        ),
        "export": (
            "map.csv",
            "3,-2147483636,4\n-1,-1,-1\n",
            '[tiles]\n"dungeon:12" = "wall"\n"dungeon:3" = "start"\n"dungeon:4" = "exit"',
        ),
        "export-numbers": (
            "map.csv",
            "3,7,4,-1\n",
            'tiles = { 3 = "start", 4 = "exit", "*" = "floor 2" }',
        ),
        "python": ("map.txt", "maze = [\n    '@#>',  # top\n    \"...\",\n]\n", ""),
        "numpy": ("map.txt", "grid = np.array([[2, 1, 3],\n  [0, 0, 0]])\n", DIGITS),
        "numpy-printed": ("map.txt", "[[2 1 3]\n [0 0 0]]\n", DIGITS),
        "json-list": ("map.json", "[[2, 1, 3], [0, 0, 0]]", DIGITS),
        "javascript": ("map.txt", "const map = [[2, 1, 3], /* row */ [0, 0, 0]];\n", DIGITS),
        "c": ("map.txt", "char maze[2][3] = {{'@', '#', '>'},  // top\n {'.', '.', '.'}};\n", ""),
        "c++": ("map.txt", 'vector<string> maze = {"@#>", "..."};\n', ""),
        "java": ("map.txt", "int[][] maze = new int[][] {{2, 1, 3}, {0, 0, 0}};\n", DIGITS),
        "moving-ai": (
            "room.map",
            "type octile\nheight 2\nwidth 4\nmap\n.@.T\nGSWO\n",
            'start = [0, 0]\nexits = [[0, 2]]\nlegend.W = "floor 3"',
        ),
        "every-setting": ("map.txt", "$g.,$X^\nXXX==XX\n.<)XC(X\n", EVERY_SETTING),
        "own-start-first": ("map.txt", ".@.>\n", "start = [0, 0]\nexits = [[0, 2]]"),
        "pattern": ("boss-4.txt", "^.@,;>\n", PATTERNS),
        "later-pattern": ("caves/boss-1.txt", "^.@,;>\n", PATTERNS),
        "no-pattern": ("hall.txt", "^.@,;>\n", PATTERNS),
        "pattern-in-another-case": ("Boss-4.txt", "^.@,;>\n", PATTERNS),
        # Each of the rest has a warning.
        "forgotten-symbol": ("map.txt", "@.t.>\n", 'legend."," = "floor 2"'),
        "one-of-many": ("map.txt", "c@.c\n", 'goal = "keys"'),
        "blank-columns": ("map.txt", " @#>\n .#.\n ...\n", SPACES),
        "title-row": ("map.txt", "maze\n@##>\n", ""),
        "title-row-of-numbers": (
            "map.csv",
            "0,1,2\n7,1,3\n",
            DIGITS.replace('2 = "s', '2 = "floor"\n7 = "s'),
        ),
        "unused-entry": ("map.txt", "@.>\n", 'holding = ["lantern"]'),
        "unused-entry-nearly": ("map.txt", "$@>\n", 'collect = ["coins"]\nlegend."$" = "key coin"'),
    }.items():
        yield name, {file: text}, rules


def tile(number, kind="", inner="", **values):
    kind = f' type="{kind}"' if kind else ""
    return f'<tile id="{number}"{kind}>{properties(**values)}{inner}</tile>'


def properties(**values):
    def entry(name, value):
        kind = ' type="bool"' * isinstance(value, bool)
        return f'<property name="{name}"{kind} value="{str(value).lower()}"/>'

    entries = "".join(entry(name, value) for name, value in values.items())
    return f"<properties>{entries}</properties>" if values else ""


def tileset(name, first, *tiles, size=GRID):
    return f'<tileset firstgid="{first}" name="{name}" {size}>{"".join(tiles)}</tileset>'


def layer(rows, name="Ground", more=""):
    """Rows are parted by slashes, and global ids by spaces."""
    rows = [row.split() for row in rows.split("/")]
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    data = ",".join(gid for row in rows for gid in row)
    return f'<layer name="{name}" {size}{more}><data encoding="csv">{data}</data></layer>'


def thing(words, row, column, height=1, width=1, inner=""):
    box = f'x="{column * 16:g}" y="{row * 16:g}" width="{width * 16:g}" height="{height * 16:g}"'
    return f"<object {words} {box}>{inner}</object>"


def objects(*things):
    return f'<objectgroup name="Things">{"".join(things)}</objectgroup>'


def tmx(ground, *more, tiles=(), tilesets=""):
    """The global ids 1 to 4 are floor, wall, start and exit, and `tiles` go on from there."""
    rows = ground.split("/")
    size = f'width="{len(rows[0].split())}" height="{len(rows)}"'
    basic = tileset("basic", 1, *(tile(n, role) for n, role in enumerate(ROLES)), *tiles)
    body = basic + tilesets + layer(ground) + "".join(more)
    return {"map.tmx": f'<map orientation="orthogonal" {size} {GRID}>{body}</map>'}


def entries(*lines):
    return "\n".join(["[tiles]", *lines])


def tiled_maps():
    shape = objects(thing("", 0, 0))
    body = '<properties><property name="body" type="class">' + properties(solid=True)
    body += "</property></properties>"
    kinds = tile(4, collides=True), tile(5, inner=shape), tile(6, inner=body), tile(7, "moss")
    yield (
        "tiled-entries",
        tmx(
            "3 20 30 8 1 1 4/5 6 7 23 9 2 2",
            objects(
                thing('type="door"', 0, 5, inner=properties(colour="red")),
                thing('type="key" name="red"', 0, 4),
                thing('name="well"', 0, 1),
            ),
            tiles=kinds,
            tilesets=tileset("pieces", 20) + tileset("ground", 30),
        ),
        entries(
            *(
                '"pieces:3" = "wall"',
                '"pieces:0" = "floor"',
                '"ground:*" = "floor 2"',
                '9 = "wall"',
            ),
            *(
                '"collides=true" = "wall"',
                '"collision=true" = "wall"',
                '"body.solid=true" = "wall"',
            ),
            *(
                'moss = "floor 3"',
                'door = "door {colour}"',
                'key = "key {name}"',
                'well = "floor 4"',
            ),
        ),
    )
    yield (
        "entry-order",
        tmx(
            "3 5 6 7 8 9 20 4",
            tiles=[
                *(tile(4, "moss"), tile(5, "moss"), tile(6, "moss", wet=True)),
                *(tile(7, "floor 5", wet=True), tile(8, deep=True, wet=True)),
            ],
            tilesets=tileset("more", 20),
        ),
        entries(
            *(
                '5 = "floor 2"',
                '"basic:4" = "floor 9"',
                '"basic:5" = "floor 3"',
                'moss = "floor 4"',
            ),
            *('"wet=true" = "floor 6"', '"deep=true" = "floor 9"', '"basic:*" = "floor 9"'),
            '"more:*" = "floor 7"',
        ),
    )
    yield (
        "class-before-name",
        tmx("3 1 4", objects(thing('type="moss" name="well"', 0, 1))),
        entries('moss = "floor 2"', 'well = "floor 3"'),
    )
    yield (
        "name-before-property",
        tmx("3 1 4", objects(thing('name="well"', 0, 1, inner=properties(wet=True)))),
        entries('"wet=true" = "floor 2"', 'well = "floor 3"'),
    )
    yield (
        "inherited",
        tmx(
            "3 1 1 1 4",
            objects(
                thing('gid="5"', 1, 1),
                '<object template="door.tx" x="32" y="0"/>',
                thing('gid="6"', 1, 3, inner=properties(type="floor 2")),
            ),
            tiles=[tile(4, "key", colour="red"), tile(5, "moss")],
        )
        | {
            "door.tx": '<template><object type="door" width="16" height="16">'
            f"{properties(colour='red')}</object></template>"
        },
        entries('key = "key {colour}"', 'door = "door {colour}"'),
    )
    roles = "portal blue", "landing blue", "floor 3", "clear"
    newer = tmx("3 5 2 6 7 2 4", layer("0 0 0 0 0 8 0", "Top"), tiles=map(tile, range(4, 8), roles))
    yield "classes-as-roles", newer, ""
    yield (
        "classes-with-entries",
        newer,
        entries('"*" = "floor"', *(f'"{r}" = "{r}"' for r in roles)),
    )
    yield (
        "bridge",
        tmx("3 2 4", layer("0 5 0", "Top"), tiles=[tile(4, "bridge")]),
        entries('bridge = "clear"'),
    )
    yield (
        "doorway",
        tmx("3 2 2", objects(thing('type="door a"', 0, 1)), layer("0 0 4", "Top")),
        'holding = ["a"]',
    )
    yield (
        "wide-key-and-door",
        tmx(
            "1 1 3 1 1 4",
            objects(thing('type="key a"', 0, 0, 1, 2), thing('type="door a"', 0, 3, 1, 2)),
        ),
        'keys = "spent"\ncollect = ["a"]',
    )
    yield "small-object", tmx("3 1 1 4", objects(thing('type="floor 2"', 0.1, 2.1, 0.3, 0.3))), ""
    yield "thin-wall", tmx("3 1 4", objects(thing('type="wall"', 0, 1, 1, 0.125))), ""
    yield "large-start", tmx("1 1 1 1/1 1 1 4", objects(thing('type="start"', 0, 0, 2, 3))), ""
    yield "hidden-object", tmx("3 1 4", objects(thing('type="wall" visible="0"', 0, 1))), ""
    yield "layer-offset", tmx("3 1 4/1 1 1", layer("2 0 0/0 0 0", "Top", ' offsetx="14"')), ""
    shifted = tileset("rocks", 20, '<tileoffset x="0" y="16"/>', tile(0, "wall"))
    yield "drawing-offset", tmx("3 1 4/1 1 1", layer("0 20 0/0 0 0", "Top"), tilesets=shifted), ""
    yield (
        "floor-layer",
        tmx("3 1 4", layer("0 5 0", "Top"), tiles=[tile(4, collides=True)]),
        '[layers]\nTop = "floor"',
    )
    yield "one-way-over-wall", tmx("3 2 4", objects(thing('type="one-way right"', 0, 1))), ""
    ground = {"type": "tilelayer", "name": "Ground", "width": 4, "height": 1, "data": [1, 2, 3, 1]}
    colour = {"name": "colour", "type": "string", "value": "red"}
    box = {"y": 0, "width": 16, "height": 16}
    found = [box | {"x": 0, "type": "start"}, box | {"x": 48, "name": "way out"}]
    typed = [{"id": 1, "type": "key", "properties": [colour]}, {"id": 2, "class": "door red"}]
    sizes = {"tilewidth": 16, "tileheight": 16}
    document = {"orientation": "orthogonal", "width": 4, "height": 1} | sizes
    document["tilesets"] = [{"firstgid": 1, "name": "basic", "tiles": typed} | sizes]
    document["layers"] = [ground, {"type": "objectgroup", "name": "Things", "objects": found}]
    yield (
        "tmj-entries",
        {"map.tmj": json.dumps(document)},
        entries('"basic:0" = "floor"', 'key = "key {colour}"', '"way out" = "exit"'),
    )


def warned_tiled_maps():
    star = entries('"*" = "floor"')
    yield "catch-all-name", tmx("3 5 4", tiles=[tile(4, "stone_wall")]), star
    yield "catch-all-property", tmx("3 5 4", tiles=[tile(4, collides=True)]), star
    yield "catch-all-class", tmx("3 5 4", tiles=[tile(4, "floor 3")]), star
    yield "covered-role", tmx("3 5 4", layer("0 4 0", "Top"), tiles=[tile(4, "door a")]), ""
    yield "covered-wall", tmx("3 2 4", layer("0 5 0", "Top"), tiles=[tile(4, "floor 5")]), ""
    yield "empty-cells", tmx("3 1 0 4"), ""
    trees = tileset("trees", 20, tile(0, "wall"), size='tilewidth="16" tileheight="32"')
    yield "large-tile", tmx("3 1 4/1 20 1", tilesets=trees), ""
    yield "turned-tile", tmx(f"3 {5 | 1 << 31} 4", tiles=[tile(4, "one-way right")]), ""
    yield (
        "unused-tile-entry",
        tmx("3 1 4"),
        entries('lantern = "wall"', "[layers]", 'Sky = "ignore"'),
    )
    first, second = (tmx("3 20 4", tilesets=tileset(name, 20)) for name in ("moss", "sand"))
    yield "shifting-id", first | {"other.tmx": second["map.tmx"]}, entries('20 = "floor 2"')


def stored_files():
    return [*text_maps(), *tiled_maps(), *warned_tiled_maps()]
