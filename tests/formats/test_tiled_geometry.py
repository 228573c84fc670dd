"""Which cells Tiled's tiles and objects cover, and how they stack."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiled_maps import csv, drawn, objects, tmj, tmx

import gridescape as ge

ENDS = {"start": (1, 0), "exits": [(1, 3)]}
ACROSS, DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    def load(things, side, **settings):
        """Objects on a square map, under a start that the rules place below it."""
        layer = {"type": "objectgroup", "draworder": "index", "objects": things}
        path = tmp_path_factory.getbasetemp() / "geometry.tmj"
        path.write_text(tmj(layer, width=side, height=side + 1))
        return ge.load(path, ge.Rules(start=(side, 0), goal="edge", **settings))

    return load


def holds(points, x, y):
    """By the number of edges that a ray to the left crosses, in whole numbers."""
    edges = zip(points, points[1:] + points[:1], strict=True)
    upright = (sorted(edge, key=lambda point: point[1]) for edge in edges)
    return (
        sum(b <= y < d and (x - a) * (d - b) >= (y - b) * (c - a) for (a, b), (c, d) in upright) % 2
    )


@given(st.lists(st.tuples(st.integers(-20, 120), st.integers(-20, 95)), min_size=3, max_size=7))
def test_a_polygon_covers_the_cells_whose_centres_it_holds(load, points):
    cells = [(row, column) for row in range(6) for column in range(6)]
    expected = [(r, c) for r, c in cells if holds(points, 16 * c + 8, 16 * r + 8)]
    if expected:
        shape = {"type": "floor 2", "polygon": [{"x": x, "y": y} for x, y in points]}
        level = load([shape], 6)
        assert [cell for cell in cells if level.role(cell) == "floor 2"] == expected


def spans():
    return st.builds(lambda a, n: range(a, min(a + n, 5)), st.integers(0, 4), st.integers(1, 5))


ROLES = ["floor", "floor 3", "wall", "door a", "exit"]


@given(st.lists(st.tuples(spans(), spans(), st.sampled_from(ROLES)), max_size=6))
def test_stacking_is_painting_from_the_bottom_up(load, boxes):
    top, things = {}, []
    for rows, columns, role in boxes:
        size = {"width": 16 * len(columns), "height": 16 * len(rows)}
        things.append({"type": role, "x": 16 * columns[0], "y": 16 * rows[0]} | size)
        cells = [(row, column) for row in rows for column in columns]
        is_doorway = role in ("door a", "exit") and all(top.get(at) == "wall" for at in cells)
        top |= {
            at: role for at in cells if role != "floor" and (is_doorway or top.get(at) != "wall")
        }
    level = load(things, 5, allow=["covered-role"])
    cells = [(row, column) for row in range(5) for column in range(5)]
    assert [level.role(at) for at in cells] == [top.get(at, "floor") for at in cells]


@pytest.mark.parametrize(
    ("flips", "degrees", "direction"),
    [
        (ACROSS, 0, "left"),
        (DOWN, 0, "right"),
        (TRANSPOSED | ACROSS, 0, "down"),
        (TRANSPOSED | DOWN, 0, "up"),
        (0, 90, "down"),
        (ACROSS, 180, "right"),
    ],
)
def test_a_one_way_tile_points_where_it_is_drawn(write, flips, degrees, direction):
    bodies = [objects(f'<object gid="{1 | flips}" x="32" y="16" rotation="{degrees}"/>')]
    bodies += [] if degrees else [csv([0, 1 | flips] + [0] * 6)]
    for body in bodies:
        for allow, expected in [([], direction), (["turned-tile"], "right")]:
            rules = ge.Rules(tiles={1: "one-way right"}, start=(1, 0), goal="edge", allow=allow)
            level = ge.load(write("a.tmx", tmx(body)), rules)
            roles = {level.role((row, column)) for row in range(2) for column in range(4)}
            assert roles == {"start", "floor", f"one-way {expected}"}


@pytest.mark.parametrize(
    ("flips", "offset", "expected"),
    [
        (0, 0, "....\n@#.>"),
        (ACROSS, 0, "....\n@.#>"),
        (DOWN, 0, ".#..\n@..>"),
        (0, 16, "....\n@.#>"),
    ],
)
def test_a_collision_shape_blocks_the_cells_that_it_covers(write, flips, offset, expected):
    trunk = {"objects": [{"x": 0, "y": 16, "width": 16, "height": 16}]}
    tileset = {"firstgid": 1, "tilewidth": 32, "tileheight": 32, "tileoffset": {"x": offset}}
    document = json.loads(tmj(tilesets=[tileset | {"tiles": [{"id": 0, "objectgroup": trunk}]}]))
    for layer in (
        {"type": "tilelayer", "data": [0] * 5 + [1 | flips, 0, 0]},
        {"type": "objectgroup", "objects": [{"gid": 1 | flips, "x": 16, "y": 32}]},
    ):
        path = write("a.tmj", json.dumps(document | {"layers": [layer]}))
        assert drawn(ge.load(path, ge.Rules(**ENDS))) == expected


def test_many_large_shapes_are_refused_quickly(write):
    shape = {"type": "wall", "width": 16 * 9000, "height": 16 * 9000}
    text = tmj({"type": "objectgroup", "objects": [shape] * 100}, width=9000, height=9000)
    with pytest.raises(ge.InputError, match="past the limit"):
        ge.load(write("a.tmj", text))
