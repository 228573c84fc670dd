"""Lines for the rules that give things their roles. Pasted as they stand, they merge no keys."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ..doubts import Line
from .hints import Hint, hint_about, is_hint, words_of
from .layers import Placed
from .rulebook import null_blank
from .things import Thing

_NAMED = ("key", "door", "portal", "landing")
_NAMING = {"colour", "color", "key", "lock", "locked", "id"}
# What cannot be worked out is proposed as wall, since a needless wall proves nothing false.
_CAUTIOUS = {"hazard": "wall", "one-way": "wall"}
_OTHERWISE = {
    "hazard": '; or "hazard NAME"',
    "one-way": '; or "one-way down" and so on, or "floor"',
}


class Proposal(NamedTuple):
    line: Line
    placed: Placed
    note: str


class Proposer:
    """`mixed_layers` hold things that a layer's entry would override.

    `twins` are the names of several tilesets, whose tiles only a global id tells apart.
    """

    def __init__(self, mixed_layers: Collection[str], twins: Collection[str]) -> None:
        self._mixed_layers, self._twins = mixed_layers, twins

    def proposals(self, things: Sequence[Placed]) -> list[Proposal]:
        """One for each thing, and more for null fields. Those with a hint come first."""
        groups: dict[Line, list[tuple[Placed, Hint]]] = defaultdict(list)
        plain = []
        for placed in things:
            if hint := hint_about(placed):
                groups[self._hinted_line(placed, hint)].append((placed, hint))
            else:
                line = self._plain_line(placed, "floor")
                note = f"{placed}" + "; or give it a class" * (line.entry == "*")
                plain.append(Proposal(line, placed, note))
        return [found for pair in groups.items() for found in self._for_group(*pair)] + plain

    def _for_group(self, line: Line, group: list[tuple[Placed, Hint]]) -> Iterator[Proposal]:
        things = [placed.thing for placed, _ in group]
        blank = _blank_for(things, line.entry) if line.role in _NAMED else ""
        is_split = line.role in _NAMED and not blank and len(set(map(_looks, things))) > 1
        varying = _varying(things) if is_split else []
        for placed, hint in group:
            own = line
            if is_split and (entry := self._particular_entry(placed.thing, varying)):
                own = Line("tiles", entry, f"{line.role} {_without_braces(entry)}")
            elif line.role in _NAMED:
                own = line._replace(role=f"{line.role} {_name_in(hint, blank)}")
            yield Proposal(own, placed, f"{placed}, {hint}{_OTHERWISE.get(hint.meaning, '')}")
            if null := null_blank(own.role, placed.thing):
                yield for_null(placed, null)

    def _hinted_line(self, placed: Placed, hint: Hint) -> Line:
        role = _CAUTIOUS.get(hint.meaning, hint.meaning)
        if hint.source == "layer" and hint.entry not in self._mixed_layers:
            return Line("layers", hint.entry, role)
        is_usable = {
            "layer": False,
            "name": bool(placed.thing.name_entry),
            "tileset": hint.text not in self._twins,
        }
        if is_usable.get(hint.source, True):
            return Line("tiles", hint.entry, role)
        return self._plain_line(placed, role)

    def _plain_line(self, placed: Placed, role: str) -> Line:
        thing, layer = placed.thing, placed.layer.name
        if entry := next(iter(thing.classes), "") or thing.name_entry or self.tile_entry(thing):
            return Line("tiles", entry, role)
        if layer in self._mixed_layers:
            return Line("tiles", "*", "floor" if role == "floor" else "wall")
        return Line("layers", layer, role)

    def _particular_entry(self, thing: Thing, varying: Sequence[str]) -> str:
        pairs = (f"{name}={thing.properties[name][0]}" for name in varying if name in thing.own)
        return next(pairs, "") or thing.name_entry or self.tile_entry(thing)

    def tile_entry(self, thing: Thing) -> str:
        is_twin = thing.tileset and thing.tileset.name in self._twins
        return thing.id_entry if is_twin else thing.tile_entry or thing.id_entry


def for_null(placed: Placed, field: str) -> Proposal:
    note = f'{placed}, leaves {field!r} null; or "floor", if the player can pass it'
    return Proposal(Line("tiles", f"{field}=null", "wall"), placed, note)


def _blank_for(things: Sequence[Thing], entry: str) -> str:
    """The name or a property that all of them have, and that tells which is which."""
    shared = [
        name
        for name in things[0].properties
        if name == _without_braces(name).strip() and entry.partition("=")[0] != name
        if all(thing.properties.get(name, ("",))[0].strip() for thing in things)
    ]
    for name in shared:
        values = {thing.properties[name][0] for thing in things}
        if _NAMING.intersection(words_of(name)) and not values & {"true", "false"}:
            return name
    has_names = all(thing.name.strip() and thing.name != entry for thing in things)
    if has_names and _tells_apart(things, lambda thing: thing.name):
        return "name"
    varying = (name for name in _varying(things) if name in shared)
    return next((n for n in varying if _tells_apart(things, lambda t, n=n: t.properties[n][0])), "")


def _tells_apart(things: Sequence[Thing], value: Callable[..., str]) -> bool:
    """Whether things with the same value look the same."""
    pairs = {(value(thing), _looks(thing)) for thing in things}
    return len(pairs) == len(set(map(value, things)))


def _looks(thing: Thing) -> tuple[object, ...]:
    return thing.gid, thing.tile_entry, thing.classes, thing.name, *sorted(thing.properties.items())


def _varying(things: Sequence[Thing]) -> list[str]:
    names = dict.fromkeys(name for thing in things for name in thing.properties)
    return [name for name in names if len({thing.properties.get(name) for thing in things}) > 1]


def _name_in(hint: Hint, blank: str) -> str:
    """What is left of "Iron Key" is "iron". A value stays whole, as a door's field may name it."""
    words = [word for word in words_of(hint.text) if not is_hint(word)]
    if hint.source == "property" and hint.entry.endswith(f"={hint.text}"):
        words = [hint.text]
    name = _without_braces(" ".join(words))
    return f"{name} {{{blank}}}".strip() if blank else name or "plain"


def _without_braces(text: str) -> str:
    """They would make a blank."""
    return text.replace("{", "(").replace("}", ")")
