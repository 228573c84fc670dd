"""What the glyphs in a scene mean."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..model.errors import printable
from .looks import CRASH, CRATE, PLAYER, RING, START, Look, door_note, name_of
from .scenes import Scene
from .shades import tick_text

_LONGEST_NAME = 40
_MOST_LETTERED = 4


class Meaning(NamedTuple):
    looks: list[Look]
    words: str


def legend_of(scene: Scene, is_animated: bool, has_panels: bool = False) -> Iterator[Meaning]:
    timeline, shows_changes = scene.timeline, is_animated or has_panels
    if timeline and shows_changes:
        yield Meaning([PLAYER], "player")
    if timeline and not has_panels:
        yield Meaning([START], "start")
    if timeline and timeline.made:
        yield Meaning([Look("route")], "route")
        if timeline.is_jump[: timeline.made].any():
            yield Meaning([Look("jump")], "jump")
        if not timeline.takes_a_tick_a_move and not has_panels:
            yield Meaning([Look("tick")], "the player's tick")
    if scene.plan:
        words = "the bad move" if scene.ends_on_bad_move else "the rest of the way"
        yield Meaning([Look("plan")], words)
    yield from _things_on_map(scene, is_animated)
    if scene.layout.crates():
        yield Meaning([CRATE], "crate")
    if timeline and timeline.pushes and not is_animated:
        yield Meaning([Look("push")], "a crate's way")
    known = {(look.kind, look.state) for look in scene.looks.values()}
    at_first = {scene.changes.looks[n] for n in np.unique(scene.changes.first).tolist()}
    for look in scene.changes.looks:
        is_shown = shows_changes or look.design.is_scar or look in at_first
        is_plain = look.kind in ("floor", "wall", "waiting")
        if is_shown and not is_plain and (look.kind, look.state) not in known:
            known.add((look.kind, look.state))
            words = f"{look.kind} when {look.state}" if look.is_on else name_of(look)
            yield Meaning([look._replace(bears=None, has_trail=False)], words)
    if scene.rings:
        yield Meaning([RING], scene.ring_meaning)
    if scene.crash:
        yield Meaning([CRASH], "lost here")


def _things_on_map(scene: Scene, is_animated: bool) -> Iterator[Meaning]:
    groups: dict[tuple[str, str], list[Look]] = {}
    for look in sorted(scene.looks.values(), key=lambda o: o.design.family not in (None, o.kind)):
        name = look.name if look.direction is None else ""
        groups.setdefault((look.design.family or look.kind, name), []).append(look)
    # A long alphabet of keys is explained by its first.
    lettered = [
        (kind, name)
        for (kind, name), looks in groups.items()
        if kind == "key" and name == looks[0].label and name not in scene.level.rules.doors
    ]
    if len(lettered) > _MOST_LETTERED:
        looks = max((groups.pop(group) for group in lettered), key=len)
        words = "key and door of one letter" if len(looks) > 1 else f"{looks[0].kind}s by letter"
        yield Meaning(looks, words + door_note(looks[-1]))
    for (kind, name), looks in groups.items():
        shown = printable(name)[:_LONGEST_NAME]
        if looks[0].direction is not None:
            yield Meaning(looks[:1], kind)
        elif kind == "hazard":
            is_shaded = is_animated or (scene.timeline and not scene.region)
            textures = [looks[0].as_mark("swatch")] if is_shaded else []
            yield Meaning(looks + textures, shown)
            if is_animated and (delay := scene.level.rules.hazards[name].delay):
                words = f"{shown} starts here at tick {tick_text(delay)}"
                yield Meaning([looks[0].as_mark("waiting")], words)
        else:
            kinds = " and ".join(look.kind for look in looks)
            kinds = kinds.replace(" and", ",", max(len(looks) - 2, 0))
            yield Meaning(looks, f"{kinds} {shown}".strip() + door_note(looks[-1]))
    for look, *_ in scene.spreads if is_animated else ():
        if look not in scene.looks.values():
            yield Meaning([look.as_mark("swatch")], name_of(look))
