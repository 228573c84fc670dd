"""What a name or a property says of a piece. A mark makes it solid; a hint only raises a doubt."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ...model.role import TRIGGERS
from .layers import Placed
from .pieces import Label, Piece, Properties

Meaning = Literal[
    "wall", "hazard", "door", "key", "exit", "start", "portal", "landing", "one-way",
    "ice", "conveyor", "switch", "plate", "crate", "crumbling",
]  # fmt: skip

HINTS: dict[Meaning, tuple[str, ...]] = {
    "wall": (
        *("wall", "solid", "obstacle", "barrier", "impassable", "unwalkable"),
        *("collide", "collision", "collider", "collidable", "colliding"),
        *("block", "blocked", "blocking", "blocker"),
    ),
    "hazard": (
        *("hazard", "deadly", "lethal", "kill", "water", "fire", "ghost"),
        *("lava", "spike", "pit", "trap", "hole", "chasm"),
    ),
    "door": ("door", "gate", "lock", "locked"),
    "key": ("key",),
    "exit": ("exit",),
    "start": ("start", "player"),
    "portal": ("portal", "teleport", "teleporter"),
    "landing": ("landing",),
    "one-way": ("oneway", "ledge"),
    "ice": ("ice", "icy", "slippery"),
    "conveyor": ("conveyor", "conveyer", "treadmill"),
    "switch": ("switch", "lever", "button"),
    "plate": ("plate",),
    "crate": ("crate", "box", "boulder", "pushable", "movable", "moveable"),
    "crumbling": ("crumbling", "crumble", "crumbly", "collapsing", "fragile"),
}
SIDES = ("left", "right", "top", "bottom", "up", "down", "north", "south", "east", "west")
OPEN = ("walkable", "passable", "traversable", "walk")
COLLISION = "collision", "true"  # a shape in the collision editor counts as this property

_MEANINGS = {word: meaning for meaning, words in HINTS.items() for word in words}
_BARRING = ("wall", "hazard", "door", "one-way")
_DESCRIBING = ("ice", "conveyor", "crate", "crumbling")  # as in "ice key" and "collision box"
_NEGATIONS = {"no", "non", "not"}
_VERBS = {"is", "has", "can"}
_GROUND = {"floor", "ground"}
_FILLERS = {"layer", "tile", "tileset", "object", "map"}
_TRUTHS = dict.fromkeys(("true", "1", "yes"), True) | dict.fromkeys(("false", "0", "no"), False)


class Hint(NamedTuple):
    meaning: Meaning
    source: Literal["class", "name", "property", "layer", "tileset"]
    text: str  # the name or the value that hints
    entry: str  # under which the rules can give a role to all that bear it

    def __str__(self) -> str:
        return {
            "class": f"has the class {self.entry!r}",
            "name": f"is named {self.entry!r}",
            "property": f"has the property {self.entry!r}",
            "layer": f"is on a layer that looks like {self.meaning!r}",
            "tileset": f"is from a tileset that looks like {self.meaning!r}",
        }[self.source]


def solid_properties(properties: Properties) -> list[tuple[str, str]]:
    """Those that say so outright, as collides=true and walkable=false do."""
    return [(name, values[0]) for name, values in properties.items() if _is_solid(name, values[0])]


def solid_tags(piece: Piece) -> list[str]:
    return [tag for tag in piece.classes if piece.is_scenery and _is_solid(tag, "true")]


def hint_about(placed: Placed) -> Hint | None:
    """Text is only a note, and a line can only bar the way."""
    hints = () if placed.form == "text" else _hints(placed)
    return next((h for h in hints if placed.form == "area" or h.meaning in _BARRING), None)


def words_of(name: str) -> Sequence[str]:
    """Those of "stoneWalls_2" are "stone", "walls" and "2"."""
    name = re.sub("(?i)one[-_ ]?way", "_oneway_", name)
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\D)(?=\d)", " ", name)
    return re.findall(r"[^\W_]+|[^\w\s-]", parted.lower())


def is_naming(word: str) -> bool:
    """Whether it tells one key or door from another, as "iron" and "fire" do."""
    return _MEANINGS.get(_singular(word)) in (None, "hazard", *_DESCRIBING)


def _hints(placed: Placed) -> Iterator[Hint]:
    """From the most particular to the least."""
    piece = placed.piece
    for name in piece.classes:
        if meaning := _meaning_of(name):
            yield Hint(meaning, "class", name, name)
    if meaning := _meaning_of(piece.name):
        yield Hint(meaning, "name", piece.name, piece.name)
    yield from _property_hints(piece.properties)
    if placed.layer.is_generated:
        return
    for label in placed.layer.labels:
        if meaning := _meaning_of_all(label):
            yield Hint(meaning, "layer", label.name, label.name)
    if piece.tileset and not piece.is_scenery and (meaning := _meaning_of_all(piece.tileset.label)):
        yield Hint(meaning, "tileset", piece.tileset.name, piece.tileset.entry)


def _property_hints(properties: Properties) -> Iterator[Hint]:
    for name, values in properties.items():
        words = set(_stems(name))
        for value in values[1:] or values:
            truth, entry = _truth(name, value), f"{name}={value}"
            if truth is False and words.intersection(OPEN):
                yield Hint("wall", "property", name, entry)
            elif truth is not None and words.intersection(SIDES) and value not in ("0", "1"):
                yield Hint("one-way", "property", name, entry)
            elif truth and (meaning := _meaning_among(_stems(name))):
                yield Hint(meaning, "property", name, entry)
            elif truth is False or value.lower() in ("", "none", "null"):
                continue
            elif words.intersection(SIDES) or _names_a_side(value):
                yield Hint("one-way", "property", value, entry)
            elif words and words.issubset(HINTS["wall"]):  # as in collision=full
                yield Hint("wall", "property", name, entry)
            elif re.fullmatch(r"[\w-]+", value) and (meaning := _meaning_of(value)):
                yield Hint(meaning, "property", value, entry)  # as in terrain=lava


def _names_a_side(value: str) -> bool:
    """As "from_left" and "top, left" do, and a sentence does not."""
    are_sides = [word in SIDES for word in _stems(value)]
    return any(are_sides) and (all(are_sides) or " " not in value)


@lru_cache(maxsize=4096)
def _stems(name: str) -> tuple[str, ...]:
    words = (word for word in words_of(name) if word.isalpha())
    return tuple(word if word in _VERBS else _singular(word) for word in words)


def _singular(word: str) -> str:
    return word[:-2] if word.endswith(("xes", "ches")) else word.removesuffix("s")


def _truth(name: str, value: str) -> bool | None:
    """A name such as noCollision turns it round."""
    truth = _TRUTHS.get(value.strip().lower())
    return truth if truth is None else truth != bool(_NEGATIONS.intersection(_stems(name)))


def _is_solid(name: str, value: str) -> bool:
    member = name.rpartition(".")[2]
    words, truth = set(_stems(member)) - _VERBS - _NEGATIONS, _truth(member, value)
    return bool(words) and truth is not None and words.issubset(HINTS["wall"] if truth else OPEN)


def _meaning_of(name: str) -> Meaning | None:
    words = _stems(name)
    return None if _NEGATIONS.intersection(words) else _meaning_among(words)


def _meaning_of_all(label: Label) -> Meaning | None:
    """For a layer or tileset. "Outer walls" holds walls, but "Wall lamps" does not."""
    for name in (label.name, label.class_name):
        words = [word for word in _stems(name) if word not in _FILLERS]
        if not (_NEGATIONS | _GROUND).intersection(words) and (last := _meaning_among(words[-1:])):
            return last
    return next((hint.meaning for hint in _property_hints(label.properties)), None)


def _meaning_among(words: Sequence[str]) -> Meaning | None:
    """The last word counts, but a "locked exit" is a door, and "key_fire" is a key."""
    hinting = [word for word in words if word in _MEANINGS]
    # In "killsPlayer", the player is only who is acted on.
    meanings = [_MEANINGS[word] for word in [w for w in hinting if w != "player"] or hinting]
    if not meanings:
        return None
    if meanings[-1] in TRIGGERS:  # as in "door switch"
        return meanings[-1]
    meanings = [m for m in meanings if m not in (*_DESCRIBING, *TRIGGERS)] or meanings
    if {"portal", "exit"} <= set(meanings):
        return "landing"
    if "door" in meanings and meanings[-1] != "key":
        return "door"
    return "key" if "key" in meanings and meanings[-1] == "hazard" else meanings[-1]
