"""`distances`, against a plain Dijkstra that shares nothing with it."""

import heapq
import itertools
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import gridescape as ge

N = ge.NEVER
LEAST = -(2**31)
KINDS = {(1,): "straight", (1, 1): "diagonal", (1, 2): "knight"}  # by the lengths of a move
EIGHT = ["straight", "diagonal"]
OPEN = np.ones((2, 3), bool)


def dijkstra(walkable, starts, costs=None, moves=("straight",), corners="solid", ticks=None):
    """The distance of each position reached from the (position, value) pairs, however great."""
    floor = set(map(tuple, np.argwhere(walkable).tolist()))
    shifts = {}
    for shift in itertools.product(range(-2, 3), repeat=walkable.ndim):
        kind = KINDS.get(tuple(sorted(abs(length) for length in shift if length)))
        if kind in moves:
            shifts[shift] = kind
    found, heap = {}, sorted((value, position) for position, value in starts)
    while heap:
        value, here = heapq.heappop(heap)
        if here in found:
            continue
        found[here] = value
        for shift, kind in shifts.items():
            there = tuple(at + length for at, length in zip(here, shift, strict=True))
            needed = {there}
            if kind == "diagonal" and corners == "solid":
                needed |= {(here[0], there[1]), (there[0], here[1])}
            if needed <= floor and there not in found:
                cost = 1 if costs is None else int(costs[there])
                heapq.heappush(heap, (value + (ticks or {}).get(kind, 1) * cost, there))
    return found


def check(walkable, sources, initial, **settings):
    found = dijkstra(walkable, zip(sources, initial, strict=True), **settings)
    if not all(LEAST <= value < N for value in found.values()):
        with pytest.raises(ge.InputError, match=r"2,147,483,64[68]"):
            ge.distances(walkable, sources, initial=initial, **settings)
        return
    expected = np.full(walkable.shape, N)
    for position, value in found.items():
        expected[position] = value
    field = ge.distances(walkable, sources, initial=initial if any(initial) else None, **settings)
    assert field.dtype == np.int32 and field.flags.c_contiguous and field.flags.writeable
    assert field.tolist() == expected.tolist()


TICKS = st.integers(0, 4) | st.integers(0, 10_000) | st.sampled_from([128, 129, 10_000])
VALUES = [
    st.just(0),
    st.integers(-20, 20),
    st.integers(-100_000, 100_000),
    st.integers(LEAST, N - 1),
    st.integers(N - 30, N + 5).filter(lambda value: value != N),
    st.integers(LEAST - 1, LEAST + 30) | st.just(2**40),
]


@st.composite
def fields(draw, axes, side):
    shape = draw(array_shapes(min_dims=axes, max_dims=axes, max_side=side))
    walkable = draw(arrays(bool, shape, elements=st.integers(0, 3).map(bool), fill=st.nothing()))
    floor = list(map(tuple, np.argwhere(walkable).tolist()))
    sources = draw(st.lists(st.sampled_from(floor), min_size=1, max_size=6)) if floor else []
    values = draw(st.sampled_from(VALUES))
    cost = draw(st.sampled_from([st.integers(0, 1), st.integers(1, 9), st.integers(0, 255)]))
    kinds = st.sampled_from(list(KINDS.values()) if axes == 2 else ["straight"])
    return {
        "walkable": walkable,
        "sources": sources,
        "initial": [draw(values) for _ in sources],
        "costs": draw(st.none() | arrays(np.uint8, shape, elements=cost, fill=st.nothing())),
        "moves": draw(st.lists(kinds, min_size=1, unique=True)),
        "corners": draw(st.sampled_from(["solid", "cut"])),
        "ticks": draw(st.none() | st.dictionaries(kinds, TICKS)),
    }


@given(fields(axes=2, side=9))
def test_any_field_agrees_with_dijkstra(field):
    check(**field)


@given(fields(axes=3, side=4))
def test_any_3d_field_agrees_with_dijkstra(field):
    check(**field)


@pytest.mark.parametrize("spread", [0, 3, 5000, 2**30])
@pytest.mark.parametrize(
    ("costs", "ticks"),
    [((0, 1), (1, 1, 1)), ((1, 3), (2, 3, 0)), ((1, 9), (3, 2, 7)), ((0, 255), (1, 200, 10_000))],
)
def test_thousands_of_cells_at_one_distance_or_at_many(spread, costs, ticks):
    random = np.random.default_rng(spread)
    walkable = random.random((60, 70)) < 0.8
    sources = list(map(tuple, random.choice(np.argwhere(walkable), 700).tolist()))
    check(
        walkable,
        sources,
        random.integers(-spread, spread + 1, len(sources)).tolist(),
        costs=random.integers(*costs, walkable.shape, endpoint=True),
        moves=list(KINDS.values()),
        ticks=dict(zip(KINDS.values(), ticks, strict=True)),
    )


@pytest.mark.parametrize("corners", ["solid", "cut"])
def test_thousands_of_cells_at_one_distance_without_costs(corners):
    random = np.random.default_rng(0)
    walkable = random.random((70, 90)) < 0.85
    sources = list(map(tuple, random.choice(np.argwhere(walkable), 600).tolist()))
    ticks = {"straight": 2, "diagonal": 3}
    check(walkable, sources, [0] * 600, moves=EIGHT, corners=corners, ticks=ticks)


@pytest.mark.parametrize("shape", [(1, 9000), (9000, 1), (9000, 1, 1)])
def test_a_long_corridor(shape):
    field = ge.distances(np.ones(shape), [(0,) * len(shape)], ticks={"straight": 7})
    assert field.shape == shape and field.ravel().tolist() == list(range(0, 63_000, 7))


def test_a_move_pays_for_the_cell_it_enters_and_0_is_free_floor():
    costs = [[200, 0, 5, np.nan, -1]]
    field = ge.distances([[1, 1, 1, 0, 0]], [(0, 0)], costs, ticks={"straight": 3})
    assert field.tolist() == [[0, 0, 15, N, N]]


def test_one_wall_bars_a_solid_corner():
    walkable = [[1, 0], [1, 1]]
    assert ge.distances(walkable, [(0, 0)], moves=EIGHT).tolist() == [[0, N], [1, 2]]
    assert ge.distances(walkable, [(0, 0)], None, EIGHT, "cut").tolist() == [[0, N], [1, 1]]


def test_the_forms_of_sources_and_initial():
    mask = np.array([[0, 0, 1], [1, 0, 0]], bool)
    for sources, initial in [
        (mask, [-5, -4]),
        (mask.tolist(), np.array([-5.0, -4.0], np.float16)),
        (np.asfortranarray(mask), np.asfortranarray([[np.nan, 0.5, -5], [-4, -1e30, 0]])),
        (mask, np.array([-5, -4], np.int8)),
        (iter([(1, 0), (0, 2)]), (-4, -5)),
        (np.array([(1, 0), (0, 2), (1, 0), (0, 2)], np.uint8), [9, -5, -4, 9]),
    ]:
        field = ge.distances(OPEN, sources, initial=initial)
        assert field.tolist() == [[-3, -4, -5], [-4, -3, -4]]
    assert ge.distances(OPEN, mask, initial=7).tolist() == [[8, 8, 7], [7, 8, 8]]
    assert ge.distances(OPEN, mask).tolist() == [[1, 1, 0], [0, 1, 1]]
    assert ge.distances(OPEN, [], initial=[]).tolist() == [[N] * 3] * 2


@pytest.mark.parametrize("never", [N, np.int32(N), np.inf])
def test_a_source_that_starts_at_never_is_left_out(never):
    initial = np.array([4, never, never], type(never))
    field = ge.distances([[1, 1, 0, 1, 1]], [(0, 0), (0, 1), (0, 3)], initial=initial)
    assert field.tolist() == [[4, 5, N, N, N]]


def test_strided_arrays_are_read_and_left_alone():
    random = np.random.default_rng(0)
    walkable = (random.integers(0, 5, (6, 8, 10), np.uint8) * 2).view(bool).T[::-1, ::2]
    costs = random.integers(0, 9, walkable.shape, np.uint8)
    walkable.flags.writeable = costs.flags.writeable = False
    check(walkable, [tuple(np.argwhere(walkable)[0].tolist())], [3], costs=costs)


def test_a_flee_map_leads_past_the_threat_to_the_far_end():
    corridor = np.ones((1, 30), bool)
    threat = ge.distances(corridor, [(0, 2)])
    flee = ge.distances(corridor, corridor, initial=-2 * threat)
    assert flee.tolist() == [list(range(-25, -55, -1))]


def test_a_million_sources_with_widely_spread_values():
    side, ticks = 1000, 10_000
    initial = np.random.default_rng(0).integers(LEAST, N, (side, side))
    expected, ramp = initial, ticks * np.arange(side)
    for _ in range(4):  # on an open grid, one sweep in each direction is exact
        expected = np.rot90(np.minimum.accumulate(expected - ramp, axis=1) + ramp)
    floor = np.ones((side, side), bool)
    field = ge.distances(floor, floor, ticks={"straight": ticks}, initial=initial)
    assert np.array_equal(field, expected)


def test_the_ends_of_int32():
    row = [[1, 1, 1]]
    assert ge.distances(row, [(0, 0)], initial=N - 3).tolist() == [[N - 3, N - 2, N - 1]]
    assert ge.distances(row, [(0, 0)], initial=LEAST).tolist() == [[LEAST, LEAST + 1, LEAST + 2]]
    with pytest.raises(ge.InputError, match=r"distance of \(0, 2\) is past 2,147,483,646"):
        ge.distances(row, [(0, 0)], initial=N - 2)
    with pytest.raises(ge.InputError, match=r"source \(0, 0\) has -2147483649"):
        ge.distances(row, [(0, 0)], initial=LEAST - 1)
    with pytest.raises(ge.InputError, match=r"distance of \(1, 0, 2\) is past"):
        ge.distances([row, row], [(0, 0, 0)], initial=N - 3)


def test_a_field_may_span_all_of_int32():
    costs = np.full((1, 1686), 255)
    costs[0, -1] = 76
    start = N - 1 - (1684 * 255 + 76) * 10_000
    arguments = costs > 0, [(0, 0)], costs
    field = ge.distances(*arguments, ticks={"straight": 10_000}, initial=start)
    assert (field[0, 0], field[0, -1]) == (LEAST + 7294, N - 1)
    with pytest.raises(ge.InputError, match=r"distance of \(0, 1685\) is past"):
        ge.distances(*arguments, ticks={"straight": 10_000}, initial=start + 1)


@pytest.mark.parametrize("great", [N + 1, np.uint64(2**64 - 1), 1e300])
def test_a_value_that_is_too_great_matters_only_if_it_is_the_least(great):
    initial = np.array([1, great], type(great))
    assert ge.distances([[1, 1]], [(0, 0), (0, 1)], initial=initial).tolist() == [[1, 2]]
    with pytest.raises(ge.InputError, match=r"distance of \(0, 2\) is past"):
        ge.distances([[1, 0, 1]], [(0, 0), (0, 2)], initial=initial)


CUBE = {"walkable": [[[1, 1]], [[1, 0]]], "sources": [(0, 0, 0)]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"walkable": [1, 1]}, "its shape is (2,)"),
        ({"walkable": np.ones((1, 1, 1, 1))}, "its shape is (1, 1, 1, 1)"),
        ({"walkable": np.broadcast_to(True, (500,) * 3)}, "500 x 500 x 500 is past the limit"),
        ({"costs": [[1, 1, 1], [1, 256, 1]]}, "0 to 255, but (1, 1) has 256"),
        ({"costs": [[1, -1, 1], [1, 1, 1]]}, "(0, 1) has -1"),
        ({"costs": [[1, 1, 1.5], [1, 1, 1]]}, "(0, 2) has 1.5"),
        ({"costs": [[1, 1]]}, "in the shape of walkable, (2, 3)"),
        ({"moves": ["diagonl"]}, "diagonl"),
        ({"moves": "diagonal"}, "moves must be a list"),
        ({"moves": []}, "moves is empty"),
        ({"corners": "round"}, "round"),
        ({"ticks": {"knight": 10_001}}, "ticks for knight must be at most 10,000"),
        ({"ticks": {"straight": -1}}, "straight must be a whole number"),
        ({"ticks": {"turn": 2}}, "ticks for turn must be 0 in distances, not 2"),
        ({"ticks": {"slide": 2}}, "ticks for slide must be 0 in distances, not 2"),
        ({"ticks": {"push": 1}}, "ticks for push must be 0 in distances, not 1"),
        ({"initial": [1, 2]}, "one for each source (1)"),
        ({"initial": True}, "not bool"),
        ({"initial": "3"}, "initial must be an array of numbers"),
        ({"initial": -1.2}, "the source (0, 0) has -1.2. Round"),
        ({"initial": [np.nan]}, "the source (0, 0) has nan"),
        ({"initial": -np.inf}, "the source (0, 0) has -inf"),
        ({"sources": [(0, 0), (-1, 0)], "initial": 1}, "source (-1, 0) is off the 2 x 3 map"),
        ({"sources": OPEN.T, "initial": 1}, "must have the shape (2, 3), not (3, 2)"),
        (CUBE | {"walkable": [[[1, 2]]]}, "has 2 at (0, 0, 1)"),
        (CUBE | {"moves": EIGHT}, "only straight moves, not diagonal"),
        (CUBE | {"moves": ["knight"]}, "only straight moves, not knight"),
        (CUBE | {"costs": [[[1, 1]], [[300, 1]]]}, "(1, 0, 0) has 300"),
        (CUBE | {"sources": [(0, 0)]}, "must be a (layer, row, column)"),
        (CUBE | {"sources": [(2, 0, 0)]}, "source (2, 0, 0) is off the 2 x 1 x 2 map"),
        (CUBE | {"sources": np.ones((2, 1, 2), bool)}, "source (1, 0, 1) is in a wall"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ge.InputError) as caught:
        ge.distances(**{"walkable": OPEN, "sources": [(0, 0)]} | arguments)
    assert message in str(caught.value)


@pytest.mark.processes
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_a_long_field():
    script = """
import numpy as np, gridescape as ge
costs = np.random.default_rng(0).integers(1, 256, (4000, 4000), np.uint8)
ticks = {"straight": 999, "knight": 1000}
try:
    print("searching", flush=True)
    ge.distances(costs > 0, [(2000, 2000)], costs, moves=list(ticks), ticks=ticks)
except KeyboardInterrupt:
    print("stopped", flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as run:
        assert run.stdout.readline().strip() == b"searching"
        time.sleep(0.3)
        run.send_signal(signal.SIGINT)
        sent = time.monotonic()
        assert run.stdout.readline().strip() == b"stopped"
        assert time.monotonic() - sent < 1


def test_the_published_lengths_of_the_moving_ai_scenarios(data):
    paths = sorted((data / "maps").glob("*.scen"))
    assert paths
    for path in paths:
        rows = [list(row) for row in path.with_suffix("").read_bytes().splitlines()[4:]]
        walkable = np.isin(rows, list(b".GS"))
        for line in path.read_text().splitlines()[1:]:
            *ends, length = line.split()[4:]
            x, y, goal_x, goal_y = map(int, ends)
            ticks = {"straight": 2378, "diagonal": 3363}
            field = ge.distances(walkable, [(y, x)], moves=EIGHT, ticks=ticks)
            assert field[goal_y, goal_x] / 2378 == pytest.approx(float(length), abs=0.001), line
