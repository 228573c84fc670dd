"""The map as it stands: its crates, switches, plates and holes."""

from collections import Counter

from ...model.errors import printable
from ...model.grid import Position
from ...model.layout import Layout
from ...model.moves import Move
from ...model.role import GATES, Role
from ...model.rules import Rules
from .keyring import Keyring
from .refusals import RefusedError


class Surroundings:
    def __init__(self, layout: Layout, rules: Rules, keyring: Keyring) -> None:
        self.layout, self.rules, self.keyring = layout, rules, keyring
        self.crates: set[Position] = set()
        self.flipped: frozenset[str] = frozenset()
        self.changed: dict[Position, Role] = {}  # the cells that have fallen or been filled
        self.pressed: set[Position] = set()
        counts = layout.counts().items()
        self.unpressed = Counter({role.name: n for role, n in counts if role.kind == "plate"})
        for cell in layout.crates():
            self._set_down(cell)

    def role(self, cell: Position) -> Role:
        role = self.changed.get(cell) or self.layout.role(cell)
        return Role("floor") if role.kind == "key" and self.keyring.has_used(cell) else role

    def is_slippery(self, cell: Position) -> bool:
        kind = self.role(cell).kind
        return kind == "ice" or (self.rules.slippery and kind != "conveyor")

    def names_on(self) -> frozenset[str]:
        return self.flipped.union(name for name, count in self.unpressed.items() if not count)

    def leave(self, cell: Position) -> None:
        if self.role(cell).kind == "crumbling":
            self.changed[cell] = Role("hole")

    def push(self, first: Position, way: Move) -> None:
        line, on = [first], self.names_on()
        while self.rules.crates["chain"] and ahead(line[-1], way) in self.crates:
            line.append(ahead(line[-1], way))
        for crate in reversed(line):
            if obstacle := self._obstacle(rest := ahead(crate, way), on):
                raise RefusedError(f"the crate at {crate} cannot be pushed {obstacle}")
            while self.is_slippery(rest) and self.role(rest).kind != "hole":
                if self._obstacle(ahead(rest, way), on):
                    break
                rest = ahead(rest, way)
            self._lift(crate)
            self._set_down(rest)

    def _obstacle(self, cell: Position, on: frozenset[str]) -> str:
        """What keeps a crate out of this cell, if anything."""
        if not self.layout.contains(cell):
            return "off the map"
        role = Role("crate") if cell in self.crates else self.role(cell)
        is_barred = role.kind in (
            "crate",
            "wall",
            "portal",
            "landing",
            *self.rules.crates["barred_by"],
        )
        is_locked = role.kind == "door" and not self.keyring.stands_open(cell)
        return f"into the {printable(role)} at {cell}" * (
            is_barred or is_locked or is_shut(role, on)
        )

    def _lift(self, cell: Position) -> None:
        self.crates.remove(cell)
        if cell in self.pressed and self.rules.crates["plates"] == "held":
            self.pressed.remove(cell)
            self.unpressed[self.role(cell).name] += 1

    def _set_down(self, cell: Position) -> None:
        role = self.role(cell)
        if role.kind != "hole":
            self.crates.add(cell)
        elif self.rules.crates["holes"] == "fill":
            self.changed[cell] = Role("floor")
        if role.kind == "plate" and cell not in self.pressed:
            self.pressed.add(cell)
            self.unpressed[role.name] -= 1


def ahead(cell: Position, way: Move) -> Position:
    return cell[0] + way.down, cell[1] + way.right


def is_shut(role: Role, names_on: frozenset[str]) -> bool:
    return role.kind in GATES and (role.name in names_on) != (role.kind == "gate")
