"""What the glyphs in a scene mean."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.errors import printable
from .run import NOT_USED
from .scenes import Scene
from .shading import tick_text
from .things import BROKEN, CRASH, PLAYER, RING, START, Thing, door_note, name_of

_PARTNERS = {"door": "key", "landing": "portal"}
_LONGEST_NAME = 40
_MOST_LETTERED = 4


class Meaning(NamedTuple):
    things: list[Thing]
    words: str


def legend_of(scene: Scene, is_animated: bool) -> Iterator[Meaning]:
    run = scene.run
    if run and is_animated:
        yield Meaning([PLAYER], "player")
    if run:
        yield Meaning([START], "start")
    if run and run.made:
        yield Meaning([Thing("route")], "route")
        if run.is_jump[: run.made].any():
            yield Meaning([Thing("jump")], "jump")
        if not run.takes_a_tick_a_move:
            yield Meaning([Thing("tick")], "the player's tick")
    if scene.plan:
        words = "the bad move" if scene.ends_on_bad_move else "the rest of the way"
        yield Meaning([Thing("plan")], words)
    yield from _things_on_map(scene, is_animated)
    if (scene.used_at[scene.where("wall")] != NOT_USED).any():
        yield Meaning([BROKEN], "broken wall")
    if scene.rings:
        yield Meaning([RING], scene.ring_meaning)
    if scene.crash:
        yield Meaning([CRASH], "lost here")


def _things_on_map(scene: Scene, is_animated: bool) -> Iterator[Meaning]:
    groups: dict[tuple[str, str], list[Thing]] = {}
    for thing in sorted(scene.things.values(), key=lambda thing: thing.kind in _PARTNERS):
        name = "" if thing.kind == "one-way" else thing.name
        groups.setdefault((_PARTNERS.get(thing.kind, thing.kind), name), []).append(thing)
    # A long alphabet of keys is explained by its first.
    lettered = [
        (kind, name)
        for (kind, name), things in groups.items()
        if kind == "key" and name == things[0].label and name not in scene.level.rules.doors
    ]
    if len(lettered) > _MOST_LETTERED:
        things = max((groups.pop(group) for group in lettered), key=len)
        words = "key and door of one letter" if len(things) > 1 else f"{things[0].kind}s by letter"
        yield Meaning(things, words + door_note(things[-1]))
    for (kind, name), things in groups.items():
        shown = printable(name)[:_LONGEST_NAME]
        if kind == "one-way":
            yield Meaning(things[:1], kind)
        elif kind == "hazard":
            is_shaded = is_animated or (scene.run and not scene.region)
            textures = [things[0].as_mark("swatch")] if is_shaded else []
            yield Meaning(things + textures, shown)
            if is_animated and (delay := scene.level.rules.hazards[name].delay):
                words = f"{shown} starts here at tick {tick_text(delay)}"
                yield Meaning([things[0].as_mark("waiting")], words)
        else:
            kinds = " and ".join(thing.kind for thing in things)
            yield Meaning(things, f"{kinds} {shown}".strip() + door_note(things[-1]))
    for thing, *_ in scene.spreads if is_animated else ():
        if thing not in scene.things.values():
            yield Meaning([thing.as_mark("swatch")], name_of(thing))
