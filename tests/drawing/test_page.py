"""The replay page, in a real browser."""

import numpy as np
import pytest
from browsers import IN_FIREFOX

import gridescape as ge
from gridescape.drawing import style
from gridescape.drawing.page import markup

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.processes

LEVEL = ge.parse("*.....a@A.>")
MARKUP = "</script><img src=x onerror=alert(1)>$data<!--"
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def board_of(page):
    page.evaluate(PAINTED)
    return page.locator("#board").evaluate("canvas => canvas.toDataURL()")


def middle_of(page):
    box = page.locator("#board").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def middle_colour(page):
    page.evaluate(PAINTED)
    read = "c => [...c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data]"
    return tuple(page.locator("#board").evaluate(read)[:3])


def cell_words(page):
    return page.text_content("#cell").splitlines()


def go_to(page, row, column):
    page.fill("#row", str(row))
    page.fill("#column", str(column))
    page.keyboard.press("Enter")


def test_stepping_and_playing(show):
    page = show(ge.draw(LEVEL))
    first = board_of(page)
    assert page.text_content("#status") == "tick 0 of 5 at (0, 7) no keys"
    page.click("#forward")
    assert page.text_content("#held").strip() == "key a"
    assert board_of(page) != first
    for key, tick in [("Space", 2), ("ArrowRight", 3), ("End", 5), (",", 4), ("Home", 0)]:
        page.keyboard.press(key)
        assert page.text_content("#tick") == f"tick {tick} of 5"
    assert (board_of(page), page.text_content("#play")) == (first, "Play")
    page.fill("#time", "3")
    page.keyboard.press("Space")
    playwright.expect(page.locator("#tick")).to_have_text("tick 5 of 5")


def test_the_keyboard_alone_reads_cells_and_events(show):
    legend = {",": "floor 4", "(": "portal blue"}
    hazards = {"water": ge.Hazard(delay=7, exit="tie")}
    rules = ge.Rules(legend=legend, hazards=hazards, breaks=1)
    page = show(ge.draw(ge.parse("@,(##(#>~", rules)))
    page.keyboard.press("Tab")
    readings = []
    for _ in range(7):
        page.keyboard.press("ArrowRight")
        readings.append(cell_words(page))
    assert readings[0] == ["(0, 1) floor, cost 4", "water: never", "player: tick 4"]
    assert readings[1][::2] == ["(0, 2) portal blue, leads to (0, 5), cost 1", "player: tick 5"]
    assert readings[5][0] == "(0, 6) wall, broken at move 3"
    assert readings[6][1:] == ["water: tick 8, with a tie allowed", "player: tick 7"]
    assert page.locator("#events button").all_text_contents() == [
        "Tick 5: takes portal blue from (0, 2) to (0, 5).",
        "Tick 6: breaks the wall at (0, 6).",
        "Tick 7: the run ends at (0, 7).",
    ]
    page.locator("#events button").nth(1).press("Enter")
    assert (
        page.text_content("#status").strip() == "move 3 of 4, tick 6 of 7 at (0, 6) 0 breaks left"
    )


@pytest.mark.parametrize("middle", ".#")
def test_each_hazard_shows_in_walls_and_under_another(show, middle):
    rules = ge.Rules(hazards={"ghost": ge.Hazard(speed="1/2")})
    level = ge.parse(f"..@.>\n#####\n#~{middle}&#\n#####\n#####", rules)
    page = show(ge.draw(level))
    expected = style.WALL if middle == "#" else style.FLOOR
    assert middle_colour(page) == expected
    page.fill("#time", "1")
    assert (middle_colour(page) == expected) == (middle == "#")
    page.fill("#time", "2")
    for hazard in [style.GREEN] + [style.BLUE] * (middle == "."):
        expected = style.blend(expected, hazard, style.HAZARD_COVER)
    assert middle_colour(page) == pytest.approx(expected, abs=3)


def test_a_large_map_is_read_by_zoom_pan_and_follow(show):
    walkable = np.ones((300, 400), bool)
    deadlines = np.random.default_rng(0).integers(1000, 2**30, walkable.shape)
    page = show(ge.draw(ge.Level.from_array(walkable, (150, 0), [(150, 399)], deadlines)))
    go_to(page, 40, 321)
    x, y = middle_of(page)
    page.mouse.move(x + 10, y + 5)
    assert cell_words(page)[:2] == [
        "(40, 321) floor, cost 1",
        f"deadline: tick {deadlines[40, 321]:,}",
    ]
    page.mouse.down()
    page.mouse.move(x + 10 + 28 * 3, y + 5)
    page.mouse.up()
    page.mouse.move(x + 10, y + 5)
    assert cell_words(page)[0].startswith("(40, 318)")
    page.fill("#time", "200")
    page.click("#follow")
    page.mouse.move(x + 10, y + 5)
    assert cell_words(page)[::2] == ["(150, 200) floor, cost 1", "player: tick 200"]
    page.click("#play")
    page.keyboard.press("Space")
    stopped = page.text_content("#tick")
    page.evaluate(PAINTED)
    assert (page.text_content("#play"), page.text_content("#tick")) == ("Play", stopped)


@pytest.mark.skipif(IN_FIREFOX, reason="the pinch is sent by Chromium's own protocol")
def test_a_phone_either_way_up(show):
    level = ge.parse("\n".join(["@" + "." * 10, *["." * 11] * 9, "." * 10 + ">"]))
    page = show(ge.draw(level), has_touch=True, is_mobile=True)
    for width, height in (360, 640), (640, 320):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(PAINTED)
        for part in page.locator("#board, #controls button, #time").all():
            box = part.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
    x, y = middle_of(page)
    page.touchscreen.tap(x + 8, y + 6)
    assert cell_words(page)[0] == "(5, 5) floor, cost 1"
    touch = page.context.new_cdp_session(page)
    for kind, gap in ("touchStart", 20), ("touchMove", 60), ("touchEnd", None):
        points = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    playwright.expect(page.locator("#board")).to_have_class("zoomed")


def test_names_stay_text(show):
    legend = {"+": f"key {MARKUP}", "=": f"door {MARKUP}", "!": f"hazard {MARKUP}"}
    rules = ge.Rules(legend=legend, hazards={MARKUP: ge.Hazard()})
    page = show(ge.draw(ge.parse("!....+@=>", rules)))
    page.keyboard.press("End")
    assert page.text_content("#held").strip() == f"key {MARKUP}"
    assert MARKUP in page.text_content("#events") and not page.locator("img[src=x]").count()


def test_a_run_of_no_moves_has_no_dead_controls(show):
    page = show(ge.draw(ge.parse("@.A>")))
    assert "key a is missing" in page.inner_text("#notes")
    assert page.locator("#controls button:visible").all_text_contents()[1:] == ["+", "Fit"]


@pytest.mark.skipif(IN_FIREFOX, reason="scripts are turned off only in Chromium")
def test_the_page_reads_without_scripts(show):
    words = show(ge.draw(LEVEL), java_script_enabled=False).inner_text("body")
    assert "Tick 1: picks up key a at (0, 6)." in words and "* . . . . . a @ A → >" in words
    assert "Play" not in words


def test_a_thin_wall_shows_when_a_large_map_is_fitted(show):
    walkable = np.ones((30, 3000), bool)
    walkable[:, 1501] = walkable[:, 2000] = False
    page = show(ge.draw(ge.Level.from_array(walkable, (0, 0), [(0, 1)])))
    page.evaluate(PAINTED)
    read = "c => [...c.getContext('2d').getImageData(100, c.height / 2 + 6, c.width - 140, 1).data]"
    is_dark = np.array(page.locator("#board").evaluate(read)[::4]) < style.FLOOR[0] - 15
    assert np.count_nonzero(np.diff(is_dark)) == 4


def events_of(page):
    return page.locator("#events button").all_text_contents()


def find(page, name):
    page.fill("#name", name)
    page.keyboard.press("Enter")
    return cell_words(page)[0]


def test_a_slide_is_stepped_through_and_a_gate_follows_its_switch(show):
    rules = ge.Rules(legend={"_": "ice", "/": "switch red", "=": "gate red"})
    page = show(ge.draw(ge.parse("@__/=...>", rules)))
    page.fill("#time", "2")
    assert page.text_content("#status").strip() == "tick 1 of 6 at (0, 2)"
    shut = middle_colour(page), board_of(page)
    page.fill("#time", "3")
    assert board_of(page) != shut[1]
    page.fill("#time", "2")
    assert (middle_colour(page), board_of(page)) == shut
    assert find(page, "gate") == "(0, 4) gate red (shut), open at tick 1, cost 1"


def test_the_prices_of_moves_and_turns_are_shown(show):
    page = show(ge.draw(ge.parse(">.A.@.a", ge.Rules(ticks={"turn": 3}))))
    assert page.inner_text("#prices") == (
        "A straight move takes 1 tick, times the cost of the cell. Each turn adds 3 ticks."
    )


def test_a_player_who_is_caught_at_a_portal_stays_at_its_entrance(show):
    rules = ge.Rules(legend={"(": "portal p"}, hazards={"fire": ge.Hazard(speed=2)})
    page = show(ge.draw(ge.parse("*.(.@#(.>", rules)))
    page.keyboard.press("End")
    assert page.text_content("#place") == "at (0, 2)"
    assert events_of(page) == ["Tick 2: the run is lost at (0, 2): the player is caught by fire."]


def test_no_key_is_picked_up_on_the_step_that_is_too_late(show):
    page = show(ge.draw(ge.parse("~.a.@A>")))
    page.keyboard.press("End")
    assert (page.text_content("#held"), len(events_of(page))) == ("", 1)


def test_things_on_a_large_map_are_read_and_found(show):
    cells = np.full((301, 301), ".")
    cells[0, :2], cells[150, 150], cells[280, 7] = ["@", ">"], "a", "a"
    page = show(ge.draw(ge.parse("\n".join(map("".join, cells)))))
    x, y = middle_of(page)
    page.mouse.move(x + 11 + 5, y + 6 - 5)
    assert cell_words(page)[0] == "(150, 150) key a, cost 1"
    assert [find(page, "Key A")[:10] for _ in range(3)] == [
        "(150, 150)",
        "(280, 7) k",
        "(150, 150)",
    ]
    find(page, "dragon")
    assert "Nothing" in page.locator("#name").evaluate("input => input.validationMessage")


def test_zooming_keeps_to_the_pointer_and_the_reading_follows(show):
    page = show(ge.draw(ge.Level.from_array(np.ones((60, 20), bool), (0, 0), [(0, 1)])))
    x, y = middle_of(page)
    page.mouse.move(x + 83, y + 101)
    before = cell_words(page)
    page.mouse.wheel(0, -400)
    playwright.expect(page.locator("#board")).to_have_class("zoomed")
    page.mouse.move(x + 83, y + 101)
    assert cell_words(page) == before
    page.keyboard.press("+")
    after = cell_words(page)
    page.mouse.move(x + 83, y + 101)
    assert cell_words(page) == after != before


def test_paging_through_events_keeps_the_place(show):
    page = show(ge.draw(ge.parse("@" + "#" * 150 + ">", ge.Rules(breaks=150))))
    page.fill("#time", "90")
    place = page.locator("#events").evaluate("list => list.scrollTop")
    page.press("#later", "Enter")
    assert page.text_content("#range") == "101 to 151 of 151"
    assert page.evaluate("[document.activeElement.id, events.scrollTop]") == ["later", 0]
    page.click("#earlier")
    assert page.locator("#events").evaluate("list => list.scrollTop") == place > 0


def test_a_click_gives_the_board_the_keyboard(show):
    page = show(ge.draw(LEVEL))
    page.mouse.click(*middle_of(page))
    page.keyboard.press("ArrowRight")
    assert cell_words(page)[0] == "(0, 6) key a, cost 1"


def test_no_tick_covers_the_player(show):
    page = show(ge.draw(ge.parse("@" + "." * 29 + ">", ge.Rules(ticks={"straight": 100}))))
    page.fill("#time", "15")
    page.evaluate(PAINTED)
    # Above the player's eyes, in the middle cell of a map that is a little off the canvas's middle.
    read = "c => [...c.getContext('2d').getImageData(c.width / 2 + 1, c.height / 2 - 2, 7, 1).data]"
    pixels = np.reshape(page.locator("#board").evaluate(read), (-1, 4))[:, :3]
    assert np.abs(pixels - style.ROUTE).max() < 40


def test_the_reading_stays_in_view_on_a_phone_held_sideways(show):
    page = show(ge.draw(LEVEL), has_touch=True)
    page.set_viewport_size({"width": 640, "height": 320})
    page.locator("#plain").scroll_into_view_if_needed()
    page.mouse.click(*middle_of(page))
    reading, story = (page.locator(part).bounding_box() for part in ("#cell", "#story"))
    assert story["y"] <= reading["y"] and reading["y"] + reading["height"] <= 320


def test_a_viewer_is_disposed_of_and_another_takes_its_place(show):
    page = show(ge.draw(LEVEL))
    script = """
        const root = part(document, "#viewer").cloneNode(true);
        document.body.prepend(root);
        const images = await readGlyphs(part(document, "#glyphs").textContent);
        const read = () => readScene(part(document, "#scene").textContent, images);
        const old = new Viewer(root, await read());
        old.dispose();
        const fresh = new Viewer(root, await read());
        part(root, "#forward").click();
        document.body.dataset.steps = [old.playback.step, fresh.playback.step];
    """
    modules = markup._linked("scene.js", markup._linked("viewer.js", {}))
    page.add_script_tag(content="\n".join([*modules.values(), script]), type="module")
    playwright.expect(page.locator("body")).to_have_attribute("data-steps", "0,1")
