"""Pickles that release 0.1.0 made load as the values that are built today, and still work."""

import base64
import pickle
import zlib

import pytest
from released import observe

import gridescape as ge

PICKLES = observe.recorded("pickles")
SIGNATURES = {".png": b"\x89PNG", ".gif": b"GIF8", ".html": b"<!doctype html"}
EXPLAINED = ("reason", "route", "margin", "events", "closest_call", "cut_off", "doors", "region")


def each(*kinds):
    cases = [case for case in PICKLES if case["value"].startswith(kinds)]
    return pytest.mark.parametrize("case", cases, ids=observe.name_of)


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return observe.values(tmp_path_factory.mktemp("released"))


@pytest.fixture
def old(case):
    return pickle.loads(zlib.decompress(base64.b64decode(case["zlib"])))


@pytest.fixture
def new(case, today):
    return today[case["value"]]


@each("rules", "hazard", "level", "route", "explanation", "audit", "picture")
def test_a_value_equals_todays(old, new):
    assert type(old) is type(new)
    assert old == new
    assert hash(old) == hash(new)
    assert pickle.loads(pickle.dumps(old)) == new


@each("rules")
def test_rules_can_be_played_by(old, new):
    assert (observe.settings(old), repr(old)) == (observe.settings(new), repr(new))
    assert ge.solve(ge.parse("~..a@A>", old)).moves == "LRRR"


@each("hazard")
def test_a_hazard_still_replaces_only_the_settings_it_was_given(old, new):
    assert repr(old) == repr(new)
    before, now = (ge.Rules(hazards={"water": h, "ghost": h}) for h in (old, new))
    assert observe.settings(before) == observe.settings(now)
    assert observe.results(ge.parse("~#..@>", before)) == observe.results(ge.parse("~#..@>", now))


@each("level")
def test_a_level_can_be_solved_and_drawn(old, new):
    assert observe.results(old) == observe.results(new)
    assert ge.solve(old) == ge.solve(new)
    assert (repr(old), str(ge.draw(old))) == (repr(new), str(ge.draw(new)))


@each("route")
def test_a_route_can_be_followed(old, new, today):
    assert (old.steps, old.cells, repr(old)) == (new.steps, new.cells, repr(new))
    if old.moves:
        level = today["level-found"]
        assert ge.replay(level, old.moves) == old
        assert str(ge.draw(level, old)) == str(ge.draw(level, new))


@each("explanation", "audit")
def test_a_report_can_be_read_and_printed(old, new):
    audited = ("passed", "route", "margin", "explanation", "softlock", "culprit", "unreachable")
    for name in audited if isinstance(new, ge.Audit) else EXPLAINED:
        assert getattr(old, name) == getattr(new, name), name
    assert (str(old), repr(old)) == (str(new), repr(new))


@each("picture")
def test_a_picture_can_be_printed_and_saved(case, old, new, tmp_path):
    assert (str(old), repr(old)) == (str(new), repr(new))
    # Images are slow to make, and the protocol does not change what is drawn.
    for ending in observe.picture_endings(case["value"]) if case["name"].endswith("4") else []:
        path = tmp_path / f"picture{ending}"
        old.save(path)
        assert path.read_bytes().lower().startswith(SIGNATURES[ending].lower())


@each("error", "raised")
def test_an_error_keeps_its_kind_and_details(case, old, new):
    kinds = (ge.GridEscapeError, ge.InputError, ge.LimitError, ge.RouteError)
    assert [isinstance(old, kind) for kind in kinds] == [isinstance(new, kind) for kind in kinds]
    assert getattr(old, "legal_moves", None) == getattr(new, "legal_moves", None)
    assert str(old) == case["message"]
