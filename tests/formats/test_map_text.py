import pytest

import gridescape as ge

ROWS = ["@.a#.", ".#A>.", "~...#"]
CLEAN = "\n".join(ROWS) + "\n"


def dressed(between="", before="", after="", end="\n"):
    return "".join(before + between.join(row) + after + end for row in ROWS)


@pytest.mark.parametrize(
    "text",
    [
        dressed(end="\r\n"),
        dressed(end="\r"),
        dressed(end="\n\n"),
        dressed(",", end="\r\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.strip(),
        f"\n \n{CLEAN}\n\t\n",
        dressed(after="  "),
        dressed(after="\xa0"),
        dressed(before="    "),
        dressed(before="\t"),
        CLEAN.replace("\n", " \n", 1),
        *(dressed(between) for between in (",", ";", "\t", " ", ", ", "\xa0", "  ", " ; ")),
        dressed(",", after=",,") + ",,,,,,\n",
        ",,,,,\n" + dressed(",", before=","),
        dressed('","', before='"', after='"', end="\r\n"),
        "\ufeff" + dressed(" ", before="  ", after=" ", end="\r\n"),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(text, write):
    assert ge.parse(text) == ge.load(write("map.txt", text)) == ge.parse(CLEAN)


@pytest.mark.parametrize("text", ["@,>", "@ >", "@;>;", "@\t>"])
def test_a_separated_single_row(text):
    assert ge.parse(text) == ge.parse("@>")


@pytest.mark.parametrize("text", ["@\n.\n>", "@,\n.,\n>,", " @ \n . \n > ", '"@"\n"."\n">"'])
def test_a_single_column(text):
    assert ge.solve(ge.parse(text)).moves == "DD"


@pytest.mark.parametrize("symbol", ", ;\t")
def test_a_separator_in_the_legend_is_a_cell(symbol):
    rules = ge.Rules(legend={symbol: "floor"}, allow=["blank-columns"])
    assert ge.solve(ge.parse(symbol.join("@.>"), rules)).steps == 4


def test_symbols_beyond_ascii():
    rules = ge.Rules(legend={"벽": "wall", "🔑": "key 금", "🚪": "door 금"})
    assert ge.solve(ge.parse("🔑@🚪>\n벽벽벽벽", rules)).moves == "LRRR"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the map is empty"),
        (" \n\n", "the map is empty"),
        ("@..\n..\n..>", "line 2, column 3: this row has 2 cells, but the rest of the map has 3"),
        ("\n\n  @.?\n  ..>", r"line 3, column 5: unknown symbol: '\?'"),
        ("@,.,.\n.,!,>", "line 2, column 3: unknown symbol"),
        ("@,.,.\n.,,>", "line 2.*cell 2 of this row is empty"),
        ("@.\x1b>", r"unknown symbol: '\\x1b'"),
        ("@\uff03>", "Did you mean '#'"),
        ("..>", "no start. Mark one cell with '@'"),
        ("@.>\n.@.", "line 2, column 2: a second start; the first is on line 1"),
        ("@..", "no exit.*Mark one cell with '>'"),
        ("Level 1\n@.>\n...", "line 1.*title"),
        ("Dungeon\n@.>\n...", "line 1.*title"),
        ("Level\n#####\n#@.>#", "line 1.*title"),
        ('<?xml version="1.0"?>', "by its path"),
        ("2 3\n@.>\n...", "line 1.*header"),
        ("@.>\n\n...", "line 2: a blank line inside"),
        ("@.>\n\n...\n\n.?.", "line 5, column 2: unknown symbol"),
        ("@.>\n ...\n...", "line 2.*indented"),
    ],
)
def test_a_bad_map_names_its_cause(text, message):
    with pytest.raises(ge.InputError, match=message):
        ge.parse(text)


@pytest.mark.parametrize(
    ("content", "place"),
    [(b"@.>\n.\xe9.", "line 2, column 2"), ("@.>".encode("utf-16"), "line 1, column 1")],
)
def test_a_file_must_be_utf8(write, content, place):
    with pytest.raises(ge.InputError, match=f"map.txt: {place}: this is not UTF-8"):
        ge.load(write("map.txt", content))


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "absent.txt", tmp_path):
        with pytest.raises(ge.InputError, match="cannot be read"):
            ge.load(path)


def test_a_map_past_the_limit_is_refused():
    with pytest.raises(ge.InputError, match="limit of 100,000,000 cells"):
        ge.parse("@>" + "." * 9_999 + ("\n" + "." * 10_001) * 9_999)
