"""Arrays, values, replays and the public surface."""

import pickle
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import Game

import gridescape as ge

WALKABLE = np.array([[1, 1, 0, 1], [0, 1, 1, 1], [1, 0, 0, 1]], bool)
N = ge.NEVER


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "walkable",
    [
        WALKABLE.tolist(),
        WALKABLE.astype(int).tolist(),
        WALKABLE.astype(">i2"),
        WALKABLE.astype(float),
        np.asfortranarray(WALKABLE),
        WALKABLE.repeat(2, axis=1)[:, ::2],
        WALKABLE[::-1].copy()[::-1],
        (WALKABLE.astype(np.uint8) * 7).view(bool),
        read_only(WALKABLE),
    ],
)
def test_any_kind_of_array(walkable):
    assert ge.Level.from_array(walkable, (0, 0), [(2, 3)]) == ge.Level.from_array(
        WALKABLE, np.array([0, 0]), np.array([[2, 3]], np.uint8)
    )
    found = ge.distances(walkable, [(0, 0)])
    assert found.dtype == np.int32 and found.flags.c_contiguous and found.flags.writeable
    assert found.tolist() == [[0, 1, N, 5], [N, 2, 3, 4], [N, N, N, 5]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": (0, 2)}, "in a wall"),
        ({"start": (-1, 0)}, "off the 3 x 4 map"),
        ({"start": (0, 4)}, "off the 3 x 4 map"),
        ({"start": (2**70, 0)}, "start"),
        ({"start": (0.5, 0)}, r"the start must be .* whole numbers, but got \(0.5, 0\)"),
        ({"start": (0, 0, 0)}, "whole numbers"),
        ({"exits": [(0, 2)]}, "in a wall"),
        ({"exits": (2, 3)}, r"\(row, column\)"),
        ({"exits": []}, "no exit"),
        ({"exits": None}, "no exit"),
        ({"walkable": [[1, 1], [1]]}, "rectangular"),
        ({"walkable": [1, 1]}, "rows and columns"),
        ({"walkable": np.ones((0, 3))}, "rows and columns"),
        ({"walkable": np.where(WALKABLE, 1, np.nan)}, "nan"),
        ({"walkable": WALKABLE * 2}, "only 0 and 1"),
        ({"walkable": ["..", ".."]}, "numbers"),
        ({"walkable": np.broadcast_to(True, (10**5, 10**5))}, "limit"),
        ({"deadlines": np.full((3, 4), np.nan)}, "nan"),
        ({"deadlines": np.ones((4, 3))}, "shape"),
        ({"rules": "game.toml"}, "load_rules"),
    ],
)
def test_bad_arrays_are_refused(change, message):
    with pytest.raises(ge.InputError, match=message):
        ge.Level.from_array(**{"walkable": WALKABLE, "start": (0, 0), "exits": [(2, 3)]} | change)


def test_a_level_keeps_its_own_copy():
    walkable = WALKABLE.copy()
    level = ge.Level.from_array(walkable, (0, 0), [(2, 3)])
    walkable[:] = False
    assert ge.solve(level).moves == "RDRRD"


@given(st.integers(0, 2**32))
def test_distances_and_supplied_deadlines_agree_with_the_reference(seed):
    rng = np.random.default_rng(seed)
    walkable = rng.random(rng.integers(2, 40, 2)) < rng.choice([0.65, 0.8, 1])
    walkable[0, 0] = walkable[-1, -1] = walkable[0, -1] = True
    rows = np.where(walkable, ".", "#")
    sources = rng.permutation(np.argwhere(walkable)[1:-1])[:3]
    rows[tuple(sources.T)], rows[0, 0], rows[-1, -1] = "*", "@", ">"
    game = Game(["".join(row) for row in rows])
    for cell, steps in np.ndenumerate(ge.distances(walkable, sources)):
        assert steps == min(game.deadline[cell], N)

    deadlines = rng.integers(rng.choice([-5, 60]), 300, walkable.shape)
    game.deadline = {cell: int(tick) for cell, tick in np.ndenumerate(deadlines)}
    level = ge.Level.from_array(walkable, (0, 0), [np.subtract(walkable.shape, 1)], deadlines)
    route = ge.solve(level)
    assert (route and ge.replay(level, route.moves).steps) == game.steps()
    assert np.array_equal(ge.deadlines(level), deadlines)
    if walkable.size < 400:
        assert ge.margin(level) == ge.latest_departure(level)[0, 0] == game.margin()


def test_no_sources():
    assert (ge.distances(WALKABLE, []) == N).all()


@pytest.mark.parametrize(("last", "steps"), [(2, None), (2.5, 2), (np.inf, 2), (2**40, 2), (N, 2)])
def test_arriving_with_a_supplied_deadline_loses(last, steps):
    route = ge.solve(ge.Level.from_array([[1, 1, 1]], (0, 0), [(0, 2)], [[1, 2, last]]))
    assert (route and route.steps) == steps


def values():
    rules = ge.Rules(holding=["a"], hazards={"water": ge.Hazard(speed=0.5)}, legend={"w": "wall"})
    level = ge.parse("~.b@B>", rules)
    derived = ge.solve(level), ge.explain(level), ge.audit(level), ge.draw(level)
    return [rules, rules.hazards["water"], level, *derived]


@pytest.mark.parametrize("index", range(7))
def test_values_are_immutable_comparable_and_picklable(index):
    value, twin = values()[index], values()[index]
    assert value == twin == pickle.loads(pickle.dumps(value))
    assert hash(value) == hash(twin) and value != values()[index - 1]
    assert len(repr(value)) < 200
    with pytest.raises(AttributeError):
        value.start = (1, 1)


def test_a_route():
    route = ge.solve(ge.parse("@.a#\n.#A>"))
    assert (route.steps, route.moves) == (4, "RRDR")
    assert route.cells == ((0, 0), (0, 1), (0, 2), (1, 2), (1, 3))


def test_a_route_of_no_moves_is_still_true():
    assert ge.solve(ge.parse("@", ge.Rules(goal="edge")))


@pytest.mark.parametrize(
    ("text", "moves", "message", "legal"),
    [
        ("@#>", "R", r"move 1 \(R\).*is a wall", 0),
        ("@.>", "RU", "move 2.*leaves the map", 1),
        ("@A>", "RR", "needs key a", 0),
        ("@.>\n.~#", "RR", r"water takes \(0, 1\) at tick 1", 0),
        ("@.>", "R", "short of the goal", 1),
        ("@>.", "RR", "goal is already met", 1),
    ],
)
def test_replay_names_the_first_bad_move(text, moves, message, legal):
    with pytest.raises(ge.RouteError, match=message) as caught:
        ge.replay(ge.parse(text), moves)
    assert pickle.loads(pickle.dumps(caught.value)).legal_moves == legal


def test_moves_as_people_type_them():
    assert ge.replay(ge.parse("@.>"), " r, R\n").moves == "RR"
    with pytest.raises(ge.InputError, match="move 2 is 'X'"):
        ge.replay(ge.parse("@.>"), "RX")


@pytest.mark.parametrize(
    "name", ["solve", "margin", "explain", "audit", "draw", "deadlines", "latest_departure"]
)
def test_text_is_not_a_level(name):
    with pytest.raises(ge.InputError, match="expected a Level"):
        getattr(ge, name)("@.>")


def test_the_public_surface():
    assert all(hasattr(ge, name) for name in ge.__all__)
    assert issubclass(ge.InputError, ValueError)
    assert files(ge).joinpath("py.typed").is_file()


@pytest.mark.parametrize(
    "call",
    [
        ge.solve_many,
        ge.Level.from_cells,
        lambda value: ge.Level.from_cells([value]),
        lambda value: ge.Rules(holding=value),
    ],
)
def test_an_array_with_no_axes_is_not_a_list(call):
    with pytest.raises(ge.InputError, match=r"not array\(1\)"):
        call(np.array(1))


def test_an_array_takes_the_rules_and_cells_of_a_world_that_reacts():
    rink = ge.Level.from_array([[1] * 5], (0, 0), [(0, 4)], rules=ge.Rules(slippery=True))
    assert ge.solve(rink).moves == "R"
    flood = [[9, 9, 1, 9, 9]]
    late = ge.Level.from_array([[1] * 5], (0, 0), [(0, 4)], flood, rules=rink.rules)
    assert ge.explain(late).reason == "outrun"
    assert ge.explain(rink.replace({(0, 2): "crate"})).reason == "stuck"
    with pytest.raises(ge.InputError, match="plate"):
        ge.Level.from_array([[1] * 5], (0, 0), rules=ge.Rules(goal="plates"))


def test_a_batch_takes_worlds_that_react():
    rules = ge.Rules(legend={"_": "ice", "$": "crate", "o": "hole", "/": "switch s", "=": "gate s"})
    levels = [ge.parse(text, rules) for text in ("@__>", "@$o>", "/@=>", "@$>", "@.>")]
    levels.append(ge.Level.from_array([[1] * 3], (0, 0), [(0, 2)], rules=ge.Rules(slippery=True)))
    copies = pickle.loads(pickle.dumps(levels))  # as they reach a worker
    moves = [route and route.moves for route in ge.solve_many(copies)]
    assert moves == ["R", "RRR", "LRRR", None, "RR", "R"]
