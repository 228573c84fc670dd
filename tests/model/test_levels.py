"""Building a level from a program's own data, reading it back, and changing it."""

import pickle

import numpy as np
import pytest
from games import MECHANICS, games, level_of
from hypothesis import given

import gridescape as ge

ROWS = [["start", "floor 5", "door gold", "exit"], ["key gold", "wall", "wall", "hazard fire"]]
CALM = ge.Rules(hazards={"fire": ge.Hazard(speed=0)})
OPEN = np.ones((2, 3), bool)


def roles_of(level):
    height, width = level.shape
    return [[level.role((row, column)) for column in range(width)] for row in range(height)]


def test_roles_symbols_and_numbers_make_the_same_level():
    rules = ge.Rules(legend={0: "floor", 1: "wall", 17: "key a", -1: "start", 2: "exit"})
    expected = ge.parse("a@#>", rules)
    for rows in (
        [["key a", "start", "wall", "exit"]],
        ["a@#>"],
        np.array([list("a@#>")]),
        [[17, -1, 1, 2]],
        np.array([[17, -1, 1, 2]], np.int8),
        np.array([[17.0, -1, 1, 2]]),
        iter([("key  a", "@", np.int64(1), "2")]),
    ):
        level = ge.Level.from_cells(rows, rules)
        assert (level, hash(level)) == (expected, hash(expected))


@given(games(mechanics=MECHANICS))
def test_a_level_can_be_read_back_and_built_again(game):
    level = level_of(game)
    roles = roles_of(level)
    assert ge.Level.from_cells(roles, level.rules) == level == pickle.loads(pickle.dumps(level))
    for role in {role for row in roles for role in row}:
        assert level.find(role) == list(map(tuple, np.argwhere(np.array(roles) == role).tolist()))
    assert level.walkable.tolist() == [[role != "wall" for role in row] for row in roles]


def test_reading_back():
    level = ge.Level.from_cells(ROWS, CALM)
    assert (roles_of(level), level.find("key gold"), level.find("key iron")) == (ROWS, [(1, 0)], [])
    assert ge.solve(level).ticks == 9
    level.walkable[:] = False
    assert level.walkable.sum() == 6


def test_replace_makes_a_new_level():
    level = ge.Level.from_cells(ROWS, CALM)
    assert ge.solve(level.replace(cells={(0, 2): "."})).ticks == 7
    assert ge.solve(level.replace(cells={(0, 1): "wall"})) is None
    assert ge.solve(level.replace(cells={(1, 1): "portal p", (1, 2): "portal p"})).moves == "DRUR"
    assert ge.solve(level.replace(start=(0, 1))).ticks == 10
    assert ge.solve(level.replace(start=(1, 0))).moves == "URRR"  # the key there is picked up
    assert ge.solve(level.replace(rules=ge.Rules())) is None
    assert level.replace(cells={(1, 1): "start"}).start == (1, 1)
    assert level.replace() == level == ge.Level.from_cells(ROWS, CALM)


def test_replace_keeps_costs_and_deadlines():
    level = ge.Level.from_array(OPEN, (0, 0), [(0, 2)], np.full((2, 3), 9), costs=OPEN * 2)
    assert ge.margin(level.replace(cells={(0, 1): "wall"})) == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cells": {(2, 0): "wall"}}, r"cell \(2, 0\) is off the 2 x 4 map"),
        ({"cells": {(-1, 0): "wall"}}, "off the"),
        ({"cells": {(0.5, 0): "wall"}}, "whole numbers"),
        ({"cells": {(0, 1): "walls"}}, r"cell \(0, 1\): unknown role 'walls'"),
        ({"cells": {(0, 1): "?"}}, r"cell \(0, 1\): unknown symbol '\?'"),
        ({"cells": {(0, 1): 10**5000}}, "unknown symbol"),
        ({"cells": {(0, 0): "wall"}}, r"start \(0, 0\) is on 'wall'"),
        ({"cells": {(0, 3): "floor"}}, "no exit"),
        ({"cells": {(0, 1): "portal p"}}, "portal p is on 1 cell"),
        ({"cells": {(0, 1): "start"}, "start": (1, 0)}, "Keep only one"),
        ({"cells": [(0, 1)]}, "cells must map positions to roles"),
        ({"start": (0, 2)}, "is on 'door gold'"),
        ({"rules": "game.toml"}, "load_rules"),
    ],
)
def test_a_bad_change_is_refused(change, message):
    with pytest.raises(ge.InputError, match=message):
        ge.Level.from_cells(ROWS).replace(**change)


def test_new_rules_must_know_the_hazards_on_the_map():
    level = ge.parse("L@>", ge.Rules(legend={"L": "hazard lava"}, hazards={"lava": ge.Hazard()}))
    with pytest.raises(ge.InputError, match="unknown hazard 'lava'"):
        level.replace(rules=ge.Rules())


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("@>", "For map text, use parse"),
        ([], "empty"),
        ([[]], "empty"),
        ([1, 2], "row 0 must be a list"),
        (["@>", "."], "row 1 has 1 cell, but row 0 has 2"),
        ([["start", 7]], r"cell \(0, 1\): unknown symbol 7"),
        ([["start", None]], r"cell \(0, 1\): a role is text"),
        ([[["start"]]], "row 0 holds lists"),
        (["@>", "@."], r"a second start at \(1, 0\)"),
        ([".>"], "no start"),
        ([{"@", ">"}], "row 0 must be a list"),
        ([{"@": 1, ">": 2}], "row 0 must be a list"),
        ({"@.", ".>"}, "expected a list of rows"),
        (np.ma.array([list("@.>")], mask=[[0, 1, 0]]), "masked cells"),
        (["@."], "no exit"),
        (np.broadcast_to(np.uint8(0), (10**5, 10**5)), "limit"),
    ],
)
def test_bad_cells_are_refused(rows, message):
    with pytest.raises(ge.InputError, match=message):
        ge.Level.from_cells(rows)


def test_a_start_or_exit_keeps_the_cost_of_its_floor():
    costs = [[7, 2, 3], [9, 9, 9]]
    assert ge.solve(ge.Level.from_array(OPEN, (0, 0), [(0, 2)], costs=costs)).ticks == 5
    rules = ge.Rules(start=(0, 0), exits=[(0, 1)], legend={"5": "floor 5"})
    assert ge.solve(ge.parse("55", rules)).ticks == 5


def test_what_is_given_for_a_wall_is_ignored():
    walkable = [[1, 0, 1]]
    given = {"costs": [[1, np.nan, 2]], "deadlines": [[5, np.nan, 5]], "rules": ge.Rules(breaks=1)}
    assert ge.solve(ge.Level.from_array(walkable, (0, 0), [(0, 2)], **given)).ticks == 3


@pytest.mark.parametrize("cost", [256, -1, 1.5, np.nan, np.inf])
def test_a_bad_cost_is_named(cost):
    with pytest.raises(ge.InputError, match=r"0 to 255, but \(1, 2\) has"):
        ge.Level.from_array(OPEN, (0, 0), [(0, 2)], costs=[[1, 1, 1], [1, 1, cost]])


def test_departures_need_no_start():
    level = ge.Level.from_array(OPEN, exits=np.eye(2, 3, dtype=bool), deadlines=np.full((2, 3), 5))
    assert ge.latest_departure(level).tolist() == [[4, 3, 2], [3, 4, 3]]
    assert (level.start, level.find("start"), level.role((0, 1))) == (None, [], "floor")
    with pytest.raises(ge.InputError, match="has no start"):
        ge.solve(level)
    assert ge.solve(level.replace(start=(0, 2))).steps == 2


@pytest.mark.parametrize(
    "make",
    [
        lambda rules: ge.Level.from_cells([["exit", "start", "key coin"]], rules),
        lambda rules: ge.Level.from_cells([["exit", "start", "key coin"]]).replace(rules=rules),
        lambda rules: ge.Level.from_array([[1, 1, 1]], (0, 1), [(0, 0)], rules=rules).replace(
            {(0, 2): "key coin"}
        ),
    ],
)
def test_a_name_that_nearly_fits_is_refused(make):
    both = r'"coins" in collect .* "coin" is .* "Coin" in holding .*"title-row", "near-miss"'
    with pytest.raises(ge.InputError, match=both):
        make(ge.Rules(collect=["coins"], holding=["Coin"], allow=["title-row"]))
    assert ge.solve(make(ge.Rules(collect=["coin"]))).moves == "RLL"
    assert ge.solve(make(ge.Rules(collect=["coins"], allow=["near-miss"]))).moves == "L"
    assert ge.solve(make(ge.Rules(collect=["gem"]))).moves == "L"


@pytest.mark.parametrize("walkable", [OPEN, OPEN.tolist()])
def test_an_array_refuses_a_name_that_nearly_fits_the_legend(walkable):
    rules = ge.Rules(legend={"$": "key coin"}, collect=["coins"])
    with pytest.raises(ge.InputError, match="near-miss"):
        ge.Level.from_array(walkable, (0, 0), [(0, 2)], rules=rules)


def test_a_stored_level_with_such_a_name_opens_and_does_not_pass():
    rules = ge.Rules(collect=["coins"], allow=["near-miss"])
    level = ge.Level.from_cells([["exit", "start", "key coin"]], rules)
    vars(level)["rules"] = ge.Rules(collect=["coins"])  # as it could once be made
    stored = pickle.loads(pickle.dumps(level))
    assert stored == level and not ge.audit(stored).passed


def test_cells_that_are_placed_later_get_the_same_warnings():
    rules = ge.Rules(goal="keys", legend={"$": "key coin"})
    bare = ge.Level.from_array([[1, 1, 1]], (0, 1), rules=rules)
    coins = bare.replace({(0, 0): "$", (0, 2): "$"})
    assert [w.kind for w in coins.warnings] == ["one-of-many"] and not ge.audit(coins).passed
    trap = ge.parse("@.>", ge.Rules(legend={"=": "wall"})).replace({(0, 1): "t"})
    assert [w.kind for w in trap.warnings] == ["forgotten-symbol"] and not ge.audit(trap).passed


def test_an_exit_of_the_rules_does_not_come_back_in_silence():
    level = ge.parse(">.@.", ge.Rules(exits=[(0, 3)]))
    with pytest.raises(ge.InputError, match="the rules put an exit on it"):
        level.replace({(0, 3): "floor"})
    assert ge.solve(level.replace({(0, 3): "floor"}, rules=ge.Rules())).moves == "LL"
    assert ge.solve(level.replace({(0, 3): "floor 2"}, rules=level.rules)).ticks == 2


def test_hazards_that_act_differently_are_not_equal():
    assert ge.Hazard() != ge.Hazard(exit="deadly")  # given for water, only one keeps exits dry
    assert ge.Hazard() != ge.Hazard(crosses=[])
    assert ge.Hazard() == ge.Hazard(speed=1, delay=0, diagonal=False)
    assert ge.Rules(hazards={"fire": ge.Hazard(exit="deadly")}) == ge.Rules()
    assert ge.Rules(hazards={"water": ge.Hazard(exit="deadly")}) != ge.Rules()


def test_a_route_built_by_hand():
    assert ge.Route([0, np.int64(1)], "l r") == ge.Route((0, 1), "LR")
    assert ge.Route((0, 0), "3C").cells == ((0, 0), (1, 1), (2, 3))
    assert ge.Route((0, 0), "RR") == ge.solve(ge.parse("@.>"))
    assert ge.Route((0, 0), "RR") != ge.solve(ge.parse("@.>", ge.Rules(ticks={"straight": 2})))


@pytest.mark.parametrize(
    ("start", "moves"), [((0, 0), "RX"), ((0, 0), None), ((0,), "R"), ("ab", "R"), ((0.5, 0), "R")]
)
def test_a_bad_route_is_refused(start, moves):
    with pytest.raises(ge.InputError):
        ge.Route(start, moves)


def test_numpy_values_stand_for_python_ones():
    assert ge.Level.from_cells(np.array([list("@.>")], "S1")) == ge.parse("@.>")
    assert ge.Rules(wide_doors=np.True_).wide_doors is True
