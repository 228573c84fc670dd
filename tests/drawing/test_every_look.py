"""A kind of role or of event that some picture does not know must fail here."""

from typing import get_args

import numpy as np
import pytest

import gridescape as ge
from gridescape.drawing import changes
from gridescape.drawing.image.glyphs import glyph
from gridescape.drawing.image.map_image import MapImage
from gridescape.drawing.image.thumbnail import thumbnail
from gridescape.drawing.legend import legend_of
from gridescape.drawing.looks import DESIGNS
from gridescape.drawing.page.markup import GlyphSet
from gridescape.drawing.page.viewer import Viewer
from gridescape.drawing.scenes import Scene
from gridescape.drawing.stages import stages_of
from gridescape.engine.events import EventKind
from gridescape.model.role import ARGUMENTS, Kind

LEGEND = {"_": "ice", "/": "switch s", "=": "gate s", ":": "open-gate s", "(": "portal p"}
LEGEND |= {"$": "crate", "x": "plate p", "X": "crate on plate p", "|": "gate p", "o": "hole"}
LEGEND |= {"%": "crumbling", "}": "conveyor right", "{": "conveyor left"}
# For each kind of event: a level whose route has it, and the cells whose looks change with it.
EVENTS = {
    "key": ("@a.A>", {}, [1]),
    "door": ("@a.A>", {}, [3]),
    "unlock": ("@a.A>", {"keys": "spent"}, [3]),
    "break": ("@#>", {"breaks": 1}, [1]),
    "jump": ("@##\n##>", {"moves": ["straight", "knight"], "jumps": 1}, []),
    "portal": ("@(#(>", {}, []),
    "switch": ("@/=>:", {}, [1, 2, 4]),
    "on": ("@/=>:", {}, [1, 2, 4]),
    "off": ("@/=/:>", {}, [1, 2, 3, 4]),
    "push": ("@$_.\n#>##", {}, [1, 2, 3]),
    "press": ("@$x\n#|>", {}, [1, 2, 4]),
    "release": ("@X.|\n#>##", {}, [1, 2, 3]),
    "fill": ("@$o>", {}, [1, 2]),
    "sink": ("@$o\n#>#", {"crates": {"holes": "swallow"}}, [1]),
    "crumble": ("@%>", {}, [1]),
}


def scene_of(text, route=None, **rules):
    return ge.draw(ge.parse(text, ge.Rules(legend=LEGEND, **rules)), route)._scene


def scene_with(kind):
    """The role is in column 1. The cells after it are there for the roles that need a partner."""
    name = {"NAME": "water", "DIRECTION": "up"}.get(ARGUMENTS[kind], "")
    partners = {"portal": "landing water", "landing": "portal water"}
    row = ["start", f"{kind} {name}".strip(), "wall", "exit", partners.get(kind, "wall")]
    return Scene(ge.Level.from_cells([row]), "")


def in_image(scene, column, step=None):
    image = MapImage(scene, 400, is_animated=step is not None)
    centre = image.projection.point((0, column))
    x, y = int(centre.real), int(centre.imag)
    return image.paint(step or 0).crop((x - 26, y - 26, x + 26, y + 26))


def in_page(scene):
    glyphs = GlyphSet()
    look = Viewer(scene, glyphs)._facts()["looks"][scene.changes.first[0, 1]]
    return look["words"] if look["glyph"] is None else list(glyphs._numbers)[look["glyph"]]


def test_the_tables_are_whole():
    assert set(DESIGNS) >= set(get_args(Kind))
    assert set(changes.EFFECTS) == set(EVENTS) == set(get_args(EventKind))


@pytest.mark.parametrize(
    "render",
    [
        lambda scene: str(ge.Picture(scene))[2],
        lambda scene: in_image(scene, 1).convert("L").tobytes(),
        lambda scene: in_image(scene, 1, step=0).convert("L").tobytes(),
        lambda scene: thumbnail(scene).convert("L").crop((30, 0, 60, 30)).tobytes(),
        in_page,
    ],
    ids=["terminal", "png", "gif", "thumbnail", "page"],
)
def test_each_kind_of_role_looks_like_no_other_without_colour(render):
    kinds = {}
    for kind in set(get_args(Kind)) - {"start"}:
        kinds.setdefault(render(scene_with(kind)), []).append(kind)
    assert [alike for alike in kinds.values() if len(alike) > 1] == []


@pytest.mark.parametrize("kind", EVENTS)
def test_each_kind_of_event_is_seen(kind):
    text, rules, columns = EVENTS[kind]
    scene = scene_of(text, **rules)
    step = next(moment.step for moment in scene.timeline.moments if moment.event.kind == kind)
    before, after = scene.changes.at(step - 1), scene.changes.at(step)
    assert np.flatnonzero(before != after).tolist() == columns
    for column in columns:
        old, new = (glyph(scene.changes.looks[at.flat[column]], 30) for at in (before, after))
        assert old.convert("LA").tobytes() != new.convert("LA").tobytes()
    if not columns:
        timeline = scene.timeline
        assert timeline.is_jump[step - 1] or (timeline.enters != timeline.ends).any()


def test_a_slide_passes_over_its_cells():
    scene = scene_of("@__.>")
    assert [scene.timeline.position(step)[1] for step in range(5)] == [0, 1, 2, 3, 4]
    assert str(ge.Picture(scene)).splitlines() == ["@ →_→_→ >", "_ ice"]


@pytest.mark.parametrize(("moves", "column"), [(None, 2), ("R", 1)])
def test_a_slide_ends_where_it_is_too_late(moves, column):
    scene = scene_of("@___>", moves, ticks={"slide": 1}, time_limit=1)
    assert (scene.crash, scene.timeline.last, scene.timeline.stop) == ((0, 2), 2, (0, column))


def test_a_gate_shuts_again_and_shares_its_label_with_its_switches():
    scene = scene_of("@/=/:>")
    gate = [scene.changes.looks[scene.changes.at(step)[0, 2]] for step in range(5)]
    assert [look.state for look in gate] == ["shut", "open", "open", "shut", "shut"]
    assert in_image(scene, 4, step=0) != in_image(scene, 4, step=1)
    assert {look.label for look in scene.looks.values() if look.name} == {"s"}
    assert "switch, gate and open-gate s" in [words for _, words in legend_of(scene, False)]


def test_a_spare_key_fades_too():
    assert scene_of("@aaA>").changes.cells.tolist() == [1, 2, 3]


def states(scene, cell):
    looks = [scene.changes.at(step)[cell] for step in range(scene.timeline.last + 1)]
    return [scene.changes.looks[number].state for number in looks]


def test_a_crate_leaves_its_ground_in_sight():
    grounds = ["floor", "plate p", "plate q", "ice", "key a", "exit", "crumbling", "conveyor up"]
    row = ["start", *(f"crate on {ground}" for ground in grounds), "exit"]
    scene = Scene(ge.Level.from_cells([row]), "")
    looks = [scene.changes.looks[number] for number in scene.changes.first[0, 1:-1]]
    assert len({glyph(look, 30).convert("LA").tobytes() for look in looks}) == len(grounds)
    assert len(set(str(ge.Picture(scene)).splitlines()[0].split())) == len(row)


@pytest.mark.parametrize(("plates", "then"), [("held", "not pressed"), ("latch", "pressed")])
def test_a_plate_begins_pressed_under_a_crate(plates, then):
    scene = scene_of("@X.|\n#>##", crates={"plates": plates})
    assert states(scene, (0, 1))[:2] == ["pressed", then]
    assert states(scene, (0, 3))[0] == "open"


def test_a_shut_exit_opens_with_the_last_key():
    scene = scene_of("@a.a>", shut_exit=True, collect=["a"])
    assert states(scene, (0, 4)) == ["shut", "shut", "shut", "", ""]


@pytest.mark.parametrize(
    ("text", "shown"),
    [("@__o>", "@ →_→_o✗>"), ("@$$.>", "@ $✗$ . >"), ("@=>", "@ =✗>"), ("@}{>", "✗")],
)
def test_an_illegal_move_is_shown_where_it_fails(text, shown):
    assert shown in str(ge.Picture(scene_of(text, "R")))


def test_each_panel_shows_the_board_at_its_start():
    lines = str(ge.Picture(scene_of("x$@$x", goal="plates"))).splitlines()
    assert lines[0].split() == ["move", "1", "moves", "2-3", "the", "end"]
    assert [lines[1].count(symbol) for symbol in "$X@"] == [3, 3, 3]


def test_a_long_route_has_few_panels():
    scene = scene_of(".....\n.@$..\n....>", "RURRDLULLD" * 40)
    stages = stages_of(scene.timeline)
    assert len(stages) == 12 and stages[-1].caption.endswith("moves later")
    assert not any(stage.shows_walk for stage in stages[:-1])


def test_no_stand_in_is_a_symbol_of_the_legend():
    legend = {"$": "crate", "x": "plate p", "→": "conveyor right", "⇒": "ice", "*": "hole"}
    level = ge.parse("@.$x", ge.Rules(legend=legend, goal="plates"))
    assert not set("→⇒*") & set(str(ge.draw(level)))
