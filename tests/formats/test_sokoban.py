"""Sokoban collections as people publish them, and routes in LURD notation."""

import json
import re

import pytest

import gridescape as ge
from gridescape.formats.map_file import MapFile

SOKOBAN = ge.Rules(format="sokoban")
SYMBOLS = {
    "wall": "#",
    "floor": " ",
    "start": "@",
    "start on plate goal": "+",
    "crate": "$",
    "crate on plate goal": "*",
    "plate goal": ".",
}
RAGGED = "  ####\n###  #\n#@$ .#\n#  *##\n#####"
WALLED = "######\n###  #\n#@$ .#\n#  *##\n######"
ONE, TWO = "#####\n#@$.#\n#####", "######\n#+$  #\n#    #\n######"


def drawn(level):
    height, width = level.shape
    rows = ("".join(SYMBOLS[level.role((r, c))] for c in range(width)) for r in range(height))
    return "\n".join(rows)


BOARDS = {
    "ragged rows": RAGGED,
    "CRLF and a byte-order mark": "\ufeff" + RAGGED.replace("\n", "\r\n") + "\r\n",
    "hyphens": RAGGED.replace(" ", "-"),
    "underscores": RAGGED.replace(" ", "_"),
    "padded with hyphens": RAGGED.replace(" ", "-") + "-",
    "no-break spaces": RAGGED.replace(" ", "\xa0"),
    "an indent": "    " + RAGGED.replace("\n", "\n    "),
    "an indent of tabs": "\t" + RAGGED.replace("\n", "\n\t"),
    "a blank line after each row": RAGGED.replace("\n", "\n\n"),
    "letters": RAGGED.translate(str.maketrans("@$*", "pbB")),
    "run lengths": "2-4#\n3#2-#\n#@$-.#\n#2-*2#\n5#",
    "run lengths on one line": "2-4#|3#2-#|#@$-.#|#2-*2#|5#",
    "groups": "2-2(2#)|3#2-#|#@$-.#|#2-*2#|5#|",
    "rules of stars": f"********\n{RAGGED}\n********",
    "a title between walls": f"## 12 ##\n{RAGGED}",
    "notes with its symbols": f"; by a@b.c, for $5 #1\n{RAGGED}\nSolution: 2R\nPush * to .",
}


@pytest.mark.parametrize("form", BOARDS)
def test_a_board(write, form):
    assert drawn(ge.load(write("a.xsb", BOARDS[form]))) == WALLED


COLLECTIONS = {
    "comments before": f"; My set\n; by me\n\n; Hall\n\n{ONE}\n\n; Attic\n\n{TWO}\n",
    "comments after": f"{ONE}\n; Hall\n\n{TWO}\n; Attic\n",
    "bare titles": f"Hall\n{ONE}\n\nAttic\n{TWO}",
    "no blank lines": f"Hall\n{ONE}\nAttic\n{TWO}",
    "numbers and quotes": f"; 1 'Hall'\n\n{ONE}\n\n; 2 'Attic'\n\n{TWO}",
    "fields before": f"Title: Hall\nAuthor: Me\n{ONE}\n\nTitle: Attic\nAuthor: Me\n{TWO}",
    "fields after": f"Title: Set\n\n{ONE}\nTitle: Hall\nAuthor: Me\n\n{TWO}\nTitle: Attic\n",
    "solutions": f":: remark\n\nHall\n\n{ONE}\n\nSolution:\nR\n\nAttic\n\n{TWO}\n\ndrruL\n",
    "a line each": "Hall\n5#|#@$.#|5#\nAttic\n6#|#+$2-#|#4-#|6#",
}


@pytest.mark.parametrize("form", COLLECTIONS)
def test_a_collection(write, command, form):
    path = write("set.sok", COLLECTIONS[form])
    assert list(map(drawn, ge.load_all(path))) == [ONE, TWO]
    for label, lurd in [("Hall", "R"), ("Attic", "drruL"), ("2", "drruL")]:
        assert json.loads(command("solve", path, "--level", label, "--json")[1])["lurd"] == lurd


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Just a note", "no Sokoban board"),
        ("#####\n# $.#\n#####", "no player"),
        ("######\n#@$.@#\n######", "start"),
        ("#####\n#@$ #\n#####", "plate"),
        ("######\n#@$?.#\n######", r"line 2.*'\?'"),
        ("#####\n#@$.\n#####", "walls are open"),
        ("#####\n#@$.#\n#   # tricky\n#####", "Line 3 was read as a note"),
        ("5#|#@$.#|2(2##", "never closed"),
        ("99999999#|#@$.#|5#", "limit"),
        (f"{ONE}\n\n{TWO}", "2 levels"),
    ],
)
def test_a_faulty_board_is_refused(text, words):
    with pytest.raises(ge.InputError, match=words):
        ge.parse(text, SOKOBAN)


def test_a_board_under_another_ending_is_recognised(write):
    with pytest.raises(ge.InputError, match='format = "sokoban"'):
        ge.load(write("a.txt", RAGGED))


def test_the_format_sets_the_goal_and_allows_a_restart():
    level = ge.parse(TWO, SOKOBAN)
    assert (level.rules.goal, level.rules.can_restart) == ("plates", True)
    assert ge.audit(level).passed
    assert ge.audit(ge.parse(TWO, ge.Rules(format="sokoban", can_restart=False))).softlock


def test_an_audit_goes_on_past_a_faulty_board(write, command):
    path = write("set/a.XSB", f"{ONE}\n\n#####\n# $.#\n#####\n\n#####\n#$@.#\n#####\n\n{TWO}")
    status, output, _ = command("audit", path.parent, "--json")
    rows = json.loads(output)["levels"]
    assert [row["result"] for row in rows] == ["passed", "bad-file", "unwinnable", "passed"]
    assert (status, rows[2]["reason"]) == (2, "stuck")


def test_lurd_is_printed(write, command):
    assert "Moves: DRRUL\nLURD: drruL\n" in command("solve", write("a.xsb", TWO))[1]
    assert json.loads(command("solve", write("a.txt", "@>"), "--json")[1])["lurd"] is None


@pytest.mark.parametrize(
    ("moves", "status"),
    [("drruL", 0), ("d2ruL", 0), ("2(du)d2r u L", 0), ("RR", 1), ("d2(r", 2), ("dr2", 2)],
)
def test_lurd_is_replayed(write, command, moves, status):
    assert command("replay", write("a.xsb", TWO), moves)[0] == status


def test_run_lengths_are_replayed_in_python():
    assert ge.replay(ge.parse(TWO, SOKOBAN), "d2ruL").moves == "DRRUL"


@pytest.mark.parametrize(("name", "count"), [("Microban", 155), ("boxoban-medium", 100)])
def test_published_collections(data, name, count):
    path = data / "levels" / "sokoban" / f"{name}.txt"
    levels = [stored.read() for stored in MapFile(path, SOKOBAN).levels]
    assert len(levels) == count
    assert all(len(one.find("crate")) == len(one.find("plate goal")) for one in levels)
    lines = path.with_suffix(".tsv").read_text().splitlines()[1:4]
    assert [ge.solve(one).steps for one in levels[:3]] == [int(line.split()[1]) for line in lines]


@pytest.mark.parametrize("pattern", ["Second", "second", "Sec*", "2", "#2"])
def test_a_par_for_a_board_without_its_file_is_not_dropped(tmp_path, pattern):
    board = "#####\n#@$.#\n#####\n"
    (path := tmp_path / "tiny.xsb").write_text(f"; First\n{board}\n; Second\n{board}")
    with pytest.raises(ge.InputError, match=re.escape(f'"tiny#{pattern.lstrip("#")}"')):
        ge.load_all(path, ge.Rules(levels={pattern: {"par": 7}}))
    levels = ge.load_all(path, ge.Rules(levels={"tiny#Second": {"par": 7}}))
    assert [ge.audit(level).passed for level in levels] == [True, False]
