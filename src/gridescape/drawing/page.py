"""A scene as one self-contained HTML page. Its scripts only show what is worked out here."""

from html import escape
from typing import Any, NamedTuple

import numpy as np

from ..analysis.sentences import event_words
from ..analysis.story import repeats_among
from ..engine.rules.hazards import LAST_TICK, NEVER
from ..engine.rules.world import World
from ..model.errors import InputError, printable
from ..model.role import Role
from . import style
from .board import MOST_RINGS
from .glyphs import ROOMY, SMALLEST_GLYPH, SMALLEST_IN_CELL
from .lanes import JUMP_BOW, lanes_of
from .legend import legend_of
from .markup import Atlas, document, filled, tagged, text
from .packing import Column, pack
from .run import NOT_USED, Run
from .scenes import Scene
from .shading import Scale, Shading
from .terminal import as_text
from .things import BROKEN, CRASH, PLAYER, RING, START, Thing, door_note, name_of

MOST_SIDE = 4096  # cells; a browser must hold several numbers for each
_MOST_EVENTS = 20_000
_MOST_PLAIN_EVENTS = 100  # for a reader without scripts
_MOST_TEXT_SIDE = 100  # cells


class Entry(NamedTuple):
    """A line in the list of events."""

    step: int
    words: str
    cell: int


def page(scene: Scene) -> bytes:
    if max(scene.level.shape) > MOST_SIDE:
        raise InputError(f"a page holds a map of at most {MOST_SIDE} cells each way. Save a .png")
    atlas = Atlas()
    viewer = Viewer(scene, atlas)
    body = f'{viewer.markup()}<script id="scene" type="text/plain">{viewer.packed()}</script>'
    return document("page", scene.title, body, atlas)


class Viewer:
    """What shows one scene: markup that reads well by itself, and the data for the scripts."""

    def __init__(self, scene: Scene, atlas: Atlas) -> None:
        assert scene.run is not None
        self.scene, self.run, self.atlas = scene, scene.run, atlas
        self.shading = Shading(scene, whole_story=False)
        self.entries = self._entries()

    def markup(self) -> str:
        scene = self.scene
        legend = [self._meaning(*meaning) for meaning in legend_of(scene, is_animated=True)]
        events = [entry.words for entry in self.entries[:_MOST_PLAIN_EVENTS]]
        if len(self.entries) > len(events):
            events.append("... and more.")
        advice = "Its cells can be read one by one on the board."
        is_small = max(scene.level.shape) <= _MOST_TEXT_SIDE
        room = 2 * _MOST_TEXT_SIDE if is_small else 0
        return filled(
            "viewer.html",
            title=text(scene.title),
            size="{:,} rows and {:,} columns".format(*scene.level.shape),
            notes=tagged("p", scene.notes),
            legend="".join(legend + [_scale(scale) for scale in self.shading.scales]),
            events=tagged("li", events),
            text_map=escape(as_text(scene, advice, room, room).plain),
        )

    def packed(self, **more: str) -> str:
        return pack(self._facts() | more, self._map_columns() | _run_columns(self.run))

    def _meaning(self, things: list[Thing], words: str) -> str:
        images = "".join(f'<img alt="" data-glyph="{self.atlas.number(t)}">' for t in things)
        return f"<li>{images}{text(words)}</li>"

    def _number(self, position: tuple[int, int]) -> int:
        return position[0] * self.scene.layout.width + position[1]

    def _entries(self) -> list[Entry]:
        scene, run = self.scene, self.run
        prices = {t.name: t.needs for t in scene.things.values() if t.kind == "door"}
        passed = (event.cell for _, _, event, _, _ in run.moments if event.kind == "door")
        repeats = repeats_among(World(scene.level), passed)
        moments = [m for m in run.moments if m.event.kind != "door" or m.event.cell not in repeats]
        entries = []
        for _, step, event, _, _ in moments[:_MOST_EVENTS]:
            words = event_words(event, run.position(step), prices.get(event.name, 1))
            entries.append(Entry(step, printable(words), self._number(event.cell)))
        if rest := moments[_MOST_EVENTS:]:
            words = f"... and {len(rest):,} more, from tick {rest[0].event.tick:,} on."
            entries.append(Entry(rest[0].step, words, self._number(rest[0].event.cell)))
        if run.last:
            end = scene.crash or run.position(run.last)
            words = f"the run {'is lost' if scene.crash else 'ends'} at {end}."
            entries.append(
                Entry(run.last, f"Tick {run.ticks[run.last]:,}: {words}", self._number(end))
            )
        return entries

    def _facts(self) -> dict[str, Any]:
        scene, run, number = self.scene, self.run, self.atlas.number
        limit = scene.level.rules.time_limit
        keys = {t.name: t for t in scene.things.values() if t.kind == "key"}
        return {
            "shape": scene.level.shape,
            "never": NEVER,
            "lastTick": LAST_TICK,
            "timeLimit": None if limit is None else min(limit, LAST_TICK),
            "made": run.made,
            "last": run.last,
            "takesATickAMove": run.takes_a_tick_a_move,
            "crash": scene.crash and self._number(scene.crash),
            "rings": [self._number(cell) for cell in scene.rings[:MOST_RINGS]],
            "landmarks": [self._number(cell) for cell in scene.landmarks],
            "events": self.entries,
            "stocks": [
                stock._asdict()
                | {
                    "name": printable(stock.name),
                    "glyph": number(keys[stock.name]) if stock.name in keys else None,
                }
                for stock in run.stocks
            ],
            "things": {code: self._thing(code, thing) for code, thing in scene.things.items()},
            "spreads": [
                {
                    "name": name_of(thing),
                    "colour": thing.colour,
                    "texture": number(thing.as_mark("texture")),
                    "allowsTie": allows_tie,
                }
                for thing, _, allows_tie in scene.spreads
            ],
            "marks": {mark.kind: number(mark) for mark in (START, PLAYER, CRASH, RING, BROKEN)},
            "style": {
                "palette": self.shading.palette,
                "thinWall": style.THIN_WALL,
                "route": style.ROUTE,
                "costly": style.COSTLY,
                "costCover": self.shading.cost_cover.tolist(),
                "hazardCover": style.HAZARD_COVER,
                "jumpBow": JUMP_BOW,
                "roomy": ROOMY,
                "smallestGlyph": SMALLEST_GLYPH,
                "smallestInCell": SMALLEST_IN_CELL,
            },
        }

    def _thing(self, code: int, thing: Thing) -> dict[str, Any]:
        scene, number = self.scene, self.atlas.number
        facts: dict[str, Any] = {"kind": thing.kind, "colour": thing.colour, "glyph": number(thing)}
        facts["words"] = name_of(thing) + door_note(thing)
        if thing.kind == "hazard":
            facts["words"] = f"source of {name_of(thing)}"
            if delay := scene.level.rules.hazards[thing.name].delay:
                facts |= {"delay": min(delay, NEVER), "waiting": number(thing.as_mark("waiting"))}
        elif thing.kind == "portal":
            landing = Role("landing", thing.name)
            role = landing if landing in scene.layout.counts() else Role("portal", thing.name)
            facts["ends"] = [self._number(cell) for cell in scene.layout.find(role)]
        elif thing.kind in ("key", "door") and scene.joins.any():
            sides = set(np.unique(scene.joins[scene.codes == code]).tolist()) - {0}
            facts["joins"] = {side: number(thing.as_mark("join", str(side))) for side in sides}
        return facts

    def _map_columns(self) -> dict[str, Column]:
        scene = self.scene
        return {
            "codes": Column(scene.codes),
            "isWall": Column(scene.where("wall")),
            "shades": Column(np.where(scene.where("wall"), 0, self.shading.indices)),
            "extraCosts": Column(scene.layout.cost_array().astype(np.int32) - 1),
            "joins": Column(scene.joins),
            "usedAfter": Column(np.where(scene.used_at == NOT_USED, 0, scene.used_at + 1)),
            **{f"arrival{n}": Column(s.arrival, "field") for n, s in enumerate(scene.spreads)},
        }


def _run_columns(run: Run) -> dict[str, Column]:
    ends, lanes = run.numbers(run.ends), lanes_of(run)
    return {
        "ends": Column(ends, "series"),
        "detours": Column(run.numbers(run.enters) - ends),
        "ticks": Column(run.ticks, "series"),
        "isJump": Column(run.is_jump),
        "isNew": Column(lanes.is_new),
        "shifts": Column(np.rint(np.hstack([lanes.tail_shifts, lanes.tip_shifts]) * 100)),
    }


def _scale(scale: Scale) -> str:
    ends = f"{style.css(scale.colours[0])},{style.css(scale.colours[-1])}"
    width = 60 if scale.low else 22
    bar = f'<i style="width:{width}px;background:linear-gradient(90deg,{ends})"></i>'
    label = text(scale.label)
    return (
        f"<li>{label} {scale.low}{bar}{scale.high}</li>" if scale.low else f"<li>{bar}{label}</li>"
    )
