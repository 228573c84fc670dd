"""The settings for map text, and the text that is refused until they or an edit settle it."""

import subprocess
import sys
import tomllib

import pytest

import gridescape as ge

SPACE = {" ": "floor"}
EMPTY = {"": "floor"}
DIGITS = dict.fromkeys("012345", "floor")
COINS = {"legend": {"$": "key coin"}, "collect": ["coins"]}
SYMBOLS = {"floor": ".", "wall": "#", "start": "@", "exit": ">"}


def drawn(level):
    rows, columns = map(range, level.shape)
    return "/".join("".join(SYMBOLS[level.role((r, c))] for c in columns) for r in rows)


def refusal(text, **settings):
    with pytest.raises(ge.InputError) as caught:
        ge.parse(text, ge.Rules(**settings))
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("@.\n...>\n.", {"ragged": True}, "@.##/...>/.###"),
        ("  @,.\n  .,.,>", {"ragged": True}, "@.#/..>"),
        ("[['@'], ['.', '>']]", {"ragged": True}, "@#/.>"),
        (" ###\n#@ >#\n ###", {"ragged": True, "legend": SPACE}, ".####/#@.>#/.####"),
        ("; a\n@.\n  ; b\n.>\n;", {"comment": ";"}, "@./.>"),
        ('"; a, b",\n@,>', {"comment": ";"}, "@>"),
        ("# the cave\n#@>#", {"comment": "# "}, "#@>#"),
        ('; it\'s (so\nm = ["@.",\n; "##",\n".>"]', {"comment": ";"}, "@./.>"),
        ('m = """\n; a\n@.\n.>\n"""', {"comment": ";"}, "@./.>"),
        ("\n@.\n.>\n\n", {"pack": True}, "@./.>"),
        ('import a\n\nm = ["@.",\n\n".>"]', {"pack": True}, "@./.>"),
        *(
            ("#,,@,\n,,,\n,,>,#".replace(",", between), {"legend": EMPTY}, "#.@./..../..>#")
            for between in (",", ";", "\t", ", ")
        ),
        ('"@","",">"\r\n"","#",""\r\n', {"legend": EMPTY}, "@.>/.#."),
        (",,\n,@,>\n,,", {"legend": {"": "wall"}}, "###/#@>/###"),
        ("[['@', '', '>']]", {"legend": EMPTY}, "@.>"),
        ("@ . >\n# # #", {"legend": EMPTY}, "@.>/###"),
        ("\t@.>\n\t###", {"legend": EMPTY}, "@.>/###"),
        ("3,,4", {"legend": {"": "wall"}, "tiles": {3: "start", 4: "exit"}}, "@#>"),
    ],
)
def test_the_settings(text, settings, expected):
    assert drawn(ge.parse(text, ge.Rules(**settings))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "@.\n.>\n\n@#\n#>\n",
        "\n; one\n\n@.\n.>\n \n\n; two\n@#\n#>\n\n; the end",
        "@,.\n.,>\n,\n@,#\n#,>",
        "@.\r\r\n.>\r\r\n\r\r\n@#\r\r\n#>\r\r\n",
        'levels = """\n@.\n.>\n\n@#\n#>\n"""',
        "3,-1\n-1,4\n\n3,1\n1,4",
    ],
)
def test_a_pack(text, write):
    rules = ge.Rules(pack=True, comment=";", tiles={1: "wall", 3: "start", 4: "exit"})
    assert list(map(drawn, ge.load_all(write("a.txt", text), rules))) == ["@./.>", "@#/#>"]
    with pytest.raises(ge.InputError, match=r"2 levels.*load_all"):
        ge.parse(text, rules)


def test_a_line_of_stray_spaces_parts_levels_where_a_space_is_floor(write):
    levels = ge.load_all(write("a.txt", "@. >\n \n@# >"), ge.Rules(pack=True, legend=SPACE))
    assert list(map(drawn, levels)) == ["@..>", "@#.>"]


@pytest.mark.parametrize("text", ["", "; one\n\n; two"])
def test_a_pack_with_no_level_is_empty(text):
    assert refusal(text, pack=True, comment=";").endswith("one row on each line")


def test_each_level_of_a_pack_has_its_own_rules_and_the_lines_of_the_file(write):
    path = write("a.txt", "@>\n\n; two\n@.\n?>")
    with pytest.raises(ge.InputError, match=r"a.txt#2: line 5, column 1: unknown"):
        ge.load_all(path, ge.Rules(pack=True, comment=";"))
    rules = ge.Rules(pack=True, comment=";", levels={"a#2": {"legend": {"?": "wall"}}})
    assert list(map(drawn, ge.load_all(path, rules))) == ["@>", "@./#>"]


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ("@.\n..>", {"ragged": True}),
        ("; one\n@.>", {"comment": ";"}),
        ("@.>\n// the end", {"comment": "//"}),
        ("# my cave\n#@>#", {"comment": "# "}),
        ("@.>\n\n@#>", {"pack": True}),
        ("#,#,#\n@,,>", {"legend": EMPTY}),
        ("#,#,#\n@,>,", {"legend": EMPTY}),
        ("; one\n@.>\n\n; two\n@#>", {"comment": ";", "pack": True}),
        ("; one\n@.>\n.\n\n@#>\n.", {"comment": ";", "pack": True, "ragged": True}),
        ("  ###\n###.##\n#@  >#\n######", {"ragged": True, "legend": SPACE}),
        ("Dungeon\n@.>\n...", {}),
        ("Cave\n\n@.>\n...", {}),
        ("@.>\n?..", {}),
        ("#####\n#@.>#\n# ab#\n#####", {"legend": SPACE}),
    ],
)
def test_an_error_proposes_the_lines_that_make_a_file_readable(text, proposed, write):
    assert tomllib.loads(refusal(text).partition("\n")[2]) == proposed
    if proposed:
        assert ge.load_all(write("a.txt", text), ge.Rules(**proposed))


@pytest.mark.parametrize("size", ["2 3", "3,2", "2x3", "2", "2\n3", "2 3 9 "])
@pytest.mark.parametrize("ragged", [False, True])
def test_a_line_with_the_size_is_named(size, ragged):
    message = refusal(f"{size}\n@ 1 > 1\n0 0 0 0", legend=DIGITS, ragged=ragged)
    assert "size" in message and "ragged =" not in message


@pytest.mark.parametrize(
    ("text", "settings", "kind"),
    [
        (" @#\n #>", {"legend": SPACE}, "blank-columns"),
        ("#@ \n>. ", {"legend": SPACE}, "blank-columns"),
        ("@ # #\n#   >", {"legend": SPACE}, "blank-columns"),
        ("@#>\n   ", {"legend": SPACE}, "blank-columns"),
        ("@,#\n#,>", {"legend": {",": "floor 5"}}, "blank-columns"),
        ("@ .\n. >", {"legend": {" ": "wall"}}, "blank-columns"),
        ("... \n.@. \n... ", {"legend": {" ": "wall"}, "goal": "edge"}, "blank-columns"),
        (",,\n@,#,>", {"legend": EMPTY}, "blank-columns"),
        ("#,@,\n#,#,\n#,>,", {"legend": EMPTY}, "blank-columns"),
        ("@   # .\n. #   >", {}, "blank-columns"),
        ("@  \n##.>", {"legend": SPACE, "ragged": True}, "blank-columns"),
        ("@#.\n   \n.#>", {"legend": SPACE, "pack": True}, "blank-columns"),
        (" ####\n #.>#\n ####", {"legend": SPACE, "start": (1, 2)}, "blank-columns"),
        ("#####\n#@.\n#####", {"ragged": True, "goal": "edge"}, "empty-cells"),
        ("##\n#@.#\n####", {"ragged": True, "goal": "edge"}, "empty-cells"),
        ("cave\n@##>", {}, "title-row"),
        ("@#>\nend", {}, "title-row"),
        ("A,B,C\n@,#,>", {}, "title-row"),
        ("cave\n####\n@..k", {"goal": "keys"}, "title-row"),
        ("Cave 1\n@####>", {"legend": SPACE | DIGITS}, "title-row"),
        ("# cave\n.@###>", {"legend": SPACE}, "title-row"),
        ("Dungeon\n@#>", {"ragged": True}, "title-row"),
        ("0123\n@##>", {"legend": DIGITS}, "title-row"),
        ("@##>\n0123", {"legend": DIGITS}, "title-row"),
        ('"1","2","3"\r\n@,#,>', {"legend": DIGITS}, "title-row"),
        (",0,1,2\n0,@,#,>", {"legend": DIGITS | EMPTY}, "title-row"),
        ("0,@\n1,#\n2,#\n3,>", {"legend": DIGITS}, "title-row"),
        ("2 2\n@ #\n# >", {"legend": DIGITS}, "title-row"),
        ("0,1,2\n7,8,9", {"tiles": {7: "start", 9: "exit", "*": "floor"}}, "title-row"),
        (".@..\n####\n..>.", {"comment": "#"}, "title-row"),
        ("@;.;.\n;#;#\n.;.;>", {"comment": ";", "legend": {"": "wall"}}, "title-row"),
        ("1,7,2", {"tiles": {1: "start", 2: "exit", "rock": "wall", "*": "floor"}}, "catch-all"),
        ("1,ledge,2", {"tiles": {1: "start", 2: "exit", "ledge": "one-way up"}}, "turned-tile"),
        ("@$>", COINS, "near-miss"),
        ("['@$>']", COINS, "near-miss"),
        ("a@A>", {"doors": {"A": {"needs": 2}}}, "near-miss"),
    ],
)
def test_what_could_be_two_levels_is_refused_until_it_is_allowed(text, settings, kind):
    notes = refusal(text, **settings).partition("\n")[2]
    assert f'allow = ["{kind}"]' in notes
    tomllib.loads(notes)
    assert kind not in [w.kind for w in ge.parse(text, ge.Rules(**settings, allow=[kind])).warnings]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("## ##\n#@ >#\n## ##", {"legend": SPACE}),
        (" ####\n #@>#\n ####", {"legend": SPACE}),
        (",,,\n,#,#,#\n,#,@,>", {"legend": EMPTY}),
        (" @ #\n # >", {}),
        ("@,#\n#.>", {"legend": {",": "floor 5"}}),
        ("cave\n####\n@..>", {}),
        ("abc\n@..", {"goal": "keys"}),
        ("abA\n@B>", {}),
        ("0132\n@##>", {"legend": DIGITS}),
        ("[[0, 1, 2], ['@', 1, '>']]", {"legend": DIGITS}),
        ("0,1,2\n7,8,9", {"tiles": {0: "start", 9: "exit", "*": "floor"}}),
        ("1,2,3,7", {"tiles": {1: "start", 2: "exit", 3: "wall", "rock": "wall", "*": "floor"}}),
        ("#.##\n#@#\n###", {"ragged": True, "goal": "edge"}),
    ],
)
def test_what_is_clear_or_out_of_reach_is_read(text, settings):
    assert ge.parse(text, ge.Rules(**settings)).start is not None


def test_a_refusal_lists_every_place():
    message = refusal(" cave \n @##> \n  fin ", legend=SPACE)
    assert all(words in message for words in ("Line 1", "Line 3", "The start", "The end"))


def test_an_exports_refusal_has_a_line_for_each_tile():
    tiles = {"1": "start", "2": "exit", "rock": "wall", "*": "floor"}
    proposed = tomllib.loads(refusal("1,7,2\n18,-1,-1", tiles=tiles).partition("\n")[2])["tiles"]
    assert drawn(ge.parse("1,7,2\n18,-1,-1", ge.Rules(tiles=tiles | proposed))) == "@#>/#.."


def test_ragged_rows_past_the_limit_are_refused_before_they_are_filled():
    assert "limit of 100,000,000" in refusal("@>" + "." * 20_000 + "\n." * 20_000, ragged=True)


@pytest.mark.processes
def test_a_clean_map_needs_no_numpy():
    program = "import gridescape as ge, sys; ge.parse('@a.\\n#A>'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"False"


@pytest.mark.parametrize("row", ["BBaac", "cab..", "ABACb", "Bca..", "acbbc", "aCcAc"])
def test_a_row_of_keys_and_doors_is_no_title(row):
    for goal in ("exit", "keys"):
        assert ge.parse(f"{row}\n@...>", ge.Rules(goal=goal)).shape == (2, 5)
