"""Which files, levels and rules a command takes, and which files it must leave alone."""

import io
import json
import os
import sys
from pathlib import Path

import pytest
from PIL import Image
from tiled_maps import csv, tmx

import gridescape as ge

SPENT, LOST = 'keys = "spent"', "Aa@A>"
MAP = tmx(csv([0] * 8), '<tileset firstgid="1" source="art/set.tsx"/>')
ENDS = "--start", "0,0", "--exit", "0,3"

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links there need a privilege")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def results(command):
    def results(*words):
        rows = json.loads(command("audit", *words, "--json")[1])["levels"]
        return {Path(row["file"]).name: row["result"] for row in rows}

    return results


def test_the_levels_of_a_pack(command, write, results):
    write("pack.txt", "@>\n\n@?>\n\n@..>\n")
    write("rules.toml", 'pack = true\n[levels."pack#3"]\ntime_limit = 1')
    assert results("pack.txt", "--pictures", "out") == {
        "pack.txt#1": "passed",
        "pack.txt#2": "bad-file",
        "pack.txt#3": "unwinnable",
    }
    assert os.listdir("out") == ["pack.txt-3.png"]
    assert [command("solve", "pack.txt", "--level", n)[0] for n in "1234"] == [0, 2, 1, 2]
    assert command("replay", "pack.txt", "R", "--level", 1)[0] == 0
    assert "3 levels. Choose one with --level" in command("solve", "pack.txt")[2]


def test_load_takes_one_level_and_load_all_any_number(write):
    path, rules = write("pack.txt", "@>\n\n@.>"), ge.Rules(pack=True)
    assert ge.load_all(path, rules) == [ge.parse("@>", rules), ge.parse("@.>", rules)]
    assert ge.load_all(write("one.txt", "@>")) == [ge.load("one.txt")]
    with pytest.raises(ge.InputError, match=r"2 levels.*load_all"):
        ge.load(path, rules)


def test_the_nearest_rules_file_is_used_and_none_higher(command, write, results):
    for name in ("game/a.txt", "game/cave/b.txt", "game/free/c.txt"):
        write(name, LOST)
    write("game/Rules.toml", SPENT)
    write("game/free/rules.toml", "")
    for top in ("game", "game/", Path.cwd() / "game", "."):
        assert results(top) == {"a.txt": "soft-lock", "b.txt": "soft-lock", "c.txt": "passed"}
    assert results("game/cave") == results("game/cave/b.txt") == {"b.txt": "passed"}
    assert set(results("game", "--rules", "game/free/rules.toml").values()) == {"passed"}
    status, _, errors = command("replay", "game/a.txt", "LLRRRR")
    assert status == 1 and f"using the rules in {Path('game/Rules.toml')}" in errors
    assert ge.load("game/a.txt").rules == ge.Rules()


@pytest.mark.parametrize(
    ("pattern", "others", "status"),
    [
        ("boss*", [], 1),
        ("Boss*", [], 2),
        ("BOSS.TXT", [], 2),
        ("bos", [], 2),
        ("bos", ["bos.txt"], 0),
        ("boss2", [], 0),
    ],
)
def test_a_pattern_that_only_just_misses(command, write, pattern, others, status):
    for name in ("boss.txt", *others):
        write(name, "@..>")
    write("rules.toml", f'[levels."{pattern}"]\ntime_limit = 1')
    assert command("solve", "boss.txt")[0] == status


def test_no_level_in_a_folder_is_passed_over(command, write, results):
    write("art/set.tsx", "<tileset/>")
    levels = {"1.lvl": "@>", "2.lvl": "@?>", "10.lvl": "@#>", "bare": "@>", "e.json": '["@>"]'}
    others = {
        "rules.txt": "# edges first\n[town*]\nauto/edges.tmx",
        "auto/edges.tmx": tmx(csv([1] * 8)),
        "objecttypes.xml": '<?xml version="1.0"?>\n<objecttypes/>',
        "types.json": '[{"id": 1, "members": [], "name": "Door", "type": "class"}]',
        "set.json": '{"type": "tileset"}',
        "ReadMe.txt": "Levels by the whole team.",
        ".hidden.txt": "@>",
    }
    skipped = {"notes.doc": "To do", "options.json": '{"volume": 3}', "ui.xml": "<menu/>"}
    for name, text in (levels | others | skipped | {"cave.xml": MAP}).items():
        write(name, text)
    assert list(results(".").items()) == [
        *[("1.lvl", "passed"), ("2.lvl", "bad-file"), ("10.lvl", "unwinnable"), ("bare", "passed")],
        *[("cave.xml", "bad-file"), ("e.json", "passed")],
    ]
    report = json.loads(command("audit", ".", "--json")[1])
    assert [Path(row["file"]).name for row in report["skipped"]] == list(skipped)
    assert report["other_files"] == len(others) + 1


@pytest.mark.parametrize(("name", "kind"), [("a.ppm", "PPM"), ("a.art", "PNG"), ("a.txt", "JPEG")])
def test_an_image_is_named_as_one(write, name, kind):
    Image.new("RGB", (4, 4), "white").save(image := io.BytesIO(), kind)
    with pytest.raises(ge.InputError, match="an image cannot be read"):
        ge.load(write(name, image.getvalue()))


@pytest.fixture
def game(write):
    files = {"a.tmx": MAP, "art/set.tsx": '<tileset><image source="../a.tmx.png"/></tileset>'}
    files |= {"a.tmx.png": "tiles", "rules.toml": "", "map.png": "@..>"}
    for name, text in files.items():
        write(name, text)
    yield
    assert {name: Path(name).read_text() for name in files} == files


@pytest.mark.parametrize(
    "words",
    [
        ("solve", "a.tmx", "--picture", "a.tmx.png", *ENDS),
        ("replay", "a.tmx", "RRR", "--picture", "art/../a.tmx.png", *ENDS),
        ("audit", "a.tmx", "--pictures", ".", *ENDS),
        ("solve", "map.png", "--picture", "map.png"),
    ],
)
def test_no_file_that_is_read_is_overwritten(command, game, words):
    status, output, errors = command(*words)
    assert (status, output) == (2, "") and "would overwrite" in errors


@needs_links
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("target", ["a.tmx", "art/set.tsx", "a.tmx.png", "rules.toml"])
def test_nor_is_it_through_a_link(command, game, link, target):
    link(target, "out.html")
    for words in (("solve", "a.tmx", "--picture"), ("audit", ".", "--report")):
        status, output, errors = command(*words, "out.html", *ENDS)
        assert (status, output) == (2, "") and "would overwrite" in errors


def test_an_earlier_picture_is_replaced(command, game, write):
    write("route.png", "earlier")
    assert command("solve", "a.tmx", "--picture", "route.png", *ENDS)[0] == 0
    assert Image.open(io.BytesIO(Path("route.png").read_bytes())).format == "PNG"
