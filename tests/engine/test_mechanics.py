"""One small, readable level for each mechanic, and the words that tell of it."""

import pickle

import pytest

import gridescape as ge
from gridescape.formats.rules_file import parse_rules

LEGEND = """
[legend]
"0" = "floor 0"
"9" = "floor 9"
"(" = "portal p"
"[" = "portal q"
"]" = "landing q"
"6" = "one-way right"
"L" = "hazard lava"
[hazards.lava]
speed = 0
"""


def level(rows, rules=""):
    return ge.parse(rows.replace("/", "\n"), parse_rules(rules + LEGEND))


@pytest.mark.parametrize(
    ("rows", "rules", "moves", "ticks"),
    [
        ("@9>/...", "", "DRRU", 4),
        ("@00/#00/#0>", "", None, 1),
        ("@./.>", 'moves = ["straight", "diagonal"]', "3", 1),
        ("@#/.>", 'moves = ["straight", "diagonal"]', "DR", 2),
        ("@#/#>", 'moves = ["diagonal"]\ncorners = "cut"', "3", 1),
        ("@./.>", 'moves = ["straight", "diagonal"]\n[ticks]\ndiagonal = 3', None, 2),
        ("@##/##>", 'moves = ["knight"]', "C", 1),
        ("@##../##..>", 'moves = ["straight", "knight"]\njumps = 1', "CRR", 3),
        ("@../#../##>", "[ticks]\nturn = 5", "RRDD", 9),
        ("@#.#>", "breaks = 2", "RRRR", 4),
        ("@(#(>", "", "RR", 2),
        ("[@#]>", "", "LR", 2),
        ("aa@A>", "[doors.a]\nneeds = 2", "LLRRRR", 6),
        ("a.a@A>", '[doors.a]\nneeds = "all"', "LLLRRRRR", 8),
        ("a@AA>", 'keys = "spent"\nwide_doors = true', "LRRRR", 5),
        ("a@AA>", 'keys = "spent"\n[doors.a]\nkeys = "kept"', "LRRRR", 5),
        ("a@>a", 'collect = ["a"]', "LRRRL", 5),
    ],
)
def test_a_route(rows, rules, moves, ticks):
    route = ge.solve(level(rows, rules))
    assert (route.moves, route.ticks) == (moves or route.moves, ticks)
    assert ge.replay(level(rows, rules), route.moves) == route == pickle.loads(pickle.dumps(route))


def test_a_move_ends_at_the_far_end_of_a_portal():
    assert ge.solve(level("@(#(>")).cells == ((0, 0), (0, 3), (0, 4))


def test_moves_of_no_ticks_do_not_wander():
    route = ge.solve(level("@..../...../....>", "[ticks]\nstraight = 0"))
    assert (route.steps, route.ticks) == (6, 0)


@pytest.mark.parametrize(
    ("rows", "rules", "words"),
    [
        ("@9>", "", "Escaped in 2 moves and 10 ticks."),
        ("@#>", "breaks = 1", "Tick 1: breaks the wall at (0, 1)."),
        ("@(#(>", "", "Tick 1: takes portal p from (0, 1) to (0, 3)."),
        ("@##/##>", 'moves = ["knight"]\njumps = 1', "Tick 1: uses a jump to (1, 2)."),
        ("aa@A>", "[doors.a]\nneeds = 3", "it needs 3 keys, the player has 2 at most"),
        ("aa@A>a", "[doors.a]\nneeds = 3", "2 at most, and key a at (0, 5) is out of reach"),
        ("@.A/##>", 'moves = ["straight", "diagonal"]', "Door a at (0, 2) bars the way"),
        ("a@>#a", 'collect = ["a"]', "does not hold every key a"),
        ("@L>", "", "lava at (0, 1), which is a pit"),
        ("@L>/...", "time_limit = 0", "There is a way round the pits, but it closes too soon."),
    ],
)
def test_the_words(rows, rules, words):
    assert words in str(ge.explain(level(rows, rules)))


def test_a_pit_keeps_its_reason_and_margin_but_gets_no_advice_to_hurry():
    found = ge.explain(level("@L>"))
    assert (found.reason, found.margin) == ("outrun", -2)
    assert "head start" not in str(found)


@pytest.mark.parametrize(
    ("rows", "rules", "moves", "words"),
    [
        ("#@.#>", "breaks = 1", "L", "breaking the wall at (0, 0)"),
        ("[@.>#]", "", "L", "taking a portal to landing q at (0, 5)"),
        ("@6L>/....", "", "R", "stepping on one-way right at (0, 1)"),
    ],
)
def test_a_soft_lock(rows, rules, moves, words):
    report = ge.audit(level(rows, rules))
    assert report.softlock == moves
    assert words in str(report)


@pytest.mark.parametrize(
    ("rows", "rules", "moves", "message"),
    [
        ("@#/.>", 'moves = ["diagonal"]', "3", r"cuts the corner of the wall at \(0, 1\)"),
        ("@##>", "breaks = 1", "RRR", "no break is left"),
        ("@##/##>", 'moves = ["knight"]\njumps = 0', "C", "no jump is left"),
        ("@aaA>", "[doors.a]\nneeds = 3", "RRRR", "needs 3 keys a, and the player has 2"),
        ("aa@>", 'collect = ["a"]', "R", "still to collect: 2 of key a"),
        ("@(#(>/###*#", "", "RR", r"move 1 .* fire takes \(0, 3\) at tick 1"),
    ],
)
def test_replay_says_what_is_wrong(rows, rules, moves, message):
    with pytest.raises(ge.RouteError, match=message):
        ge.replay(level(rows, rules), moves)


def test_a_move_of_a_kind_that_the_rules_leave_out():
    with pytest.raises(ge.InputError, match="move 2 is '3', a diagonal move, which the rules do"):
        ge.replay(level("@../..>"), "R3")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("@(>", r"portal p is on 1 cell: \(0, 1\)"),
        ("@(((>", r"portal p is on 3 cells: \(0, 1\), \(0, 2\), \(0, 3\)"),
        ("@[]]>", r"landing q is on 2 cells: \(0, 2\), \(0, 3\)"),
    ],
)
def test_a_bad_portal_is_named(rows, message):
    with pytest.raises(ge.InputError, match=message):
        level(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('moves = ["diagonals"]', "line 1.*Did you mean 'diagonal'"),
        ("moves = []", "moves is empty"),
        ('moves = "knight"', "must be a list"),
        ('corners = "round"', "unknown corners value 'round'"),
        ("jumps = 2", 'Add "knight" to moves'),
        ("breaks = -1", "breaks must be a whole number"),
        ('wide_doors = "yes"', "true or false"),
        ("[ticks]\nturn = 10001", "line 2.*at most 10,000"),
        ("[ticks]\ndiagonal = 1.4", "line 2.*diagonal must be a whole number"),
        ("[ticks]\nturns = 1", "Did you mean 'turn'"),
        ("[doors.a]\nneeds = 0", 'line 2.*1 or more, or "all"'),
        ('[doors.a]\nkeys = "used"', "line 2.*unknown keys value 'used'"),
        ("[doors.a]\nneed = 2", "Did you mean 'needs'"),
        ('[legend]\n"," = "floor 256"', "line 2.*from 0 to 255, not '256'"),
        ('[legend]\n"," = "floor -1"', "from 0 to 255"),
        ('[legend]\n"," = "portal"', "needs a name"),
        ("[hazards.fire]\ndiagonal = 1", "true or false"),
    ],
)
def test_a_bad_entry_is_named(text, message):
    with pytest.raises(ge.InputError, match=message):
        parse_rules(text)


@pytest.mark.parametrize("keys", ["kept", "spent"])
def test_keys_beyond_those_that_can_be_used_cost_nothing(keys):
    rows = ["@" + "a" * 19, *["a" * 20] * 49, "#" * 19 + "A", "#" * 19 + ">"]
    rules = ge.Rules(doors={"a": {"keys": keys, "needs": 3}})
    assert ge.solve(ge.parse("\n".join(rows), rules), budget=20e6).steps == 70


def test_rules_with_every_mechanic_are_a_value():
    text = """
    moves = ["knight", "straight"]
    jumps = 2
    collect = ["b", "a"]
    ticks = {turn = 1}
    doors = {a = {needs = "all"}}
    """
    rules = parse_rules(text)
    twin = ge.Rules(
        moves=["straight", "knight"],
        jumps=2,
        collect=["a", "b"],
        ticks={"turn": 1, "straight": 1},
        doors={"a": {"needs": "all"}},
    )
    assert rules == twin == pickle.loads(pickle.dumps(rules)) == eval(repr(rules), vars(ge))
    assert hash(rules) == hash(twin)
    with pytest.raises(TypeError):
        rules.doors["a"]["needs"] = 1
