"""Code that was written for a release still finds its names, and its calls give the same."""

import inspect
import math
from operator import attrgetter

import pytest
from released.archive import id_of, recorded
from released.observe import answer_to, compared, plain

import gridescape as ge

SURFACE = recorded("surface")


def test_every_name_is_still_public():
    names = [case["name"] for case in SURFACE if "." not in case["name"]]
    assert [name for name in names if name not in ge.__all__ or not hasattr(ge, name)] == []
    assert ge.NEVER == 2**31 - 1


@pytest.mark.parametrize("case", [case for case in SURFACE if "parameters" in case], ids=id_of)
def test_released_calls_bind(case):
    signature = inspect.signature(attrgetter(case["name"])(ge))
    released = case["parameters"]
    everything = {p["name"]: p["name"] for p in released}
    required = {p["name"]: p["name"] for p in released if "default" not in p}
    positional = [p["name"] for p in released if p["kind"] == "POSITIONAL_OR_KEYWORD"]
    keywords = {name: name for name in everything if name not in positional}
    assert signature.bind(*positional, **keywords).arguments == everything
    assert signature.bind(**everything).arguments == everything
    assert signature.bind(**required).arguments == required
    defaults = {p["name"]: p["default"] for p in released if "default" in p}
    assert {name: plain(signature.parameters[name].default) for name in defaults} == defaults


@pytest.mark.parametrize("case", [case for case in SURFACE if "attributes" in case], ids=id_of)
def test_released_attributes_are_there(case):
    level = ge.parse("a@A>")
    answers = ge.solve(level), ge.explain(level), ge.audit(level)
    values = level, level.rules, ge.Hazard(), *answers, ge.RouteError("the message")
    (value,) = (value for value in values if isinstance(value, getattr(ge, case["name"])))
    assert [name for name in case["attributes"] if not hasattr(value, name)] == []


@pytest.mark.parametrize("case", recorded("calls"), ids=id_of)
def test_a_released_call(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today, released = compared(answer_to(case["code"]), case["answer"])
    assert today == released, case["code"]


def test_explanations_and_audits_are_made_from_keywords():
    report = ge.audit(ge.parse("~......a@A>#b"))
    names = ("reason", "route", "margin", "events", "closest_call", "cut_off", "doors", "region")
    fields = {name: getattr(report.explanation, name) for name in names}
    found = ge.Explanation(**fields)
    assert {name: getattr(found, name) for name in names} == fields
    empty = ge.Explanation()
    assert [getattr(empty, name) for name in names] == [None, None, None, (), None, None, (), None]
    made = ge.Audit(explanation=found, softlock=None, culprit=None, unreachable=report.unreachable)
    assert (made.passed, made.route, made.margin) == (True, report.route, report.margin)
    assert made.unreachable == (((0, 12), "key b"),)


def test_a_route_is_made_from_its_start_and_moves():
    route = ge.Route((0, 1), "LRRR")
    assert (route.start, route.moves, route.steps) == ((0, 1), "LRRR", 4)
    assert route.cells == ((0, 1), (0, 0), (0, 1), (0, 2), (0, 3))
    assert route == ge.solve(ge.parse("a@A>"))


def test_the_error_hierarchy():
    kinds = (Exception, ValueError, ge.GridEscapeError, ge.InputError, ge.LimitError, ge.RouteError)
    for error, bases in {
        ge.GridEscapeError: {Exception},
        ge.InputError: {Exception, ge.GridEscapeError, ValueError},
        ge.LimitError: {Exception, ge.GridEscapeError},
        ge.RouteError: {Exception, ge.GridEscapeError},
    }.items():
        assert {kind for kind in kinds if issubclass(error, kind)} == {error, *bases}


def test_named_tuples_unpack_as_before():
    found, outrun, locked = (ge.explain(ge.parse(t)) for t in ("~...a@A>", "~.a..@A>", "@.A.a>"))
    report = ge.audit(ge.parse(">Aa@A.#b", ge.Rules(keys="spent")))
    for value, fields in [
        (found.events[0], {"tick": 1, "cell": (0, 4), "kind": "key", "name": "a"}),
        (found.events[1], {"tick": 3, "cell": (0, 6), "kind": "door", "name": "a"}),
        (found.closest_call, {"cell": (0, 4), "tick": 1, "deadline": 4, "cause": "water"}),
        (outrun.cut_off, {"cell": (0, 2), "tick": 3, "deadline": 2, "cause": "water"}),
        (locked.doors[0], {"cell": (0, 2), "name": "a", "key": "out-of-reach"}),
        (locked.region, {"size": 2, "top_left": (0, 0), "bottom_right": (0, 1)}),
        (report.culprit, {"cell": (0, 4), "role": "door a"}),
        (report.unreachable[0], {"cell": (0, 7), "role": "key b"}),
    ]:
        assert value == tuple(fields.values())
        assert list(value._asdict().items()) == list(fields.items())
        assert {name: getattr(value, name) for name in fields} == fields


def test_a_margin_is_an_int_or_infinite():
    margins = [ge.margin(ge.parse(text)) for text in ("~.@>", "@>", "@#>")]
    assert margins == [1, math.inf, -math.inf]
    assert type(margins[0]) is int


def test_values_are_immutable():
    level = ge.parse("@>")
    for value, name in [
        (level, "start"),
        (level.rules, "goal"),
        (ge.Hazard(), "speed"),
        (ge.solve(level), "moves"),
        (ge.explain(level), "reason"),
        (ge.audit(level), "softlock"),
    ]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)
