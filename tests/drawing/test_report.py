"""`audit --report`. The tests that take `show` use a real browser."""

import base64
import datetime
import re
import tomllib
from io import BytesIO
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

import gridescape as ge
from gridescape.analysis.examination import examine
from gridescape.drawing import style
from gridescape.drawing.colour_names import colour_named
from gridescape.drawing.findings import LevelFinding, Summary, headline
from gridescape.drawing.image.thumbnail import thumbnail
from gridescape.drawing.page import report
from gridescape.drawing.scenes import Scene
from gridescape.engine.limits import Limits

SUMMARY = Summary(False, False, [], {}, datetime.date(2030, 1, 2))
LONG_NAME = "a_very_long_name_" * 8
ODD_NAMES = ["pack.txt#2", "100% a+b&c", "100%25 a+b&c", "지하  감옥", '<img src=x>"', "board"]
TOML = "# A note\n\n[tiles]\n" + "\n".join(f'"a  <b>{n}" = "wall"  #{" x" * 90}' for n in range(40))
LEGEND = {"r": "key red", "R": "door red", ",": "floor 9", "}": "one-way right"}
in_browser = pytest.mark.processes


def finding(name, text, warnings=(), message=""):
    level = ge.parse(text)
    found = examine(level, Limits())
    return LevelFinding(name, found.verdict, message, warnings, level, found)


def page_of(findings, **summary):
    return report.report(findings, SUMMARY._replace(**summary)).decode()


def files_in(page):
    return re.findall(r'class="file" href=".*?">(.*?)<', page)


def wait_for(page, selector, words):
    page.wait_for_selector(f"{selector}:visible")
    page.wait_for_function(
        "([s, w]) => document.querySelector(s)?.textContent === w", arg=[selector, words]
    )


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    findings = [
        *(finding(f"Level{n}", "@>", ["Unused.", "Common."]) for n in (10, 1, 11)),
        finding("level2", "@>", ["Unused.", "Rare."], "Never reached: key gold at (0, 1,200)."),
        finding(LONG_NAME, "@....>", ["Unused."]),
        finding("shut", "@#>", message="1\n2\n3\n4\n5\nThat region holds no exit.\nFolded away."),
        LevelFinding("torn\udcff", "bad-file", f"add these lines:\n{TOML}"),
        *(LevelFinding(name, "bad-file", "it is empty") for name in ODD_NAMES),
    ]
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(page_of(findings, rules_warnings=["Unused."]), "utf-8")
    return path


@in_browser
def test_every_row_has_a_link_that_outlasts_other_rows(show, game, tmp_path):
    page = show(game)
    links = page.locator(".file").evaluate_all("all => all.map(a => [a.textContent, a.hash])")
    assert len(links) == 13 and not page.locator("img[src=x]").count()
    for name, address in links:
        page.evaluate("address => location.hash = address", address)
        wait_for(page, "#file", name)
    later = [finding("new", "@#>"), finding("pack.txt#2", "@..>"), finding("지하  감옥", "@>")]
    (tmp_path / "later.html").write_text(page_of(later), "utf-8")
    page.goto((tmp_path / "later.html").as_uri() + dict(links)["pack.txt#2"])
    wait_for(page, "#viewer h1", "Escaped in 3 moves")
    page.evaluate("location.hash = 'level=지하  감옥'")
    wait_for(page, "#viewer h1", "Escaped in 1 move")
    page.evaluate("address => location.hash = address", dict(links)["100% a+b&c"])
    wait_for(page, "#missing", "This report has no level called 100% a+b&c.")


@in_browser
def test_the_headline_agrees_with_the_exit_status(show, command, write, tmp_path):
    write("game/fine.txt", "@.>")
    write("game/odd.dat", b"\0\xff")
    rules, out = write("my &amp; rules.toml", "doors.crystal.needs = 2"), tmp_path / "report.html"
    audit = "audit", tmp_path / "game", "--rules", rules, "--report", out
    assert command(*audit)[0] == 0
    assert "<h1>Audit passed for 1 level, but skipped 1 file</h1>" in out.read_text("utf-8")
    days = [datetime.date.today()]
    assert command(*audit, "--strict")[0] == 1
    days.append(datetime.date.today())
    page = show(out)
    assert page.inner_text("h1") == "Audit failed: 1 warning, which --strict does not allow"
    assert page.inner_text("#circumstances") in [
        f"Audited on {day} with the rules in {rules} and --strict." for day in days
    ]
    assert re.search(r"Skipped .*odd\.dat: \w+", page.inner_text("#summary"))
    assert "crystal" in page.inner_text("#warning-1") and "crystal" not in page.inner_text("table")


@pytest.mark.parametrize(
    ("results", "summary", "expected"),
    [
        (["passed"] * 2, {"passed": True, "is_strict": True}, "Audit passed: 2 levels"),
        (["passed", "unsure"], {}, "Audit failed: 1 of 2 levels did not pass"),
        (["passed"], {"is_strict": True, "skipped": {"a": "b"}}, "Audit failed: it skipped 1 file"),
    ],
)
def test_other_headlines(results, summary, expected):
    assert (
        headline([LevelFinding("a", r) for r in results], SUMMARY._replace(**summary)) == expected
    )


@in_browser
def test_a_shared_warning_stands_once_at_the_top(show, game):
    page = show(game)
    whole, table = page.inner_text("#summary"), page.inner_text("table")
    assert [whole.count(warning) for warning in ("Unused.", "Common.", "Rare.")] == [1, 1, 1]
    assert [table.count(words) for words in ("Unused.", "Warning 2, at", "Rare.")] == [0, 3, 1]
    assert page.locator("#warning-2 a").all_text_contents() == ["Level1", "Level10", "Level11"]


@in_browser
def test_a_replay_has_the_findings_of_its_row_once(show, game):
    page = show(game)
    page.click("text=shut")
    wait_for(page, "#viewer h1", "No route: walled off")
    assert page.inner_text("#story").count("That region holds no exit.") == 1
    page.click("#all")
    page.click(".file:text-is('Level1')")
    wait_for(page, "#story .warnings", "Warning 2: Common.")
    page.click("#next")
    wait_for(page, "#story .warnings", "Warning: Rare.")
    assert re.match(r"passed\s+Par 1\s+Margin unlimited\s+Never reached", page.inner_text("#story"))


@in_browser
def test_a_phone_has_whole_lines_and_whole_names(show, game):
    page = show(game)
    desk = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    page.click(".copy")
    copied = page.evaluate("getSelection().toString()")
    assert (copied, page.inner_text(".copy")) == (TOML, "Copied")
    assert len(tomllib.loads(copied)["tiles"]) == 40
    assert page.locator("pre").evaluate("pre => pre.scrollHeight") < 44 * 20  # no line is folded
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.click(f".file:text('{LONG_NAME}')")
    wait_for(page, "#file", LONG_NAME)
    page.wait_for_selector("#viewer.live")
    name, viewer = (page.locator(part).bounding_box() for part in ("#file", "#viewer"))
    assert page.locator("#file").evaluate("name => name.scrollWidth") <= name["width"] <= 320
    assert name["y"] >= 0 and name["y"] + name["height"] <= viewer["y"]
    page.set_viewport_size(desk)


@in_browser
def test_the_filter_searches_all_that_a_row_says(show, game):
    page = show(game)
    for query, names, words in [
        ("level", ["Level1", "level2", "Level10", "Level11"], "Showing 4 of 13."),
        ("GOLD  never 1200", ["level2"], "Showing 1 of 13."),
        ("folded unwinnable", ["shut"], "Showing 1 of 13."),
        ("warning common 11", ["Level11"], "Showing 1 of 13."),
        ('"par 5"', [LONG_NAME], "Showing 1 of 13."),
        ("<b>39", ["torn\\udcff"], "Showing 1 of 13."),
        ("\u110c\u1175", ["지하  감옥"], "Showing 1 of 13."),
        ("<i>nothing", [], "No level matches “<i>nothing”."),
    ]:
        page.fill("#filter", query)
        assert page.locator(".file:visible").all_text_contents() == names
        assert page.inner_text("#matches") == words


def huge(*changes):
    cells = np.full((700, 900), ".")
    cells[0, 0], cells[-1, -1] = "@", ">"
    for place, symbol in changes:
        cells[place] = symbol
    return ge.parse("\n".join(map("".join, cells)), ge.Rules(legend=LEGEND))


def pixels_of(level):
    return np.array(thumbnail(Scene(level, "")).convert("RGBA"), int)


def count_near(pixels, colour):
    return np.count_nonzero(np.abs(pixels - (*colour, 255)).max(axis=-1) < 24)


@in_browser
def test_a_thumbnail_of_a_large_map_keeps_what_decides_it(show, tmp_path):
    level = huge(
        (np.s_[:, 451], "#"), (np.s_[:, 601], ","), ((0, 1), "r"), ((99, 99), "~"), ((1, 0), "}")
    )
    (tmp_path / "big.html").write_text(
        page_of([LevelFinding("big", "undecided", level=level)]), "utf-8"
    )
    image = show(tmp_path / "big.html").locator(".map img")
    source = Image.open(BytesIO(base64.b64decode(image.get_attribute("src").partition(",")[2])))
    pixels = np.array(source.convert("RGBA"), int)
    assert image.bounding_box()["width"] * 2 == source.width
    across = pixels[source.height // 2, 20:-20, 0]
    wall, cost = across[across < 230][::2]
    assert wall < 130 < cost < 210
    for colour in colour_named("red"), style.blend(style.BLUE, style.INK, 0.45), style.ROUTE:
        assert count_near(pixels, colour) > 60


def test_a_thumbnail_keeps_a_thin_corridor():
    pixels = pixels_of(huge((np.s_[1:-1], "#"), (np.s_[1:-1, 451], ".")))
    across = pixels[len(pixels) // 2, 20:-20, 0]
    assert np.count_nonzero(across > style.WALL[0] + 30) == 2


@pytest.mark.parametrize("width", [4, 30, 100, 3000])
def test_a_thumbnail_tells_directions_keys_and_doors_apart(width):
    roles = ["one-way left", "one-way right", "one-way up", "key red", "door red", "floor"]
    levels = [ge.parse("@?>".ljust(width, "."), ge.Rules(legend={"?": role})) for role in roles]
    assert len({pixels_of(level).tobytes() for level in levels}) == len(roles)


def test_failures_come_first_and_then_warnings():
    findings = [
        finding("fine", "@>"),
        finding("odd", "@>", ["<b> may be a wall"]),
        LevelFinding("slow", "undecided", "out of time", level=ge.parse("@>")),
        LevelFinding("torn\udcff", "bad-file", "line 1"),
        finding("shut", "@#>"),
    ]
    page = page_of(findings)
    assert files_in(page) == ["shut", "torn\\udcff", "slow", "odd", "fine"]
    assert "<title>Audit failed: 3 of 5 levels did not pass</title>" in page
    assert "&lt;b&gt; may be a wall</li>" in page and "with the default rules." in page


def test_no_line_of_a_long_message_is_lost():
    page = page_of([LevelFinding("map", "undecided", "\n".join("12345678"))])
    assert "<p>6</p><details><summary>2 more lines</summary><p>7</p><p>8</p></details>" in page


def test_a_small_level_adds_little():
    one, many = (page_of([finding(str(n), "a.@A.>") for n in range(count)]) for count in (1, 11))
    assert len(many) - len(one) < 10 * 6000


def test_a_full_report_keeps_the_replays_of_failures():
    with patch.object(report, "MOST_REPLAY_BYTES", 1):
        page = page_of([finding("fine", "@>"), finding("shut", "@#>")])
    assert re.findall(r"(\w+)</a><script", page) == ["shut"]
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
