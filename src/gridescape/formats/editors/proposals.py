"""Lines for the rules that give things their roles. Pasted as they stand, they merge no keys."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ..doubts import Line
from .hints import Hint, hint_about, is_naming, words_of
from .layers import Placed
from .rulebook import Ruling, null_blank
from .things import Thing

_NAMED = ("key", "door", "portal", "landing")
# The words for a property that says which key is meant, from the surest to the least sure.
_NAMING = (
    *("key", "lock", "locked", "requires", "required", "needs", "opens", "unlocks"),
    *("colour", "color", "id"),
)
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
    """`rulings` are for all that a map places, so that a line for one thing spares the others.

    `twins` are the names of several tilesets, whose tiles only a global id tells apart.
    """

    def __init__(
        self, rulings: Sequence[tuple[Placed, Ruling | None]], twins: Collection[str]
    ) -> None:
        self._twins = twins
        self._roles = {ruling.role for _, ruling in rulings if ruling}
        self._mixed_layers: set[str] = set()  # a layer's entry would override things on these
        self._claims: dict[str, set[str]] = defaultdict(
            set
        )  # the roles that an entry would replace
        for placed, ruling in rulings:
            thing = placed.thing
            particular = ruling if ruling and ruling.basis != "catch-all" else None
            if particular or thing.classes or thing.name or (placed.is_object and thing.gid):
                self._mixed_layers.update(label.name for label in placed.layer.labels)
            for entry, role in _claims_of(placed, particular):
                self._claims[entry].add(role)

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
        hinted = [found for pair in groups.items() for found in self._for_group(*pair)]
        return [*self._with_keys_apart(hinted), *plain]

    def _with_keys_apart(self, proposals: list[Proposal]) -> Iterator[Proposal]:
        """Where two entries would give one key, each key gets its entry's name too."""
        counts = Counter([*self._roles, *(line.role for line in {one.line for one in proposals})])
        for line, placed, note in proposals:
            if line.role.startswith("key ") and counts[line.role] > 1:
                role = f"{line.role.removesuffix(' plain')} {_without_braces(line.entry)}"
                yield Proposal(line._replace(role=role), placed, note)
            else:
                yield Proposal(line, placed, note)

    def _is_free(self, entry: str, role: str) -> bool:
        return bool(entry) and self._claims.get(entry, set()) <= {role}

    def _for_group(self, line: Line, group: list[tuple[Placed, Hint]]) -> Iterator[Proposal]:
        things = [placed.thing for placed, _ in group]
        blank = _blank_for(things, line.entry) if line.role in _NAMED else ""
        is_split = line.role in _NAMED and not blank and len(set(map(_looks, things))) > 1
        varying = _varying(things) if is_split else []
        for placed, hint in group:
            own = line
            if is_split and (entry := self._particular_entry(placed.thing, varying, line.role)):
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
            "name": self._is_free(placed.thing.name_entry, role),
            "property": self._is_free(hint.entry, role),
            "tileset": hint.text not in self._twins,
        }
        if is_usable.get(hint.source, True):
            return Line("tiles", hint.entry, role)
        return self._plain_line(placed, role)

    def _plain_line(self, placed: Placed, role: str) -> Line:
        thing, layer = placed.thing, placed.layer.name
        if entry := self._first_free([*thing.classes[:1], thing.name_entry], thing, role):
            return Line("tiles", entry, role)
        if layer in self._mixed_layers:
            return Line("tiles", "*", "floor" if role == "floor" else "wall")
        return Line("layers", layer, role)

    def _particular_entry(self, thing: Thing, varying: Sequence[str], role: str) -> str:
        pairs = (f"{name}={thing.properties[name][0]}" for name in varying if name in thing.own)
        return self._first_free([*pairs, thing.name_entry], thing, role)

    def _first_free(self, entries: Sequence[str], thing: Thing, role: str) -> str:
        """Or else the entry for its tile, if it has one."""
        is_twin = thing.tileset and thing.tileset.name in self._twins
        for_tile = thing.id_entry if is_twin else thing.tile_entry or thing.id_entry
        return next((entry for entry in entries if self._is_free(entry, role)), for_tile)


def _claims_of(placed: Placed, ruling: Ruling | None) -> Iterator[tuple[str, str]]:
    """The entries that would outrank what gives a thing its role, each with that role."""
    thing = placed.thing
    if not (thing.name or thing.own):
        return
    if ruling:
        role = ruling.role
    elif (hint := hint_about(placed)) and hint.source in ("class", "name"):
        role = _CAUTIOUS.get(hint.meaning, hint.meaning)
    else:
        return
    if ruling or (hint and hint.entry != thing.name):
        yield thing.name, f"{role} of another name" if role in _NAMED else role
    for name in thing.own:
        yield from ((f"{name}={value}", role) for value in thing.properties[name])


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
    telling = [
        name
        for name in shared
        if not {thing.properties[name][0] for thing in things} & {"true", "false", entry}
    ]
    if naming := [name for word in _NAMING for name in telling if word in words_of(name)]:
        return naming[0]
    has_names = all(thing.name.strip() and thing.name != entry for thing in things)
    if has_names and _tells_apart(things, lambda thing: thing.name):
        return "name"
    kinds = (name for name in telling if name.lower() in ("kind", "type"))
    fields = [*(name for name in _varying(things) if name in shared), *kinds]
    return next((n for n in fields if _tells_apart(things, lambda t, n=n: t.properties[n][0])), "")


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
    words = [word for word in words_of(hint.text) if is_naming(word)]
    if hint.source == "property" and hint.entry.endswith(f"={hint.text}"):
        words = [hint.text]
    name = _without_braces(" ".join(words))
    return f"{name} {{{blank}}}".strip() if blank else name or "plain"


def _without_braces(text: str) -> str:
    """They would make a blank."""
    return text.replace("{", "(").replace("}", ")")
