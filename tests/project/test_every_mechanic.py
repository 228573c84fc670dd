"""A mechanic that the engine knows and another part does not must fail here, and not in silence."""

from typing import get_args

import pytest

import gridescape as ge
from gridescape.analysis import sentences
from gridescape.engine import trace
from gridescape.engine.events import EventKind
from gridescape.engine.limits import Limits
from gridescape.engine.rules.guarantees import KEPT_BY
from gridescape.engine.rules.world import World
from gridescape.kernels.rules import space
from gridescape.kernels.rules.recorder import Happening
from gridescape.model.role import ARGUMENTS, Kind

# For each kind of role: a row in which it decides the route, and the columns where its moves end.
SAMPLES = {
    "floor": ("exit, floor 3, start, floor, floor, exit", [2, 3, 4, 5]),
    "wall": ("exit, wall, start, floor, floor, exit", [2, 3, 4, 5]),
    "start": ("floor, start, exit", [1, 2]),
    "exit": ("start, exit", [0, 1]),
    "key": ("key a, start, door a, exit", [1, 0, 1, 2, 3]),
    "door": ("exit, door a, start, floor, floor, exit", [2, 3, 4, 5]),
    "hazard": ("exit, hazard water, start, floor, floor, exit", [2, 3, 4, 5]),
    "one-way": ("exit, one-way right, start, floor, floor, exit", [2, 3, 4, 5]),
    "portal": ("start, portal p, wall, portal p, exit", [0, 3, 4]),
    "landing": ("start, portal p, wall, landing p, exit", [0, 3, 4]),
    "ice": ("start, ice, ice, floor, exit", [0, 3, 4]),
    "conveyor": ("start, conveyor right, floor, exit", [0, 2, 3]),
    "hole": ("exit, hole, start, floor, floor, exit", [2, 3, 4, 5]),
    "crumbling": ("exit, door a, start, crumbling, key a, floor, floor, exit", [2, 3, 4, 5, 6, 7]),
    "crate": ("exit, crate, start, floor, floor, exit", [2, 3, 4, 5]),
    "plate": ("plate s, crate, start, gate s, exit", [2, 1, 2, 3, 4]),
    "switch": ("switch s, start, gate s, exit", [1, 0, 1, 2, 3]),
    "gate": ("exit, gate s, start, floor, floor, exit", [2, 3, 4, 5]),
    "open-gate": ("floor, start, switch s, open-gate s, exit", [1, 2, 1, 2, 3, 4]),
}


def sample(kind):
    return ge.Level.from_cells([SAMPLES[kind][0].split(", ")])


def test_every_kind_of_role_has_its_lines():
    kinds = set(get_args(Kind))
    assert set(ARGUMENTS) == set(SAMPLES) == kinds
    assert kinds - set(KEPT_BY) == {"floor", "wall"}


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_search_the_recorder_and_replay_agree(kind):
    level, cells = sample(kind), tuple((0, column) for column in SAMPLES[kind][1])
    route = ge.solve(level)
    assert route == ge.replay(level, route.moves) and route.cells == cells
    with Limits() as solver:
        assert trace.Trace(World(level), route.moves, solver).cells == cells
    assert ge.latest_departure(level)[level.start] == ge.margin(level)
    assert ge.audit(level).route == route


def test_all_that_the_recorder_notes_has_a_name_and_words():
    kinds = set(get_args(EventKind))
    assert {happening.name.lower() for happening in Happening} == kinds == set(sentences._ACTIONS)


def test_every_refusal_has_a_name():
    others = {
        "FRAME",
        "SOLID",
        "NOWHERE",
        "ONWARD",
        "MOST_MOVES",
        "NO_BAG",
        "FIRM",
        "CRUMBLING",
        "HOLE",
    }
    names = {name for name in vars(space) if name.isupper()} - others
    assert {getattr(space, name) for name in names} == set(trace._FAILURES)


def test_what_follows_from_a_slide():
    legend = {"_": "ice", "!": "hazard lava"}
    rules = ge.Rules(
        legend=legend, hazards={"lava": ge.Hazard(speed=0, delay=5)}, ticks={"slide": 1}
    )
    level = ge.parse("@__!>", rules)
    story = ge.explain(level)
    assert (story.route.cells, story.route.ticks) == (((0, 0), (0, 3), (0, 4)), 4)
    assert (story.margin, story.closest_call.cell, story.events) == (1, (0, 3), ())
    assert ge.audit(ge.parse("@___>#a", rules)).unreachable == (((0, 6), "key a"),)
    assert ge.explain(ge.parse("@_.\n#>#", rules)).reason == "stuck"
