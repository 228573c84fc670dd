"""Pickles that a release made open whole: as they were recorded, and as they are made today."""

import base64
import pickle
import zlib
from functools import cache

import pytest
from PIL import Image
from released import archive, observe, values

import gridescape as ge

PICKLES = archive.recorded("pickles")
SIGNATURES = {".png": b"\x89PNG", ".gif": b"GIF8", ".html": b"<!doctype html"}


def each(*kinds):
    """Those of these kinds that can be made again today."""
    cases = (case for case in PICKLES if case["value"] in values.REPEATABLE)
    chosen = [case for case in cases if case["value"].startswith(kinds)]
    return pytest.mark.parametrize("case", chosen, ids=archive.id_of)


@cache
def made_today(name):
    return values.REPEATABLE[name]()


def colours_in(path):
    """How many pixels of each colour an image has. Greys are left out, and with them all words."""
    with Image.open(path) as image:
        counts = image.convert("RGB").getcolors(image.width * image.height)
    return {colour: count for count, colour in counts if max(colour) - min(colour) > 40}


@pytest.fixture
def old(case):
    return pickle.loads(zlib.decompress(base64.b64decode(case["zlib"])))


@pytest.fixture
def new(case):
    return made_today(case["value"])


@pytest.mark.parametrize("case", [case for case in PICKLES if "seen" in case], ids=archive.id_of)
def test_a_value_has_all_that_it_had(case, old):
    again = pickle.loads(pickle.dumps(old))
    for value in (old, again):
        today, released = observe.compared(observe.described(value), case["seen"])
        assert today == released
    assert (str(again), repr(again)) == (str(old), repr(old))
    if not isinstance(old, Exception):
        assert (again, hash(again)) == (old, hash(old))


@each("rules", "hazard", "level", "route", "explanation", "audit", "picture")
def test_a_value_equals_todays(old, new):
    assert type(old) is type(new)
    assert old == new
    assert hash(old) == hash(new)
    assert pickle.loads(pickle.dumps(old)) == new
    # A level keeps the warnings that it was read with, and the first release had none.
    before, now = (observe.without(observe.described(value), "warnings") for value in (old, new))
    assert before == now


@each("rules")
def test_rules_can_be_played_by(old, new, write):
    assert repr(old) == repr(new)
    path = write("boss-1.txt", "~.a.@A>")
    before, now = (observe.described(ge.load(path, rules)) for rules in (old, new))
    assert before == now


@each("hazard")
def test_a_hazard_still_replaces_only_the_settings_it_was_given(old, new):
    assert repr(old) == repr(new)
    before, now = (ge.Rules(hazards={"water": h, "ghost": h}) for h in (old, new))
    assert observe.settings(before) == observe.settings(now)
    assert observe.results(ge.parse("~#..@>", before)) == observe.results(ge.parse("~#..@>", now))


@each("level")
def test_a_level_can_be_changed_solved_and_drawn(old, new):
    assert repr(old) == repr(new)
    start = new.start or (0, 0)
    assert old.replace({start: "floor 7"}, start) == new.replace({start: "floor 7"}, start)
    if old.start is not None:
        assert ge.solve(old) == ge.solve(new)
        assert str(ge.draw(old)) == str(ge.draw(new))


@each("route")
def test_a_route_can_be_followed(case, old, new):
    assert repr(old) == repr(new)
    played = {"route": "found", "route-portals": "portals", "route-knight": "knight"}
    if case["value"] in played:
        level = made_today(f"level-{played[case['value']]}")
        assert ge.replay(level, old.moves) == old
        assert str(ge.draw(level, old)) == str(ge.draw(level, new))


@each("explanation", "audit")
def test_a_report_can_be_printed(old, new):
    words = "\n".join(line for line in str(new).split("\n") if not line.startswith("Skippable"))
    assert (str(old), repr(old)) == (words, repr(new))


@each("picture")
def test_a_picture_can_be_printed_and_saved(case, old, new, tmp_path):
    assert (str(old), repr(old)) == (str(new), repr(new))
    # Images are slow to make, and the protocol does not change what is drawn.
    for ending in values.picture_endings(case["value"]) if case["name"].endswith("4") else []:
        path = tmp_path / f"picture{ending}"
        old.save(path)
        assert path.read_bytes().lower().startswith(SIGNATURES[ending].lower())
        if ending == ".png":
            new.save(tmp_path / "today.png")
            assert colours_in(path) == colours_in(tmp_path / "today.png") != {}


@each("error", "raised")
def test_an_error_keeps_its_kind_and_details(case, old, new):
    assert observe.described(old) == observe.described(new)
    assert str(old) == case["message"]
