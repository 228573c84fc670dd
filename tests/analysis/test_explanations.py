import re
from math import inf

import pytest

import gridescape as ge


def words(text, **rules):
    return str(ge.explain(ge.parse(text, ge.Rules(**rules))))


def test_a_route_tells_its_story():
    assert words("*.....a@A>").splitlines() == [
        "Escaped in 4 moves.",
        "Margin: 4, so the player could set out 4 ticks later.",
        "Tick 1: picks up key a at (0, 6).",
        "Tick 3: passes door a at (0, 8).",
        "Closest call: on (0, 6) at tick 1; fire takes that cell at tick 6 (4 ticks to spare).",
    ]


def test_locked_names_each_door_and_what_became_of_its_key():
    assert words("C@AB>#b").splitlines() == [
        "No route: locked.",
        "Door a at (0, 2) bars the way: key a is missing from the map.",
        "Door b at (0, 3) bars the way: key b at (0, 6) is out of reach.",
    ]
    assert "cannot get enough keys a for all the doors" in words("a@AA>", keys="spent")
    assert words("@A>", doors={"a": {"needs": 2}}).endswith(
        "bars the way: it needs 2 keys, and key a is missing from the map."
    )


def test_outrun_names_the_hazard_the_cell_and_the_head_start():
    assert words("@..>\n##*#").splitlines() == [
        "No route: outrun.",
        "The best try gets to (0, 2) at tick 2, but fire takes that cell at tick 1.",
        "A head start of 2 ticks would do.",
    ]
    assert "the time limit runs out after tick 2" in words("@..>", time_limit=2)


def test_walled_off_gives_the_region():
    found = ge.explain(ge.parse("@A#>\n.##."))
    assert found.region == (3, (0, 0), (1, 1)) and found.margin == -inf
    assert "3 cells can be reached, all within the rectangle from (0, 0) to (1, 1)." in str(found)
    assert "only the start (0, 0) can be reached" in words("@#>")
    assert "holds no key b" in words("@a#b", goal="keys")


def test_a_hazard_that_never_spreads_can_be_beaten_by_a_head_start():
    level = ge.parse("@*>", ge.Rules(hazards={"fire": ge.Hazard(speed=0)}))
    assert ge.margin(level) == -2


@pytest.mark.parametrize("delay", [0, 2**31, 10**40])
def test_margins_are_exact_however_large(delay):
    level = ge.parse("*..@>", ge.Rules(hazards={"fire": ge.Hazard(delay=delay)}))
    assert ge.margin(level) == delay + 2


def test_the_door_before_a_needed_key_is_named_too():
    doors = ge.explain(ge.parse("aB.@.A>")).doors
    assert [(door.name, door.key) for door in doors] == [("a", "out-of-reach"), ("b", "missing")]


def test_a_tie_on_an_exit_is_told_at_the_tick_when_the_hazard_gets_there():
    hazards = {"water": ge.Hazard(exit="tie")}
    level = ge.parse("@..>..~", ge.Rules(hazards=hazards))
    assert ge.explain(level).closest_call == ((0, 3), 3, 4, "water")
    assert "at tick 3; water takes that exit at tick 3, with a tie allowed (0 ticks" in str(
        ge.explain(level)
    )
    assert "(0, 3) at tick 3, but water takes that exit at tick 2, with a tie allowed." in words(
        "@..>.~", hazards=hazards
    )
    assert ge.replay(level, "RRR").ticks == 3
    with pytest.raises(ge.RouteError, match="at tick 2, and tick 3 is too late for a tie"):
        ge.replay(ge.parse("@..>.~", ge.Rules(hazards=hazards)), "RRR")


@pytest.mark.parametrize(
    ("text", "rules", "sought"),
    [
        ("a<@A>", {}, "key a"),
        ("a<@A>", {"keys": "spent"}, "key a"),
        ("bAa@AB>", {"doors": {"a": {"keys": "spent"}}}, "key b"),
        ("a<@aA>", {"keys": "spent", "doors": {"a": {"needs": 2}}}, "2 keys a"),
    ],
)
def test_a_key_that_can_be_fetched_is_not_called_out_of_reach_or_used_up(text, rules, sought):
    told = words(text, legend={"<": "one-way left"}, **rules)
    assert f"no single run gets {sought} and goes on through it to the goal." in told


def test_a_door_that_takes_several_keys_is_said_to():
    level = ge.parse("Aaa@A>", ge.Rules(keys="spent", doors={"a": {"needs": 2}}))
    assert "Tick 5: spends 2 keys on door a at (0, 4)." in str(ge.explain(level))
    assert "spending 2 keys on door a at (0, 0) loses" in str(ge.audit(level))


def test_a_wide_door_is_named_once():
    level = ge.parse("@A.A>\n.A.##", ge.Rules(wide_doors=True))
    found = ge.explain(level)
    assert sorted(door.cell for door in found.doors) == [(0, 1), (0, 3), (1, 1)]
    assert re.findall(r"Door a at (\(.*\))", str(found)) == ["(0, 1)", "(0, 3)"]
    audited = ge.audit(ge.parse("@>#AA.A", level.rules))
    assert len(audited.unreachable) == 3
    assert "Never reached: door a at (0, 3), door a at (0, 6)." in str(audited)
    for wide_doors, ticks in [(True, ["2", "5"]), (False, ["2", "3", "5"])]:
        assert re.findall(r"(\d): passes", words("@aAA.A>", wide_doors=wide_doors)) == ticks


def test_a_margin_that_the_shortest_route_lacks_is_said_to_need_another():
    told = words(
        "@.*.>\n.###.\n.....", hazards={"fire": ge.Hazard(speed=0, delay=3)}, time_limit=13
    )
    assert "could set out 5 ticks later, by another route." in told and "0 ticks to spare" in told


def test_a_supplied_deadline_is_called_one():
    level = ge.Level.from_array([[1, 1]], (0, 0), [(0, 1)], [[9, 1]])
    assert "at tick 1, but the deadline of that cell is tick 1." in str(ge.explain(level))
