"""`audit --report`, apart from what needs a browser."""

import re
from unittest.mock import patch

import gridescape as ge
from gridescape.analysis.auditing import examine
from gridescape.drawing import report
from gridescape.drawing.report import Finding
from gridescape.engine.limits import Limits


def finding(name, text, warnings=()):
    level = ge.parse(text)
    found = examine(level, Limits())
    return Finding(name, found.verdict, "", warnings, level, found)


def files_in(page):
    return re.findall(r'class="file">(.*?)<', page)


def test_failures_come_first_and_then_warnings():
    findings = [
        finding("fine", "@>"),
        finding("odd", "@>", ["<b> may be a wall"]),
        Finding("slow", "undecided", "out of time", level=ge.parse("@>")),
        Finding("torn\udcff", "bad-file", "line 1\nline 2"),
        finding("shut", "@#>"),
    ]
    page = report.report(findings).decode()
    assert files_in(page) == ["shut", "torn\\udcff", "slow", "odd", "fine"]
    assert "<title>Audit: 3 of 5 levels did not pass</title>" in page
    assert "<li>&lt;b&gt; may be a wall</li>" in page and "<p>line 1</p><p>line 2</p>" in page


def test_no_line_of_a_long_message_is_lost():
    page = report.report([Finding("map", "bad-file", "\n".join("12345678"))]).decode()
    assert "<p>6</p><details><summary>2 more lines</summary><p>7</p><p>8</p></details>" in page


def test_a_small_level_adds_little():
    one, many = (report.report([finding("a", "a.@A.>")] * count) for count in (1, 21))
    assert len(many) - len(one) < 20 * 4000


def test_a_full_report_keeps_the_replays_of_failures():
    with patch.object(report, "MOST_REPLAY_BYTES", 1):
        page = report.report([finding("fine", "@>"), finding("shut", "@#>")]).decode()
    assert re.findall(r'<a href="#level-\d"><span class="file">(\w+)', page) == ["shut"]
    assert files_in(page) == ["shut", "fine"] and "the report is full" in page


def test_the_report_changes_neither_the_status_nor_the_output(command, write, tmp_path):
    path, out = write("shut.txt", "@#>"), tmp_path / "report.html"
    assert command("audit", path, "--json", "--report", out) == command("audit", path, "--json")
    assert files_in(out.read_text("utf-8")) == [str(path)]


def test_a_bad_place_for_the_report_is_refused_before_the_audit(command, write, tmp_path):
    path = write("map.txt", "@>")
    for out, cause in [(path, ".html"), (tmp_path / "none" / "report.html", "no folder")]:
        status, output, errors = command("audit", path, "--report", out)
        assert (status, output, cause in errors) == (2, "", True)
    assert path.read_text() == "@>"
