"""Ice, conveyors, gates and crates in maps from Tiled and LDtk."""

import json

import pytest
from ldtk_projects import entity, project, room
from tiled_maps import csv, objects, properties, tmx

import gridescape as ge
from gridescape.formats.doubts import UnsettledError
from gridescape.formats.flips import FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED

ENDS = {"start": (1, 0), "exits": [(1, 3)]}
BARE = {word: word for word in ("ice", "hole", "crumbling", "crate")}


@pytest.fixture(params=["Tiled", "LDtk"])
def stacked(request, write):
    def stacked(*classes, tiles=BARE):
        """A level with these things on (0, 1), the lowest first."""
        if request.param == "Tiled":
            things = (f'<object class="{c}" x="16" y="0" width="16" height="16"/>' for c in classes)
            path = write("a.tmx", tmx("".join(map(objects, things))))
        else:
            layers = [
                {"__identifier": f"L{at}", "__type": "Entities", "entityInstances": [thing]}
                for at, thing in enumerate(entity(name, 16, 0) for name in reversed(classes))
            ]
            path = write("a.ldtk", json.dumps(project(room("One", ".... ....", 0, 0, *layers))))
        ends = {"exits": ENDS["exits"]} if "start" in classes else ENDS
        return ge.load(path, ge.Rules(tiles=tiles, **ends))

    return stacked


@pytest.mark.parametrize(
    "role",
    [
        *("ice", "conveyor left", "switch red", "plate red", "gate red", "open-gate red"),
        *("hole", "crumbling", "crate", "crate on ice"),
    ],
)
def test_a_class_that_is_a_role(stacked, role):
    assert stacked(role).role((0, 1)) == role


@pytest.mark.parametrize("word", BARE)
def test_a_class_that_may_only_name_a_look_needs_an_entry(stacked, word):
    with pytest.raises(UnsettledError, match=f'"{word}" = '):
        stacked(word, tiles={})


@pytest.mark.parametrize(
    ("lower", "upper", "role"),
    [
        ("plate red", "crate", "crate on plate red"),
        ("crate", "plate red", "crate on plate red"),
        ("floor 3", "crate", "crate on floor 3"),
        ("ice", "start", "start on ice"),
        ("start", "conveyor up", "start on conveyor up"),
        ("wall", "gate red", "gate red"),
        ("hole", "clear", "floor"),
    ],
)
def test_two_things_that_make_one_role(stacked, lower, upper, role):
    assert stacked(lower, upper).role((0, 1)) == role


@pytest.mark.parametrize(
    "classes",
    [
        ("ice", "key a"),
        ("crate", "crate"),
        ("wall", "crate"),
        ("hole", "crate"),
        ("wall", "switch red"),
        ("plate red", "wall"),
        ("gate red", "start"),
        ("ice", "crate", "plate red"),
    ],
    ids=" under ".join,
)
def test_a_role_that_would_be_lost_is_refused(stacked, classes):
    with pytest.raises(UnsettledError, match="covered-role"):
        stacked(*classes)


@pytest.mark.parametrize(
    ("name", "proposed"),
    [("IcyFloor", "ice"), ("Boxes", "wall"), ("Lever", "wall"), ("RedPlate", "plate red")],
)
def test_a_catch_all_hides_no_mechanic(stacked, name, proposed):
    with pytest.raises(UnsettledError, match=f'"{name}" = "{proposed}"'):
        stacked(name, tiles={"*": "floor"})


@pytest.mark.parametrize(
    ("flips", "direction"),
    [
        (0, "right"),
        (FLIPPED_ACROSS, "left"),
        (FLIPPED_DOWN, "right"),
        (TRANSPOSED | FLIPPED_ACROSS, "down"),
        (TRANSPOSED | FLIPPED_DOWN, "up"),
    ],
)
@pytest.mark.parametrize("role", ["conveyor", "crate on conveyor"])
def test_a_conveyor_points_where_it_is_drawn(write, role, flips, direction):
    path = write("a.tmx", tmx(csv([0, 1 | flips] + [0] * 6)))
    level = ge.load(path, ge.Rules(tiles={1: f"{role} right"}, allow=["empty-cells"], **ENDS))
    assert level.role((0, 1)) == f"{role} {direction}"


def test_a_rotated_conveyor_object(write):
    thing = '<object gid="1" x="16" y="0" width="16" height="16" rotation="90"/>'
    rules = ge.Rules(tiles={1: "conveyor right"}, **ENDS)
    assert ge.load(write("a.tmx", tmx(objects(thing))), rules).find("conveyor down") == [(0, 1)]


def test_a_property_ties_a_gate_to_its_switch(write):
    things = (
        f'<object class="{name}" x="{x}" y="16" width="16" height="16">'
        f"{properties(wire='red')}</object>"
        for name, x in [("Lever", 16), ("Bars", 32)]
    )
    path = write("a.tmx", tmx(csv([1] * 4 + [0] * 4) + objects(*things)))
    tiles = {1: "wall", "Lever": "switch {wire}", "Bars": "gate {wire}"}
    events = ge.explain(ge.load(path, ge.Rules(tiles=tiles, **ENDS))).events
    assert [(event.kind, event.name) for event in events] == [("switch", "red"), ("on", "red")]


def test_a_crate_on_an_int_grid_plate_opens_a_gate(write):
    things = [entity("Box", 16, 0), entity("Bars", 48, 0, wire="red")]
    path = write("a.ldtk", json.dumps(project(room("One", ".7@.>", entities=things))))
    tiles = {"Walls:7": "plate red", "Box": "crate", "Bars": "gate {wire}"}
    assert ge.solve(ge.load(path, ge.Rules(tiles=tiles))).moves == "RR"
    assert ge.solve(ge.load(path, ge.Rules(tiles=tiles | {"Box": "floor"}))) is None
