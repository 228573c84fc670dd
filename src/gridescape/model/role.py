"""What a cell can be, and the byte that a level stores for it."""

import re
from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple, cast

from ..kernels.arrays.cells import EXIT, FLOOR, OUTSIDE, WALL
from .errors import InputError, nearest, quoted, unknown
from .moves import DIRECTIONS, MAX_COST

Kind = Literal[
    "floor", "wall", "start", "exit", "key", "door", "hazard", "one-way", "portal", "landing",
    "ice", "conveyor", "switch", "plate", "gate", "open-gate", "hole", "crumbling", "crate",
]  # fmt: skip
Argument = Literal["", "COST", "NAME", "DIRECTION", "on ROLE"]

# What follows each kind of role, as "gold" follows "key".
ARGUMENTS: dict[Kind, Argument] = {
    "floor": "COST",
    "wall": "",
    "start": "on ROLE",
    "exit": "",
    "key": "NAME",
    "door": "NAME",
    "hazard": "NAME",
    "one-way": "DIRECTION",
    "portal": "NAME",
    "landing": "NAME",
    "ice": "",
    "conveyor": "DIRECTION",
    "switch": "NAME",
    "plate": "NAME",
    "gate": "NAME",
    "open-gate": "NAME",
    "hole": "",
    "crumbling": "",
    "crate": "on ROLE",
}
GATES: tuple[Kind, ...] = ("gate", "open-gate")
TRIGGERS: tuple[Kind, ...] = ("switch", "plate")
SIGNALLING: tuple[Kind, ...] = (*TRIGGERS, *GATES)  # those of one name share a signal
# These are plain floor in the still level.
REACTING: tuple[Kind, ...] = ("ice", "conveyor", "hole", "crumbling", *SIGNALLING)
# The start and crates stand on a cell, and are not its role. Neither can begin on these.
NO_PLACE_FOR: dict[Kind, tuple[Kind, ...]] = {
    "start": ("wall", "door", "hole", "start", "crate", *GATES),
    "crate": ("wall", "door", "hole", "start", "crate", "portal", "landing"),
}

CLEAR = "clear"  # floor that hides what is under it
BLANK = r"\{([^{}]+)\}"  # stands for an object's name or one of its properties

MAX_KEY_NAMES = 64
MAX_SIGNALS = 64
MAX_HAZARDS = 56
MAX_NAMED_ROLES = 250  # each has a byte value of its own

_PLAIN_CODES = {"floor": FLOOR, "wall": WALL, "exit": EXIT}
_FIRST_NAMED_CODE = max(WALL, FLOOR, OUTSIDE, EXIT) + 1


class Role(NamedTuple):
    """A floor's name is its cost, if that is not 1. The start's or a crate's may be "on ROLE"."""

    kind: Kind
    name: str = ""

    @property
    def ground(self) -> "Role":
        """The role of the cell itself."""
        if self.kind not in NO_PLACE_FOR:
            return self
        kind, _, name = self.name.removeprefix("on ").partition(" ")
        return Role(cast(Kind, kind or "floor"), name)

    @property
    def cost(self) -> int:
        kind, name = self.ground
        return int(name) if kind == "floor" and name else 1

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()


def floor_of(cost: int) -> Role:
    return Role("floor", "" if cost == 1 else str(cost))


def standing_on(kind: Kind, ground: Role) -> Role:
    if ground.kind in NO_PLACE_FOR[kind]:
        raise InputError(f"a {kind} cannot begin on {quoted(str(ground))}. Move it")
    return Role(kind, "" if ground == Role("floor") else f"on {ground}")


def read_role(text: object, hazards: Collection[str]) -> Role:
    if not isinstance(text, str) or not text.split():
        raise InputError(f'a role is text such as "wall" or "key gold", not {quoted(text)}')
    word, *words = text.split()
    kind, name = cast(Kind, word), " ".join(words)
    argument = ARGUMENTS.get(kind)
    if argument == "on ROLE" and (
        not words or (words[0] == "on" and words[1:2] not in (["start"], ["crate"]))
    ):
        return standing_on(kind, read_role(" ".join(words[1:]) if words else "floor", hazards))
    if argument in (None, "on ROLE") or (name and not argument):
        meant = nearest(
            kind, [k for k in ARGUMENTS if ARGUMENTS[k] not in ("", "on ROLE") or not name]
        )
        meant = f"hazard {text}" if text in hazards else meant and f"{meant} {name}".strip()
        forms = [f"{other} {taken}".strip() for other, taken in ARGUMENTS.items()]
        raise InputError(unknown("role", text, ["floor", "start", "crate", *forms], meant))
    if argument == "COST":
        return floor_of(_cost(name or "1"))
    if argument == "DIRECTION" and name not in DIRECTIONS:
        raise InputError(unknown(f"{kind} direction", name, DIRECTIONS))
    if kind == "hazard" and name not in hazards:
        raise InputError(unknown("hazard", name, hazards) + ", or define it under [hazards]")
    if argument and not name:
        raise InputError(f'the role "{kind}" needs a name, as in "{kind} gold"')
    return Role(kind, name)


def _cost(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 9 and int(text) <= MAX_COST):
        raise InputError(
            f"the cost of a floor is a whole number from 0 to {MAX_COST}, not {quoted(text)}"
        )
    return int(text)


def checked_tile_role(text: object, hazards: Collection[str]) -> str:
    """In [tiles] and [layers], a role may also be "clear", or have blanks such as {colour}."""
    if isinstance(text, str) and (text.strip() == CLEAR or re.search(BLANK, text)):
        kind, *words = text.split()
        if words and "{" not in kind and not ARGUMENTS.get(cast(Kind, kind)):
            read_role(text, hazards)
        return " ".join((kind, *words))
    return str(read_role(text, hazards))


class RoleTable:
    """Numbers the roles that a map may hold. The numbers are called codes.

    Costs are stored apart, so every floor has one code. The start and crates have their ground's.
    """

    def __init__(self, roles: Iterable[Role] = ()) -> None:
        grounds = {role.ground for role in roles}
        self.named = tuple(sorted(role for role in grounds if role.kind not in _PLAIN_CODES))
        _refuse_too_many(self.named)
        self._codes = {role: code for code, role in enumerate(self.named, _FIRST_NAMED_CODE)}
        self.roles = {WALL: Role("wall"), FLOOR: Role("floor"), EXIT: Role("exit")}
        self.roles |= enumerate(self.named, _FIRST_NAMED_CODE)
        self.code_count = _FIRST_NAMED_CODE + len(self.named)
        self.has_reacting = any(role.kind in REACTING for role in self.named)
        self.has_portals = any(role.kind in ("portal", "landing") for role in self.named)
        self._hash = hash(self.named)

    def code(self, role: Role) -> int | None:
        ground = role.ground
        return _PLAIN_CODES.get(ground.kind, self._codes.get(ground))

    def translation(self, roles: Iterable[tuple[int, Role]]) -> bytes:
        """A table for `bytes.translate`, from other numbers for these roles to their codes."""
        codes = bytearray([OUTSIDE]) * 256
        for number, role in roles:
            codes[number] = self.code(role) or WALL
        return bytes(codes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RoleTable) and self.named == other.named

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return RoleTable, (self.named,)


def _refuse_too_many(roles: Collection[Role]) -> None:
    keys = {role.name for role in roles if role.kind in ("key", "door")}
    hazards = {role.name for role in roles if role.kind == "hazard"}
    for found, most, what in (
        (keys, MAX_KEY_NAMES, "key names"),
        (
            {role.name for role in roles if role.kind in SIGNALLING},
            MAX_SIGNALS,
            "names of switches, plates and gates",
        ),
        (hazards, MAX_HAZARDS, "hazard names"),
        (roles, MAX_NAMED_ROLES, "different roles, such as keys, doors and hazards"),
    ):
        if len(found) > most:
            raise InputError(
                f"the map has {len(found)} {what}, and the limit is {most}. "
                "Merge some names or split the level"
            )
