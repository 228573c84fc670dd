"""Encodings, wildcards and closed pipes, as the terminals and shells of other systems have them."""

import errno
import io
import json
import os
import sys
from pathlib import Path

import pytest

import gridescape as ge
from gridescape.cli import main

LEVEL = "@.#\n#.>\n"


@pytest.fixture
def printed(monkeypatch):
    """The bytes of output and of errors, on streams that start out as Windows sets them up."""

    def printed(encoding, *arguments):
        streams = [io.TextIOWrapper(io.BytesIO(), encoding, newline="\r\n") for _ in range(2)]
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", streams[0])
            patch.setattr(sys, "stderr", streams[1])
            main(list(map(str, arguments)))
        return [stream.detach().getvalue() for stream in streams]

    return printed


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
def test_text_for_people_is_in_the_streams_encoding(printed, encoding):
    assert "탈출" in printed(encoding, "problems", "boj3055")[0].decode(encoding)
    assert "없음.txt" in printed(encoding, "judge", "boj3055", "없음.txt")[1].decode(encoding)


def test_a_name_that_the_encoding_lacks_is_escaped(printed):
    assert rb"\uc5c6.txt" in printed("ascii", "solve", "없.txt")[1]


@pytest.mark.parametrize(
    ("encoding", "rows"), [("ascii", "@ v #\r\n# } >"), ("cp949", "@ ↓ #\r\n# → >")]
)
def test_only_missing_glyphs_get_stand_ins(printed, write, encoding, rows):
    assert rows in printed(encoding, "solve", write("a.txt", LEVEL))[0].decode(encoding)


def test_a_maps_own_symbols_keep_their_width(printed, write):
    level = write("a.txt", LEVEL.replace("#", "벽"))
    rules = write("a.toml", '[legend]\n"벽" = "wall"')
    assert b"@ v ??\r\n??} >" in printed("ascii", "solve", level, "--rules", rules)[0]


def test_every_glyph_of_the_terminal_picture_has_a_stand_in(printed):
    sources = (Path(ge.__file__).parent / "drawing").rglob("*.py")
    text = "".join(path.read_text("utf-8") for path in sources if "colour" not in path.name)
    glyphs = "".join({glyph for glyph in text if not glyph.isascii()})
    errors = printed("ascii", "solve", f"<<{glyphs}>>")[1]
    assert errors.rindex(b">>") - errors.index(b"<<") - 2 == len(glyphs) > 10


@pytest.mark.parametrize("encoding", ["ascii", "cp949", "utf-16"])
def test_what_is_meant_for_a_file_is_utf_8_with_plain_line_ends(printed, command, write, encoding):
    assert printed(encoding, "judge", "boj3055", write("a.in", "1 3\nS.D"))[0] == b"2\n"
    report = printed(encoding, "solve", write("a.txt", LEVEL), "--json")[0]
    assert json.loads(report.decode())["moves"] == "RDR"
    for arguments in [("generate", "boj3055", "--seed", 1), ("problems", "boj3055", "--toml")]:
        assert printed(encoding, *arguments)[0] == command(*arguments)[1].encode()


@pytest.mark.processes
def test_pythonioencoding_is_followed(start):
    environment = os.environ | {"PYTHONIOENCODING": "cp949"}
    with start("problems", "boj3055", env=environment, encoding="cp949") as run:
        assert "탈출" in run.communicate()[0]


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_an_invalid_argument_is_a_closed_pipe_on_windows(command, monkeypatch, platform, status):
    class Closed(io.StringIO):
        def write(self, text):
            patch.setattr(sys, "platform", platform)
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        result = command("problems")
    assert (result[0], "Invalid argument" in result[2]) == (status, status == 2)


def test_wildcards_are_expanded(command, write, tmp_path):
    paths = [write(f"levels [old]/{name}", LEVEL) for name in ("a1.txt", "a2.txt", "b1.txt")]
    folder = paths[0].parent
    assert command("audit", folder / "a*.txt", "--json") == command("audit", *paths[:2], "--json")
    assert command("solve", folder / "b?.txt") == command("solve", paths[2])
    write("case.in", "1 3\nS.D")
    assert command("judge", "boj3055", tmp_path / "*.in") == (0, "2\n", "")

    status, _, errors = command("solve", folder / "*.txt")
    assert (status, errors.endswith("*.txt matches 3 files. Name one\n")) == (2, True)
    status, output, _ = command("audit", paths[0], folder / "c*.txt")
    assert (status, "c*.txt" in output) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="no name there can hold a wildcard")
def test_a_file_that_exists_is_not_a_pattern(command, write):
    write("ab.txt", "@#>")
    assert command("solve", write("a?.txt", LEVEL))[0] == 0
