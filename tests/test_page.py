"""The HTML page, in a real browser."""

import shutil

import pytest

import gridescape as ge

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.processes

LEVEL = ge.parse("*.....a@A.>")


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:", "blob:")) or faults.append(r))

    def show(picture):
        picture.save(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield show
    page.close()
    assert not faults


def board_of(page):
    return page.locator("#board").evaluate("canvas => canvas.toDataURL()")


def test_stepping_by_button_slider_and_keyboard(show):
    page = show(ge.draw(LEVEL))
    first = board_of(page)
    assert page.text_content("#keys") == "Keys held: none"
    page.click("#forward")
    assert (page.text_content("#tick"), page.text_content("#keys")) == (
        "tick 1 of 5",
        "Keys held: a",
    )
    assert board_of(page) != first
    page.fill("#time", "3")
    for key, tick in [
        ("ArrowRight", 4),
        ("ArrowLeft", 3),
        ("End", 5),
        ("ArrowRight", 5),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        assert page.text_content("#tick") == f"tick {tick} of 5"
    assert board_of(page) == first


def test_play_and_pause(show):
    page = show(ge.draw(LEVEL))
    page.click("#play")
    playwright.expect(page.locator("#tick")).to_have_text("tick 5 of 5")
    page = show(ge.draw(ge.parse("@" + "." * 200 + ">")))
    page.click("#play")
    assert page.text_content("#play") == "Pause"
    page.keyboard.press("Space")
    stopped = page.text_content("#tick")
    page.wait_for_timeout(300)
    assert (page.text_content("#play"), page.text_content("#tick")) == ("Play", stopped)


def test_hovering_shows_the_engines_deadline(show):
    page = show(ge.draw(LEVEL))
    box = page.locator("#board").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert ge.deadlines(LEVEL)[0, 5] == 5
    assert page.text_content("#hover") == "(0, 5) floor: deadline at tick 5 (fire)"


def test_names_stay_text(show):
    name = "</script><img src=x onerror=alert(1)>$data<!--"
    legend = {"+": f"key {name}", "=": f"door {name}", "!": f"hazard {name}"}
    rules = ge.Rules(legend=legend, hazards={name: ge.Hazard()})
    page = show(ge.draw(ge.parse("!....+@=>", rules)))
    page.keyboard.press("End")
    assert page.text_content("#keys") == f"Keys held: {name}"
    assert name in page.text_content("ul") and not page.locator("img[src=x]").count()


def test_a_level_with_no_route_shows_why(show):
    assert "key a is missing" in show(ge.draw(ge.parse("@.A>"))).text_content("body")
