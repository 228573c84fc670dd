"""Lines for the rules that give pieces their roles. Pasted as they stand, they merge no keys."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ..doubts import RuleLine
from .hints import Hint, hint_about, is_naming, words_of
from .layers import Placed
from .pieces import Piece
from .rulebook import Ruling, null_blank

_NAMED = ("key", "door", "portal", "landing", "plate")
# The words for a property that says which key is meant, from the surest to the least sure.
_NAMING = (
    *("key", "lock", "locked", "requires", "required", "needs", "opens", "unlocks"),
    *("colour", "color", "id"),
)
# What cannot be worked out is proposed as wall, since a needless wall proves nothing false.
# A switch often hangs on a wall, and which gates it works is seldom in its name.
_CAUTIOUS = dict.fromkeys(("hazard", "one-way", "conveyor", "crate", "switch"), "wall")
_OTHERWISE = {
    "hazard": '; or "hazard NAME", or "hole"',
    "door": '; or "gate NAME", if a switch or plate opens it',
    "conveyor": '; or "conveyor left" and so on, or "floor"',
    "crate": '; or "crate", if it can be pushed',
    "ice": '; or "floor", if nobody slides on it',
    "crumbling": '; or "floor", if it never falls',
    "switch": '; or "switch NAME" if the player steps on it, or "plate NAME" for a crate',
    "plate": '; or "switch NAME", if the player works it',
    "one-way": '; or "one-way down" and so on, or "floor"',
}


class Proposal(NamedTuple):
    line: RuleLine
    placed: Placed
    note: str


class Proposer:
    """`rulings` are for all that a map places, so that a line for one piece spares the others.

    `twins` are the names of several tilesets, whose tiles only a global id tells apart.
    """

    def __init__(
        self, rulings: Sequence[tuple[Placed, Ruling | None]], twins: Collection[str]
    ) -> None:
        self._twins = twins
        self._roles = {ruling.role for _, ruling in rulings if ruling}
        self._mixed_layers: set[str] = set()  # a layer's entry would override pieces on these
        self._claims: dict[str, set[str]] = defaultdict(
            set
        )  # the roles that an entry would replace
        for placed, ruling in rulings:
            piece = placed.piece
            particular = ruling if ruling and ruling.basis != "catch-all" else None
            if particular or piece.classes or piece.name or (placed.is_object and piece.gid):
                self._mixed_layers.update(label.name for label in placed.layer.labels)
            for entry, role in _claims_of(placed, particular):
                self._claims[entry].add(role)

    def proposals(self, pieces: Sequence[Placed]) -> list[Proposal]:
        """One for each piece, and more for null fields. Those with a hint come first."""
        groups: dict[RuleLine, list[tuple[Placed, Hint]]] = defaultdict(list)
        plain = []
        for placed in pieces:
            if hint := hint_about(placed):
                groups[self._hinted_line(placed, hint)].append((placed, hint))
            else:
                line = self._plain_line(placed, "floor")
                note = f"{placed}" + "; or give it a class" * (line.entry == "*")
                plain.append(Proposal(line, placed, note))
        hinted = [found for pair in groups.items() for found in self._for_group(*pair)]
        return [*self._with_keys_apart(hinted), *plain]

    def _with_keys_apart(self, proposals: list[Proposal]) -> Iterator[Proposal]:
        """Where two entries would give one key or plate, each gets its entry's name too."""
        counts = Counter([*self._roles, *(line.role for line in {one.line for one in proposals})])
        for line, placed, note in proposals:
            if line.role.startswith(("key ", "plate ")) and counts[line.role] > 1:
                role = f"{line.role.removesuffix(' plain')} {_without_braces(line.entry)}"
                yield Proposal(line._replace(role=role), placed, note)
            else:
                yield Proposal(line, placed, note)

    def _is_free(self, entry: str, role: str) -> bool:
        return bool(entry) and self._claims.get(entry, set()) <= {role}

    def _for_group(self, line: RuleLine, group: list[tuple[Placed, Hint]]) -> Iterator[Proposal]:
        pieces = [placed.piece for placed, _ in group]
        blank = _blank_for(pieces, line.entry) if line.role in _NAMED else ""
        is_split = line.role in _NAMED and not blank and len(set(map(_looks, pieces))) > 1
        varying = _varying(pieces) if is_split else []
        for placed, hint in group:
            own = line
            if is_split and (entry := self._particular_entry(placed.piece, varying, line.role)):
                own = RuleLine("tiles", entry, f"{line.role} {_without_braces(entry)}")
            elif line.role in _NAMED:
                own = line._replace(role=f"{line.role} {_name_in(hint, blank)}")
            yield Proposal(own, placed, f"{placed}, {hint}{_OTHERWISE.get(hint.meaning, '')}")
            if null := null_blank(own.role, placed.piece):
                yield for_null(placed, null)

    def _hinted_line(self, placed: Placed, hint: Hint) -> RuleLine:
        role = _CAUTIOUS.get(hint.meaning, hint.meaning)
        if hint.source == "layer" and hint.entry not in self._mixed_layers:
            return RuleLine("layers", hint.entry, role)
        is_usable = {
            "layer": False,
            "name": self._is_free(placed.piece.name_entry, role),
            "property": self._is_free(hint.entry, role),
            "tileset": hint.text not in self._twins,
        }
        if is_usable.get(hint.source, True):
            return RuleLine("tiles", hint.entry, role)
        return self._plain_line(placed, role)

    def _plain_line(self, placed: Placed, role: str) -> RuleLine:
        piece, layer = placed.piece, placed.layer.name
        if entry := self._first_free([*piece.classes[:1], piece.name_entry], piece, role):
            return RuleLine("tiles", entry, role)
        if layer in self._mixed_layers:
            return RuleLine("tiles", "*", "floor" if role == "floor" else "wall")
        return RuleLine("layers", layer, role)

    def _particular_entry(self, piece: Piece, varying: Sequence[str], role: str) -> str:
        pairs = (f"{name}={piece.properties[name][0]}" for name in varying if name in piece.own)
        return self._first_free([*pairs, piece.name_entry], piece, role)

    def _first_free(self, entries: Sequence[str], piece: Piece, role: str) -> str:
        """Or else the entry for its tile, if it has one."""
        is_twin = piece.tileset and piece.tileset.name in self._twins
        for_tile = piece.id_entry if is_twin else piece.tile_entry or piece.id_entry
        return next((entry for entry in entries if self._is_free(entry, role)), for_tile)


def _claims_of(placed: Placed, ruling: Ruling | None) -> Iterator[tuple[str, str]]:
    """The entries that would outrank what gives a piece its role, each with that role."""
    piece = placed.piece
    if not (piece.name or piece.own):
        return
    if ruling:
        role = ruling.role
    elif (hint := hint_about(placed)) and hint.source in ("class", "name"):
        role = _CAUTIOUS.get(hint.meaning, hint.meaning)
    else:
        return
    if ruling or (hint and hint.entry != piece.name):
        yield piece.name, f"{role} of another name" if role in _NAMED else role
    for name in piece.own:
        yield from ((f"{name}={value}", role) for value in piece.properties[name])


def for_null(placed: Placed, field: str) -> Proposal:
    note = f'{placed}, leaves {field!r} null; or "floor", if the player can pass it'
    return Proposal(RuleLine("tiles", f"{field}=null", "wall"), placed, note)


def _blank_for(pieces: Sequence[Piece], entry: str) -> str:
    """The name or a property that all of them have, and that tells which is which."""
    shared = [
        name
        for name in pieces[0].properties
        if name == _without_braces(name).strip() and entry.partition("=")[0] != name
        if all(piece.properties.get(name, ("",))[0].strip() for piece in pieces)
    ]
    telling = [
        name
        for name in shared
        if not {piece.properties[name][0] for piece in pieces} & {"true", "false", entry}
    ]
    if naming := [name for word in _NAMING for name in telling if word in words_of(name)]:
        return naming[0]
    has_names = all(piece.name.strip() and piece.name != entry for piece in pieces)
    if has_names and _tells_apart(pieces, lambda piece: piece.name):
        return "name"
    kinds = (name for name in telling if name.lower() in ("kind", "type"))
    fields = [*(name for name in _varying(pieces) if name in shared), *kinds]
    return next((n for n in fields if _tells_apart(pieces, lambda t, n=n: t.properties[n][0])), "")


def _tells_apart(pieces: Sequence[Piece], value: Callable[..., str]) -> bool:
    """Whether pieces with the same value look the same."""
    pairs = {(value(piece), _looks(piece)) for piece in pieces}
    return len(pairs) == len(set(map(value, pieces)))


def _looks(piece: Piece) -> tuple[object, ...]:
    return piece.gid, piece.tile_entry, piece.classes, piece.name, *sorted(piece.properties.items())


def _varying(pieces: Sequence[Piece]) -> list[str]:
    names = dict.fromkeys(name for piece in pieces for name in piece.properties)
    return [name for name in names if len({piece.properties.get(name) for piece in pieces}) > 1]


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
