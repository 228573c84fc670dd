"""How each role looks, and the marks that pictures add to a map."""

from math import dist
from string import ascii_lowercase
from typing import Literal, NamedTuple

from ..analysis.sentences import price_words
from ..engine.rules.world import World
from ..model.errors import printable
from ..model.level import Level, layout_of
from ..model.role import Kind
from . import style
from .colour_names import colour_named, words_of
from .style import Colour

_ALIKE = 90  # the distance within which two colours may be taken for each other

MarkKind = Literal[
    "player",
    "crash",
    "ring",
    "broken",  # a wall
    "waiting",  # a hazard's source before its delay is over
    "texture",  # a cell that a hazard has taken
    "swatch",  # the same with its colour, for a legend
    "join",  # between the cells of one key or door; its name is a number from `Scene.joins`
    "route",
    "plan",
    "jump",
    "tick",
]


class Thing(NamedTuple):
    """A key and its doors share their label and colour, and so do the portals of one name."""

    kind: Kind | MarkKind
    name: str = ""
    label: str = ""
    colour: Colour = style.INK
    needs: int = 1  # keys, for a door
    spends: bool = False  # whether the door uses them up
    texture: int = 0  # for a hazard

    def as_mark(self, kind: MarkKind, name: str = "") -> "Thing":
        return Thing(kind, name, colour=self.colour, texture=self.texture)


START, PLAYER, CRASH, RING = Thing("start"), Thing("player"), Thing("crash"), Thing("ring")
BROKEN = Thing("broken", colour=style.HOPELESS)


def things_of(level: Level) -> dict[int, Thing]:
    """The look of each number of `Layout.numbered`, walls and floor aside."""
    roles = layout_of(level).numbered()[1]

    def names(*kinds: str) -> list[str]:
        return sorted({role.name for role in roles.values() if role.kind in kinds})

    keys, portals = names("key", "door"), names("portal", "landing")
    own_hazards = [name for name in names("hazard") if name not in style.HAZARDS]
    key_labels, hazard_labels = _labels(keys), _labels(own_hazards)
    key_colours, portal_colours = _colours(keys, style.KEYS), _colours(portals, style.PORTALS)
    things = {}
    for code, (kind, name) in roles.items():
        thing = Thing(kind, name)
        if kind in ("key", "door"):
            thing = Thing(kind, name, key_labels[name], key_colours[name])
        elif kind in ("portal", "landing"):
            thing = Thing(kind, name, str(portals.index(name) + 1), portal_colours[name])
        elif kind == "hazard" and name in style.HAZARDS:
            texture = list(style.HAZARDS).index(name)
            thing = thing._replace(colour=style.HAZARDS[name], texture=texture)
        elif kind == "hazard":
            number = own_hazards.index(name)
            colour, texture = _nth(style.OTHER_HAZARDS, number), len(style.HAZARDS) + number
            thing = Thing(kind, name, hazard_labels[name], colour, texture=texture)
        if kind == "door":
            use, needs = level.rules.door_rule(name)
            needs = World(level).tables.locks[name].price if needs == "all" else needs
            thing = thing._replace(needs=needs, spends=use == "spent")
        if kind not in ("wall", "floor"):
            things[code] = thing
    return things


def name_of(thing: Thing) -> str:
    return printable(f"{thing.kind} {thing.name}".strip() if thing.kind != "hazard" else thing.name)


def door_note(thing: Thing) -> str:
    """What a door takes, in brackets, unless that is one key which is kept."""
    if thing.needs == 1 and not thing.spends:
        return ""
    return f" ({'uses up' if thing.spends else 'needs'} {price_words(thing.needs)})"


def _nth(colours: tuple[Colour, ...], number: int) -> Colour:
    return colours[number % len(colours)]


def _colours(names: list[str], palette: tuple[Colour, ...]) -> dict[str, Colour]:
    """A name that asks for no colour gets one that is unlike those that were asked for."""
    asked = {name: colour for name in names if (colour := colour_named(name))}
    free = tuple(c for c in palette if all(dist(c, other) > _ALIKE for other in asked.values()))
    others = (name for name in names if name not in asked)
    return asked | {name: _nth(free or palette, number) for number, name in enumerate(others)}


def _labels(names: list[str]) -> dict[str, str]:
    """For each name a letter of its own, taken from the name if one is free, and then numbers."""
    free = [*ascii_lowercase, *map(str, range(len(ascii_lowercase) + 1, len(names) + 1))]
    labels = {}
    for name in sorted(names, key=len):
        telling = "".join(word for word in words_of(name) if word not in ("key", "door"))
        labels[name] = next((c for c in telling + name.lower() if c in free), free[0])
        free.remove(labels[name])
    return labels
