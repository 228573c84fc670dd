"""Map text that is more than one symbol a cell, and the rules that say how to read it."""

import ctypes
import json
import pickle
import re

import numpy as np
import pytest

import gridescape as ge
from gridescape.model.errors import unknown

ROWS = ["#@.#", ".a#>"]
CELLS = [list(row) for row in ROWS]
DRAWN = "\n".join(ROWS)
NUMBERS = [[12, 3, -1, 12], [0, 5, 12, 40]]
BY_NUMBER = {12: "wall", 3: "start", -1: "floor", 0: "floor", 5: "key a", 40: "exit"}


def roles(level):
    height, width = level.shape
    return [[level.role((row, column)) for column in range(width)] for row in range(height)]


EXPECTED = roles(ge.parse(DRAWN))


@pytest.mark.parametrize(
    "text",
    [
        str(ROWS),
        str(CELLS),
        json.dumps(CELLS, indent=2).replace("\n", "\r\n"),
        str(tuple(map(tuple, CELLS))),
        "\n".join(map(str, CELLS)),
        repr(np.array(CELLS)),
        str(np.array(CELLS)),
        "[[#, @, ., #], [., a, #, >]]",
        f"Input: grid = {ROWS}",
        f"import numpy as np\nmaze = np.array({CELLS})",
        "# the cellar\nMAP: list[str] = [\n  '#@.#',  # top\n  # '####',\n  '.a#>',\n]\n",
        'grid = [list("#@.#"), list(".a#>")]',
        'const level = [\n\t"#@.#", // top\n\t/* [x] */ ".a#>"\n];',
        "char m[2][4] = {{'#','@','.','#'},\n{'.','a','#','>'}};",
        'static const char *m[] = {"#@.#", ".a#>"};',
        'vector<string> m = {{"#@.#"}, {".a#>"}};',
        'char[][] m = new char[][] {"#@.#".toCharArray(), ".a#>".toCharArray()};',
        'List<String> m = List.of("#@.#", ".a#>");',
        'string[] m = new string[2]\n{\n  "#@.#",\n  ".a#>"\n};',
        "char[,] m = new char[,] {{'#','@','.','#'}, {'.','a','#','>'}};",
        '-- it\'s the cellar\nlocal M = {name = "a", rows = {"#@.#", ".a#>"}}\nM.w = 4\nreturn M',
        "local m = [[\n#@.#\n.a#>\n]]",
        json.dumps({"name": "cave", "tags": ["easy", "dark"], "size": [2, 4], "rows": ROWS}),
        json.dumps({"level": {"map": DRAWN, "items": [{"x": 1}, {"x": 2}]}}),
        '"""The first level.\n\nIt is easy.\n"""\nM = """\\\n#@.#\n.a#>"""\nprint(M)',
        "def one():\n    return dedent('''\n    #@.#\n    .a#>\n    ''').strip().splitlines()",
        "export const m = `\n#@.#\n.a#>\n`.trim().split('\\n');\nexport default m;",
        'class A {\n  static String m = """\n    #@.#\n    .a#>""";\n  void f() { g(1); h(2); }\n}',
        '#include <stdio.h>\nchar *m = "#@.#\\n"\n  ".a#>\\n";\nint main() { return 0; }',
        'var m = "#@.#\\r\\n" +\n  ".a#>";',
        'var m = @"#@.#\n.a#>";',
        'const M: [&\'static str; 2] = ["#@.#", ".a#>"];',
        'var m = []string{"#@.#", ".a#>"}',
        "m = <<~MAP\n  #@.#\n  .a#>\nMAP\n",
        f"```python\nm = {ROWS}\n```",
        f"m = {CELLS}\nm = np.array(m)\nh, w = len(m), len(m[0]) - 1\nif m[0][1] == '@': go(h)",
        f"m = {ROWS}\nfor y, row in enumerate(m):\n    for c in row:\n        draw(c, y * 2)",
        '["\\u0023@.#",\xa0"\u200b.a#\\u003e"]',
        "\u200b#@\u200d.#\u2060\n.a#\ufe0f>\n\u200b",
    ],
)
def test_a_pasted_map(text):
    assert ge.parse(text) == ge.parse(DRAWN)


@pytest.mark.parametrize(
    ("program", "operation"),
    [
        ("np.transpose(MAP)", "np.transpose"),
        ("m = np.rot90(np.array(MAP), 1)", "np.rot90"),
        ("m = mirrored (MAP)", "mirrored"),
        ("local m = flip MAP", "flip"),
        ("np.array(MAP).T", ".T"),
        ("m = MAP[::-1]", "[::-1]"),
        ("m = MAP[0]", "[0]"),
        ("m = MAP\n  .reverse()", ".reverse"),
        ("m = list(zip(*MAP))", "*"),
        ("m = MAP * 3", "*"),
        ("m = [top] + MAP", "+"),
        ("m = [top, ...MAP]", ".."),
        ("m = [row[::-1] for row in MAP]", "[::-1]"),
        ("m = MAP\nm[0][2] = '#'", "m[0][2] ="),
        ("m = MAP\nm[0, 2], m[1, 1] = a, b", "m[0, 2], m[1, 1] ="),
        ("m = MAP\nm = other", "m ="),
        ("m = MAP\nm = m[1:]", "m ="),
        ("m = MAP\ndel m[0]", "del"),
        ("m = MAP\nm.append(wall)", ".append"),
        ("m = MAP\nrandom.shuffle(m)", "random.shuffle"),
        ("m = MAP\ng = np.array(m)\ng[1][1] = 0", "g[1][1] ="),
        ("self.m: Grid = MAP\nfor row in self.m:\n    row.reverse()", ".reverse"),
        ("const a = {rows: MAP};\nif (hard) { a.rows[0][2] = 1; }", "rows[0][2] ="),
        ("def one():\n    return MAP\nm = one()[::-1]", "[::-1]"),
        ("m = [reversed('#.@#'), list('.a#>')]", "reversed"),
        ('m = """\n#@.#\n.a#>\n""".replace("a", "#")', ".replace"),
        ('m = """\n#@.#\n.a#>\n""".strip("#")', ".strip"),
        ('m = "####\\n" // top\n  "#@.#\\n" ".a#>\\n";', "another string"),
    ],
)
def test_what_could_change_a_pasted_map_is_named(program, operation):
    with pytest.raises(ge.InputError, match=re.escape(f"{operation!r} could change the map")):
        ge.parse(program.replace("MAP", str(CELLS)))


def test_a_list_beside_a_drawing_is_not_the_map():
    rules = ge.Rules(legend=dict.fromkeys("012", "floor"), start=(0, 0), goal="edge")
    with pytest.raises(ge.InputError, match="line 3"):
        ge.parse("0110\n0110\ntraps = [[0, 1], [1, 2]]", rules)


@pytest.mark.parametrize("section", ["legend", "tiles"])
@pytest.mark.parametrize("twelve", ["1.2E+01", "1.20E+1", "12.0", "1.2e1"])
def test_a_number_as_a_spreadsheet_writes_it(section, twelve):
    level = ge.parse(f"{twelve},3,40", ge.Rules(**{section: BY_NUMBER}))
    assert roles(level) == [["wall", "start", "exit"]]


def test_a_csv_export_has_names_in_place_of_ids():
    tiles = {"hero": "start", "name=way out": "exit", 7: "key a"}
    level = ge.parse("rock,hero,-1,7,way out", ge.Rules(tiles=tiles, legend={"rock": "wall"}))
    assert roles(level) == [["wall", "start", "floor", "key a", "exit"]]


@pytest.mark.parametrize(
    ("flips", "direction"), [(0, "right"), (4, "left"), (2, "right"), (5, "down"), (3, "up")]
)
def test_a_flipped_one_way_points_where_it_is_drawn(flips, direction):
    text = f"3,{ctypes.c_int32(flips << 29 | 1).value},4"
    tiles = {1: "one-way right", 3: "start", 4: "exit"}
    assert ge.parse(text, ge.Rules(tiles=tiles)).role((0, 1)) == f"one-way {direction}"
    unturned = ge.parse(text, ge.Rules(tiles=tiles, allow=["turned-tile"]))
    assert unturned.role((0, 1)) == "one-way right"


@pytest.mark.parametrize("section", ["legend", "tiles"])
@pytest.mark.parametrize("between", [",", ", ", ";", "\t", " ", '","'])
def test_cells_of_several_characters(section, between):
    quote = '"' * ('"' in between)
    text = "".join(quote + between.join(map(str, row)) + quote + "\r\n" for row in NUMBERS)
    assert roles(ge.parse(text, ge.Rules(**{section: BY_NUMBER}))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        str(NUMBERS),
        repr(np.array(NUMBERS, np.int8)),
        str(np.array(NUMBERS, float)),
        "int[][] m = { new int[] {12, 3, -1, 12}, new int[] {0, 5, 12, 40} };",
        "12  3 -1 12\n 0  5 12 40",
        "\n".join(" ".join(f"{cell:.18e}" for cell in row) for row in NUMBERS),
    ],
)
def test_numbers_as_programs_print_them(text):
    assert roles(ge.parse(text, ge.Rules(legend=BY_NUMBER))) == EXPECTED


def test_a_csv_export_has_empty_and_flipped_tiles():
    rules = ge.Rules(tiles={"set:12": "wall", "set:3": "start", 4: "exit", "set:*": "floor 2"})
    level = ge.parse("-2147483636,03,-1,7,4,1073741836", rules)
    assert roles(level) == [["wall", "start", "floor", "floor 2", "exit", "wall"]]
    assert level.warnings == ()


def test_emoji_with_or_without_their_selectors():
    wizard = "🧙\u200d♂\ufe0f"
    legend = {"⬛\ufe0f": "wall", "⬜": "floor", wizard: "start", "1\ufe0f\u20e3": "exit"}
    level = ge.parse(f"⬛{wizard}⬜\ufe0f1\ufe0f\u20e3", ge.Rules(legend=legend))
    assert roles(level) == [["wall", "start", "floor", "exit"]]


def test_an_invisible_symbol_or_a_bracket_in_the_legend_is_a_cell():
    rules = ge.Rules(legend={"\u200b": "floor", "[": "wall", "]": "wall"})
    assert roles(ge.parse("[@\u200b>]", rules)) == [["wall", "start", "floor", "exit", "wall"]]
    with pytest.raises(ge.InputError, match="line 2, column 3: this row has 2 cells"):
        ge.parse("[@>]\n[]\n[..]", rules)


def test_a_moving_ai_map():
    text = "type octile\r\nwidth 4\r\nheight 2\r\nmap\r\n.GS@\r\nTWO.\r\n"
    rules = ge.Rules(start=(0, 0), exits=[(1, 3)])
    assert roles(ge.parse(text, rules)) == [
        ["start", "floor", "floor", "wall"],
        ["wall", "wall", "wall", "exit"],
    ]
    assert ge.parse(text, ge.Rules(goal="edge", start=(0, 0), legend={"W": "floor 3"})).find(
        "floor 3"
    ) == [(1, 1)]


def test_a_real_moving_ai_map(data):
    path = data / "maps/16room_000.map"
    level = ge.load(path, ge.Rules(start=(1, 1), goal="edge"))
    rows = path.read_text().splitlines()[4:]
    assert level.walkable.tolist() == [[cell == "." for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("@.?>", {}, r"""under \[legend\] in a rules file, such as "\?" = "wall\""""),
        ("@0>", {}, "'0' has no role. Give"),
        ("#####\n#@  #\n# # #\n###>#", {}, "line 2, column 3: unknown symbol: a space"),
        ("# # #\n@   #\n# > #", {}, r"has 2 cells.*If a space is a cell.*\[legend\]"),
        ("12,3\n40,13", {"legend": BY_NUMBER}, "line 2, column 4: unknown symbol: '13'"),
        ("12,3\n40,13", {"tiles": BY_NUMBER}, "line 2, column 4: tile '13' has no role"),
        ("\t3\t12\n12\t40\t", {"legend": BY_NUMBER}, "line 2, column 1: this row is indented"),
        ("12,3\n40,n/a", {"tiles": BY_NUMBER}, "line 2, column 4: tile 'n/a' has no role"),
        ("12,3", {"tiles": BY_NUMBER, "legend": {3: "exit"}}, r"another in \[tiles\]"),
        ('["@.", "?>"]', {}, "line 1, column 9: unknown symbol"),
        ('["@.", "@>"]', {}, "line 1, column 9: a second start; the first is in row 1"),
        ("[['@', '>'],\n ['.', 7]]", {}, "line 2, column 8: unknown symbol: '7'"),
        ("[['@', '>'], ['.']]", {}, "line 1, column 16: this row has 1 cell"),
        ("[['@', '>'], ['.', '.']", {}, "line 1, column 1: this '.' is never closed"),
        ("[['@', '>'], ['.'] * 2]", {}, "expected a list of rows"),
        ("a = ['@>']\nb = ['..']", {}, "line 2, column 5: this could be the map.*line 1"),
        ("[3, 40]", {"legend": BY_NUMBER}, "expected a list of rows"),
        ("[" * 10_000, {}, "nested too deeply"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", {}, "line 4: the header says 2 rows"),
        ("type octile\nheight 1\nwidth 3\nmap\n..", {}, "line 5.*the header says 3"),
        ("type octile\nheight 1\nwidth 2\nmap\n..", {}, "no start.*--start"),
        ('{"__header__": {"app": "LDtk"}}', {}, "LDtk"),
        ('{"compressionlevel": -1, "data": [[1], [2]]}', {}, "by its path"),
        ('return {tilewidth = 8, tilesets = {}, data = {"@>", ".."}}', {}, "Tiled's export"),
        ('f("m", {"tilewidth": 8, "tilesets": [], "d": ["@>", ".."]});', {}, "Tiled's export"),
        ("m = ['@', '.',\n'.', '>']", {}, "expected a list of rows"),
        ("[['@',,'>'], ['.',,'.']]", {}, "unknown symbol: ','"),
        ('m = {"@.",\n#ifdef EASY\n"..",\n#endif\n"#>"};', {}, "expected a list of rows"),
        ('m = [WALL, "@.", ".>"]', {}, "expected a list of rows"),
        ('[["@.", ".>"], ["@#", "#>"]]', {}, "Keep only one"),
        ('{"rows": ["@.", ".>"], "traps": [[0, 1], [1, 0]]}', {}, "Keep only one"),
        ('a = """\n@>\n..\n"""\nb = ["@#", "#>"]', {}, "line 5, column 5: this could be"),
        ('x = 1\nm = """\n  @.\n  ?>\n"""', {}, "line 4, column 3: unknown symbol"),
        ("3,4\n-2.15E+09,-1", {"tiles": {3: "start", "*": "floor"}}, "lost digits"),
        ("3,4\nrock,-1", {"tiles": {3: "start", "*": "floor"}}, "tile 'rock' has no role"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_map_names_its_cause(text, settings, message):
    with pytest.raises(ge.InputError, match=message):
        ge.parse(text, ge.Rules(**settings))


LEVELS = """
time_limit = 1
[legend]
x = "wall"
[hazards.water]
delay = 5
[levels."boss-*"]
time_limit = 9
legend.y = "floor"
hazards.water.speed = 0.5
[levels."late/boss-2"]
time_limit = 20
"""


@pytest.mark.parametrize(
    ("name", "time_limit"),
    [("a.txt", 1), ("boss-1/a.txt", 1), ("boss-2.txt", 9), ("late/boss-2.txt", 20)],
)
def test_rules_for_some_levels(write, name, time_limit):
    rules = ge.load_rules(write("game.toml", LEVELS))
    assert pickle.loads(pickle.dumps(rules)) == rules != ge.Rules(time_limit=1)
    level, is_boss = ge.load(write(name, "x@y>"), rules), time_limit > 1
    water = level.rules.hazards["water"]
    assert level.rules.time_limit == time_limit
    assert roles(level) == [["wall", "start", "floor" if is_boss else "key y", "exit"]]
    assert (water.speed, water.delay, water.exit) == (0.5 if is_boss else 1, 5, "dry")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[levels.a]\ngaol = "edge"', "line 2, column 1: for the levels 'a'.*Did you mean 'goal'"),
        ("[levels.a]\ntime_limit = -1", "line 2.*0 or more, not -1$"),
        ("[levels.a.hazards.fire]\nsped = 1", "line 2.*Did you mean 'speed'"),
        ("[levels.a.levels.b]", "unknown entry 'levels'"),
        ("[levels]\na = 3", "must be a table"),
        ('allow = ["catchall"]', "Did you mean 'catch-all'"),
        ('[legend]\nx = "clear"', "unknown role 'clear'. Choose"),
        ('[tiles]\nx = "dor {colour}"', "Did you mean 'door {colour}'"),
        ('[legend]\n"⬛" = "wall"\n"⬛\ufe0f" = "floor"', "two roles"),
        ("\n" + "a." * 20_000 + "a = 1", "line 2.*limit of 16 levels"),
        ("[" + '"a=" . ' * 20_000 + "a]", "limit of 16 levels"),
        ("a = " + "[{b = " * 20_000, "limit of 16 levels"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_rules_file_names_its_cause(write, text, message):
    with pytest.raises(ge.InputError, match=message):
        ge.load_rules(write("game.toml", text))


def test_dots_in_strings_and_comments_are_no_nesting(write):
    name = "a.[" * 30
    text = f"# {name}\nholding = ['{name}', \"{name}\", '''\n{name}''']"
    assert ge.load_rules(write("game.toml", text)).holding == (name,) * 3


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        *(("gaol", "goal"), ("GOAL", "goal"), ("timelimit", "time_limit"), ("diag", "diagonal")),
        *((name, None) for name in ("gravity", "x", "", "lives", "title", "boj1234", 7)),
    ],
)
def test_only_what_is_near_is_offered(name, meant):
    message = unknown("entry", name, ["goal", "time_limit", "diagonal", "moves", "boj1194"])
    assert message.split(". ")[1].startswith(f"Did you mean {meant!r}?" if meant else "Choose")


def test_start_and_exit_on_the_command_line(command, write):
    path = write("a.txt", "@...#>")

    def moves(*words):
        return json.loads(command("solve", path, "--json", *words)[1])["moves"]

    assert moves() is None
    assert moves("--exit", "0,3") == "RRR"
    assert moves("--start", "0,1", "--exit", "0,3", "--exit", "(0, 0)") == "L"
    assert command("replay", path, "R", "--start", "0,2", "--exit", "0,3")[0] == 0
    assert command("audit", path, "--exit", "0,3")[0] == 0
    for words, message in [
        ("--start 0,4", "on 'wall'"),
        ("--exit 1,0", "off"),
        ("--exit 1", "0,4"),
    ]:
        status, _, errors = command("solve", path, *words.split())
        assert status == 2 and message in errors
