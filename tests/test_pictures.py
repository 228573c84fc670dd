import os
import random
import sys
from io import BytesIO
from unittest.mock import patch

import numpy as np
import pytest
from games import level_of, random_game
from PIL import Image

import gridescape as ge
from gridescape.drawing import style
from gridescape.stress.terrain import maze


def colours(path):
    with Image.open(path) as image:
        return {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}


@pytest.mark.parametrize("seed", range(24))
def test_any_level_can_be_drawn_in_every_form(seed, tmp_path):
    level = level_of(random_game(seed, side=5, extreme=seed % 3 == 0))
    for picture in (ge.draw(level), ge.draw(level, "RDL")):
        assert len(str(picture).splitlines()) >= level.shape[0]
        picture.save(tmp_path / "a.html")
        assert Image.open(BytesIO(picture._repr_png_())).width > 500
    ge.draw(level).save(tmp_path / "a.gif")
    ge.draw(level, departures=True).save(tmp_path / "a.png")
    assert style.ROUTE not in colours(tmp_path / "a.png")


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


def test_a_failed_write_leaves_the_old_file(write, tmp_path):
    path = write("route.png", "old")
    with patch("os.replace", side_effect=OSError(28, "No space")), pytest.raises(ge.InputError):
        ge.draw(ge.parse("@>")).save(path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_a_route_from_another_start_is_refused():
    with pytest.raises(ge.InputError, match="starts at"):
        ge.draw(ge.parse("@.>"), ge.solve(ge.parse(".@>")))
