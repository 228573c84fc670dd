import colorsys
import math
import os
import random
import re
import sys
from io import BytesIO
from unittest.mock import patch

import numpy as np
import pytest
from games import MECHANICS, games, level_of
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

import gridescape as ge
from gridescape.drawing import style
from gridescape.drawing.colour_names import colour_named
from gridescape.drawing.image import sheets as images
from gridescape.drawing.image.map_image import MapImage
from gridescape.drawing.terminal.panels import as_text
from gridescape.model.moves import moves_of
from gridescape.stress.inputs.mazes import maze


def colours(path):
    with Image.open(path) as image:
        return {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}


def drawn(text, **rules):
    return ge.draw(ge.parse(text, ge.Rules(**rules)))


def lines(text, **rules):
    return str(drawn(text, **rules)).splitlines()


def cell_colours(picture, position, step=None):
    """The colours well inside one cell of the still picture, or of one frame."""
    map_image = MapImage(picture._scene, 1100, is_animated=step is not None)
    image = map_image.paint() if step is None else map_image.paint(step)
    centre = map_image.projection.point(position)
    x, y, reach = int(centre.real), int(centre.imag), map_image.cell // 2 - 2
    return {c for _, c in image.crop((x - reach, y - reach, x + reach, y + reach)).getcolors(9999)}


@settings(max_examples=10)
@given(games(side=4, extreme=True, mechanics=MECHANICS), st.lists(st.integers(0, 15), max_size=4))
def test_any_level_can_be_drawn_in_every_form(game, choices):
    level = level_of(game)
    letters = [move.letter for move in moves_of(level.rules.moves)]
    attempt = "".join(letters[choice % len(letters)] for choice in choices)
    for picture in (ge.draw(level), ge.draw(level, attempt)):
        assert len(str(picture).splitlines()) >= level.shape[0]
        assert picture._render(".html").startswith(b"<!doctype html>")
        assert Image.open(BytesIO(picture._repr_png_())).width > 500
        with patch.object(images, "MOST_FRAMES", 3):
            frames = Image.open(BytesIO(picture._render(".gif"))).n_frames
        assert frames == min(picture._scene.timeline.last + 1, 3)
    departures = Image.open(BytesIO(ge.draw(level, departures=True)._repr_png_()))
    assert style.ROUTE not in {colour for _, colour in departures.getcolors(1 << 24)}


@settings(max_examples=100)
@given(games(side=6, mechanics=MECHANICS))
def test_the_timeline_is_that_of_the_replay(game):
    level = level_of(game)
    if route := ge.solve(level):
        timeline = ge.draw(level, route)._scene.timeline
        checked = ge.replay(level, route.moves)
        assert tuple(map(timeline.position, timeline.rests)) == checked.cells
        assert timeline.ticks[timeline.last] == checked.ticks


def test_a_level_with_no_start_has_a_map_of_departures(tmp_path):
    level = ge.Level.from_array(np.ones((2, 3), bool), None, [(0, 2)], np.full((2, 3), 9))
    picture = ge.draw(level, departures=True)
    picture.save(tmp_path / "a.png")
    assert str(picture).splitlines() == [". . >", ". . ."]
    assert style.ROUTE not in colours(tmp_path / "a.png")


def test_no_line_is_drawn_between_two_portals():
    picture = drawn("@.(...(.>", legend={"(": "portal blue"})
    assert [style.ROUTE in cell_colours(picture, (0, c)) for c in (1, 4, 7)] == [True, False, True]
    assert str(picture).splitlines() == ["@ → ( . . . ( → >", "( portal blue"]


def test_a_frame_shows_the_hazard_at_the_tick_of_its_move():
    picture = drawn("@,>\n###\n~..\n##.\n...", legend={",": "floor 3"})
    assert style.FLOOR in cell_colours(picture, (2, 1), step=0)
    assert [style.FLOOR in cell_colours(picture, (r, 2), step=1) for r in (3, 4)] == [False, True]


def test_a_slow_move_is_shown_for_longer(tmp_path):
    drawn("@.,.>", legend={",": "floor 5"}).save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as image:
        pauses = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    assert pauses == [200, 1000, 200, 200, 2500]


def test_all_of_a_wide_door_opens_at_once():
    scene = drawn("@aA>\n##A#\n###A", keys="spent", wide_doors=True)._scene
    changes = scene.changes
    assert changes.cells[changes.steps == 2].tolist() == [2, 6] and 11 not in changes.cells


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        (
            "@,.>",
            {"legend": {",": "floor 5"}},
            ["@ →,→ >", ", costs 5", "Tick after each move: →5 →6 →7"],
        ),
        ("@..\n...\n..>", {"moves": ["diagonal"]}, ["@↘. .", ". ↘ .", ". . >"]),
        ("@#.\n##>", {"moves": ["knight"]}, ["@⬎# .", "# # >", "⬎ jump two cells and one aside"]),
        ("@#>", {"breaks": 1}, ["@ ▒→>", "▒ broken wall"]),
        ("@aaA>", {"doors": {"a": {"needs": "all"}}}, ["@ a a A >", "A door a (needs 2 keys)"]),
        (
            "@\1#\2>",
            {"legend": {"\1": "portal p", "\2": "landing p"}},
            ["@ ① # ❶ >", "① portal p   ❶ landing p"],
        ),
        (
            "+-+-+\n|@.>|\n+-+-+",
            {"legend": dict.fromkeys("+-|", "wall")},
            ["+-------+", "| @ → > |", "+-------+"],
        ),
    ],
)
def test_each_mechanic_reads_in_plain_text(text, rules, expected):
    assert lines(text, **rules) == expected


def test_a_png_shows_the_route_and_shades_the_hazard(tmp_path):
    level = ge.parse("~...@..>")
    ge.draw(level, ge.solve(level)).save(tmp_path / "a.png")
    assert {style.ROUTE, style.BLUE} <= colours(tmp_path / "a.png")
    ge.draw(ge.parse("@..#>")).save(tmp_path / "a.png")
    assert style.REGION in colours(tmp_path / "a.png")


@pytest.mark.parametrize(("length", "frames"), [(4, 5), (300, 80)])
def test_a_gif_has_a_bounded_number_of_frames(length, frames, tmp_path):
    ge.draw(ge.parse("@" + "." * (length - 1) + ">")).save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as image:
        assert image.n_frames == frames


@pytest.mark.parametrize(("text", "moves", "frames"), [("@...~\n>###.", "RR", 3), ("@...~", "", 1)])
def test_an_animation_ends_when_the_run_does(text, moves, frames, tmp_path):
    level = ge.parse(text, ge.Rules(goal="exit" if moves else "edge"))
    ge.draw(level, moves).save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as image:
        assert image.n_frames == frames


def test_things_without_a_symbol_get_one_and_a_meaning():
    legend = {"\1": "key silver", "\2": "key steel", "\3": "door silver"}
    assert str(ge.draw(ge.parse("@\1\2\3>", ge.Rules(legend=legend)))).splitlines() == [
        "@ i s I >",
        "I door silver   i key silver   s key steel",
    ]


@pytest.mark.parametrize(
    ("hue", "names"),
    [
        (0, ["red", "RED", "RedKey", "redkey", "key_red_2", "빨간 열쇠", "#ffff0000", "#FF0000"]),
        (45, ["gold_key", "Golden"]),
        (135, ["dark-green", "darkgreen", "LightGreen", "초록색"]),
        (220, ["Blue", "big blue door"]),
        (None, ["sacred", "redo", "dark", "r", "small", "bluebell"]),
    ],
)
def test_the_colour_of_a_name(hue, names):
    hues = [(c := colour_named(name)) and 360 * colorsys.rgb_to_hsv(*c)[0] for name in names]
    assert hues == [pytest.approx(hue, abs=10)] * len(names)


def test_a_key_named_for_a_colour_has_it_in_every_picture():
    names = ["red", "Blue", "dark-green", "gold_key"]
    legend = {symbol: f"key {name}" for symbol, name in zip("abcd", names, strict=True)}
    picture = drawn("abcd@>", legend=legend)
    styles = " ".join(str(span.style) for span in as_text(picture._scene, "").spans)
    frame = Image.open(BytesIO(picture._render(".gif"))).convert("RGB")
    for column, colour in enumerate(map(colour_named, names)):
        assert f"on {style.css(colour)}" in styles
        assert colour in cell_colours(picture, (0, column))
        assert min(math.dist(colour, other) for _, other in frame.getcolors()) < 12
    assert sum(colour_named("dark-green")) < sum(colour_named("green"))


def test_other_keys_keep_clear_of_named_colours_and_each_has_its_letter():
    names = ["gold", "navy", "KeyA", "KeyB", "red1", "red2"]
    legend = {symbol: f"key {name}" for symbol, name in zip("abcdef", names, strict=True)}
    scene = drawn("abcdef((@>", legend=legend | {"(": "portal red"})._scene
    looks = {look.name: look for look in scene.looks.values()}
    assert [looks[name].label for name in names] == list("gnabre")
    assert looks["red"].colour == looks["red2"].colour == colour_named("red")
    for plain in ("KeyA", "KeyB"):
        assert min(math.dist(looks[plain].colour, colour_named(n)) for n in names[:2]) > 90


def test_a_letter_can_be_read_on_any_colour():
    def light(colour):
        shares = np.array(colour) / 255
        linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    for colour in map(tuple, np.random.default_rng(0).integers(0, 256, (300, 3)).tolist()):
        dim, bright = sorted([light(colour), light(style.ink_on(colour))])
        assert bright / dim > 3.9


def test_no_two_things_share_a_stand_in():
    hazards = dict.fromkeys(["acid", "lava"], ge.Hazard(speed=0))
    rules = ge.Rules(legend={">": "one-way right"}, hazards=hazards)
    cells = [["hazard acid", "hazard lava", "start", ">", "exit"]]
    assert str(ge.draw(ge.Level.from_cells(cells, rules))).splitlines() == [
        "! % @ > ^",
        "! acid   % lava   ^ exit",
    ]


def test_a_note_of_wide_letters_stays_inside_the_picture():
    image = Image.open(BytesIO(drawn("@!>", legend={"!": "door " + "W" * 25})._repr_png_()))
    edge = image.crop((image.width - 20, 0, *image.size))
    assert {colour for _, colour in edge.getcolors()} == {style.PAPER}


def test_the_ring_round_a_map_that_is_entered_from_outside_is_explained(command, write, tmp_path):
    path, page = write("case.txt", "1\n2 2\n*$\n**\n0\n"), tmp_path / "page.html"
    _, output, _ = command("replay", path, "DR", "--problem", "boj9328")
    assert "(1, 1) is a wall" in output and "the input's first cell is (1, 1) here" in output
    command("solve", path, "--problem", "boj9328", "--picture", page)
    assert "first cell is (1, 1) here" in page.read_text("utf-8")


def test_a_page_lists_a_wide_door_once():
    page = drawn("@aAA>", wide_doors=True)._render(".html").decode()
    assert re.findall(r"Tick (\d): passes", page) == ["2"]


def test_a_page_of_a_million_cells_is_under_5_mb(tmp_path):
    walls = np.frombuffer(maze(random.Random(0), 999, 999, 0, 0), np.uint8).reshape(999, 999)
    cells = np.where(walls, "#", ".")
    cells[0, 0], cells[-1, -1], cells[500, 500] = "@", ">", "~"
    rules = ge.Rules(hazards={"water": ge.Hazard(speed="1/7", delay=10**6)})
    ge.draw(ge.parse("\n".join(map("".join, cells)), rules)).save(tmp_path / "a.html")
    assert (tmp_path / "a.html").stat().st_size < 5e6


def test_a_route_that_doubles_back_is_split_into_panels():
    assert str(ge.draw(ge.parse("a.@A.>"))).splitlines() == [
        "ticks 0-2      ticks 2-7",
        "a ← @ A . >    a → @ A → >",
    ]


def test_a_failed_replay_stops_at_its_bad_move():
    assert str(ge.draw(ge.parse("@..#>"), "RRRR")).splitlines()[0] == "@ → → #✗>"


def test_a_large_map_is_summarised(command, write):
    _, output, _ = command("solve", write("map.txt", "@>" + "." * 500))
    assert "too large" in output and "--picture" in output


@pytest.mark.parametrize(("terminal", "no_color"), [(True, ""), (True, "1"), (False, "")])
def test_colour_only_on_a_terminal(command, write, terminal, no_color):
    environment = {"NO_COLOR": no_color, "TERM": "xterm-256color"}
    with patch.object(sys.stdout, "isatty", lambda: terminal), patch.dict(os.environ, environment):
        _, output, _ = command("solve", write("map.txt", "@.>"))
    assert ("\x1b[" in output) == (terminal and not no_color)


@pytest.mark.skipif(sys.platform == "win32", reason="a file is written in place there")
def test_a_failed_write_leaves_the_old_file(write, tmp_path):
    path = write("route.png", "old")
    with patch("os.replace", side_effect=OSError(28, "No space")), pytest.raises(ge.InputError):
        ge.draw(ge.parse("@>")).save(path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_a_route_from_another_start_is_refused():
    with pytest.raises(ge.InputError, match="starts at"):
        ge.draw(ge.parse("@.>"), ge.solve(ge.parse(".@>")))
