"""The examples in the README and the docs, run in order in a folder of their own.

A `pycon` block is a doctest, a `console` block is run by a shell, and a block with a title is a
file. In expected output, three dots stand for any text.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gridescape as ge
from gridescape.formats.editors import hints

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS


def blocks_of(page):
    pattern = r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$'
    return re.findall(pattern, page.read_text("utf-8"), re.M | re.S)


def run_session(text):
    if sys.platform == "win32":
        pytest.skip("the examples are written for a POSIX shell")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        output = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), output


@pytest.mark.processes
@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda p: p.name)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, title, text in blocks_of(page):
        if title:
            Path(title).parent.mkdir(exist_ok=True)
            Path(title).write_text(text, "utf-8")
        elif kind == "console":
            run_session(text)
        elif kind == "pycon":
            if "from distributed" in text:
                pytest.importorskip("distributed")
            test = doctest.DocTestParser().get_doctest(text, names, page.name, page.name, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)#?([\w-]*)', page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_api_page_names_everything_public():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert not [name for name in ge.__all__ if not re.search(rf"`{name}\b", text)]


def test_the_editors_page_lists_every_word_that_hints():
    table = (ROOT / "docs/editors.md").read_text("utf-8").split("| Hints at")[1].split("\n\n")[0]
    words = [word for row in hints.HINTS.values() for word in row]
    assert set(re.findall("`(.+?)`", table)) == {*words, *hints.SIDES, *hints.OPEN}
