from fractions import Fraction

import pytest

import gridescape as ge

TEXT = """\
goal = "keys-then-exit"
keys = "spent"
holding = ["gold"]
time_limit = 40

[legend]
"+" = "key gold"
"M" = "hazard lava"

[hazards.lava]
speed = 0.1
delay = 3
crosses = ["doors"]
"""
RULES = ge.Rules(
    goal="keys-then-exit",
    keys="spent",
    holding=["gold"],
    time_limit=40,
    legend={"+": "key gold", "M": "hazard lava"},
    hazards={"lava": ge.Hazard(speed="1/10", delay=3, crosses=["doors"])},
)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "  \n\n  "),
        TEXT.replace(" = ", "\xa0=\xa0"),
        TEXT.replace("\n", "\xa0\n"),
    ],
)
def test_a_rules_file_reads_the_same_however_it_was_saved(write, text):
    assert ge.load_rules(write("game.toml", text)) == RULES


def test_every_entry_is_optional(write):
    assert ge.load_rules(write("game.toml", "")) == ge.Rules()


def test_settings_for_a_built_in_hazard_replace_only_themselves():
    water = ge.Rules(hazards={"water": ge.Hazard(speed=2)}).hazards["water"]
    assert (water.speed, water.exit) == (2, "dry")
    ghost = ge.Rules(hazards={"ghost": ge.Hazard(crosses=[])}).hazards["ghost"]
    assert not ghost.crosses


@pytest.mark.parametrize(
    ("speed", "exact"),
    [(0.1, Fraction(1, 10)), (1 / 3, Fraction(1, 3)), ("2 / 7", Fraction(2, 7)), ("1e3", 1000)],
)
def test_speeds_are_exact(speed, exact):
    assert ge.Hazard(speed=speed).speed == exact


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\ngaol = "exit"', "line 2, column 1: unknown entry 'gaol'. Did you mean 'goal'"),
        ('goal = "egde"', "Did you mean 'edge'"),
        ('[legend]\nw = "wal"', "line 2.*unknown role 'wal'. Did you mean 'wall'"),
        ('[legend]\nw = "hazard fier"', "Did you mean 'fire'"),
        ('[legend]\n"\\n" = "wall"', "text on one line"),
        ('[legend]\nw = "key"', "needs a name"),
        ('[legend]\nw = "one-way north"', "direction 'north'"),
        ("[legend]\nw = 3", "a role is text"),
        ("[hazards.watr]\nspeed = 2", "Did you mean 'water'"),
        ("[hazards.fire]\nsped = 2", "line 2.*Did you mean 'speed'"),
        ('[hazards.fire]\ngoal = "edge"', "move it above the first"),
        *((f"[hazards.fire]\nspeed = {v}", "speed must") for v in ("-1", "nan", "inf", "true")),
        *((f"[hazards.fire]\nspeed = {v}", "speed must") for v in ('"1/0"', "1e999999999")),
        ("[hazards.fire]\ndelay = 1.5", "whole number"),
        ('[hazards.fire]\ncrosses = "walls"', "a list of names"),
        ("[ticks]\ndiagonal = 1.414", "line 2.*not 1.414. Scale all the ticks up"),
        ("time_limit = -1", "whole number"),
        ("hazards = 3", "must be a table"),
        ("start = [1]", r"\[row, column\]"),
        ("My game\ngoal = 'exit'", "not valid TOML.*line 1"),
    ],
)
def test_a_bad_rules_file_names_its_cause(write, text, message):
    with pytest.raises(ge.InputError, match=f"game.toml: .*{message}"):
        ge.load_rules(write("game.toml", text))
