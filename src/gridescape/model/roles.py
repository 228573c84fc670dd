"""What a cell can be, and the byte that a level stores for it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..kernels.cells import (
    EXIT,
    FIRST_DOOR,
    FIRST_HAZARD,
    FIRST_KEY,
    FIRST_ONE_WAY,
    FLOOR,
    WALL,
)
from .errors import InputError, quoted, unknown

MOVES = "UDLR"
DIRECTIONS = ("up", "down", "left", "right")
MAX_KEY_NAMES = FIRST_DOOR - FIRST_KEY
MAX_HAZARDS = FIRST_KEY - FIRST_HAZARD

_PLAIN_CODES = {"floor": FLOOR, "wall": WALL, "start": FLOOR, "exit": EXIT}
_NAMED_KINDS = ("key", "door", "hazard", "one-way")


class Role(NamedTuple):
    kind: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()


def read_role(text: object, hazards: Collection[str]) -> Role:
    if not isinstance(text, str) or not text.split():
        raise InputError(f'a role is text such as "wall" or "key gold", not {quoted(text)}')
    kind, *words = text.split()
    name = " ".join(words)
    if kind in _PLAIN_CODES and not name:
        return Role(kind)
    if kind not in _NAMED_KINDS:
        named = [f"{other} {name or 'NAME'}" for other in _NAMED_KINDS]
        named += [f"hazard {text}"] * (text in hazards)
        raise InputError(unknown("role", text, [*_PLAIN_CODES, *named]))
    if kind == "one-way" and name not in DIRECTIONS:
        raise InputError(unknown("one-way direction", name, DIRECTIONS))
    if kind == "hazard" and name not in hazards:
        raise InputError(unknown("hazard", name, hazards) + ", or define it under [hazards]")
    if not name:
        raise InputError(f'the role "{kind}" needs a name, as in "{kind} gold"')
    return Role(kind, name)


class Palette(NamedTuple):
    """The key and hazard names of a level, in the order of their codes."""

    keys: tuple[str, ...] = ()
    hazards: tuple[str, ...] = ()

    @classmethod
    def of(cls, roles: Iterable[Role]) -> "Palette":
        used = set(roles)
        keys = sorted({role.name for role in used if role.kind in ("key", "door")})
        hazards = sorted({role.name for role in used if role.kind == "hazard"})
        for found, most, what in ((keys, MAX_KEY_NAMES, "key"), (hazards, MAX_HAZARDS, "hazard")):
            if len(found) > most:
                raise InputError(
                    f"the map has {len(found)} {what} names, and the limit is {most}. "
                    "Merge some names or split the level"
                )
        return cls(tuple(keys), tuple(hazards))

    def code(self, role: Role) -> int:
        if role.kind in ("key", "door"):
            return (FIRST_KEY if role.kind == "key" else FIRST_DOOR) + self.keys.index(role.name)
        if role.kind == "hazard":
            return FIRST_HAZARD + self.hazards.index(role.name)
        if role.kind == "one-way":
            return FIRST_ONE_WAY + DIRECTIONS.index(role.name)
        return _PLAIN_CODES[role.kind]

    def role(self, code: int) -> Role:
        if code >= FIRST_DOOR:
            return Role("door", self.keys[code - FIRST_DOOR])
        if code >= FIRST_KEY:
            return Role("key", self.keys[code - FIRST_KEY])
        if code >= FIRST_HAZARD:
            return Role("hazard", self.hazards[code - FIRST_HAZARD])
        if code >= FIRST_ONE_WAY:
            return Role("one-way", DIRECTIONS[code - FIRST_ONE_WAY])
        return Role({FLOOR: "floor", EXIT: "exit"}.get(code, "wall"))
