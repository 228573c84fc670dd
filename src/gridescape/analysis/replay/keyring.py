"""The keys that the player has, and the doors that they have opened."""

from collections import Counter

from ...model.errors import printable
from ...model.grid import Position
from ...model.layout import Layout
from ...model.role import Role
from ...model.rules import Rules
from .dangers import SIDES
from .refusals import RefusedError


class Keyring:
    def __init__(self, layout: Layout, rules: Rules) -> None:
        self.layout, self.rules = layout, rules
        self.keys = Counter(rules.holding)
        self.used: set[Position] = set()  # the first cell of each key taken and door unlocked
        self.key_counts: dict[str, int] = {}
        self.shut_doors: dict[Role, dict[Position, list[Position]]] = {}  # cells, by their first
        names = [role.name for role in layout.counts() if role.kind == "key"]
        asks_for_all = rules.goal in ("keys", "keys-then-exit")
        self.missing = Counter({name: 1 for name in names if asks_for_all and not self.keys[name]})
        for name in set(names).intersection(rules.collect):
            self.missing[name] = self._key_count(name)

    def has_used(self, cell: Position) -> bool:
        return self.layout.first_cell(cell) in self.used

    def stands_open(self, door: Position) -> bool:
        name = self.layout.role(door).name
        is_kept = self.rules.door_rule(name).keys == "kept"
        return self.keys[name] >= self._needs(name) if is_kept else self.has_used(door)

    def pick_up(self, cell: Position) -> None:
        if not self.has_used(cell):
            name = self.layout.role(cell).name
            self.used.add(self.layout.first_cell(cell))
            self.keys[name] += 1
            self.missing -= Counter([name])

    def open(self, door: Position) -> None:
        if self.stands_open(door):
            return
        name = self.layout.role(door).name
        if self.keys[name] < (needs := self._needs(name)):
            several = f"{needs:,} keys {printable(name)}, and the player has {self.keys[name]:,}"
            wanted = several if needs > 1 else f"key {printable(name)}"
            raise RefusedError(f"the door at {door} needs {wanted}")
        self.keys[name] -= needs
        self.used |= self._whole_door(door)

    def _needs(self, name: str) -> int:
        needs = self.rules.door_rule(name).needs
        return max(self._key_count(name), 1) if needs == "all" else needs

    def _whole_door(self, door: Position) -> set[Position]:
        """The first cells of all that opens with this door."""
        firsts = {self.layout.first_cell(door)}
        if not self.rules.wide_doors:
            return firsts
        parts = self.shut_doors.setdefault(role := self.layout.role(door), {})
        if not parts:
            for cell in self.layout.find(role):
                parts.setdefault(self.layout.first_cell(cell), []).append(cell)
        pending = parts.pop(self.layout.first_cell(door))
        for row, column in pending:
            for beside in ((row + down, column + right) for down, right in SIDES):
                if self.layout.contains(beside) and self.layout.first_cell(beside) in parts:
                    firsts.add(self.layout.first_cell(beside))
                    pending += parts.pop(self.layout.first_cell(beside))
        return firsts

    def _key_count(self, name: str) -> int:
        if name not in self.key_counts:
            cells = self.layout.find(Role("key", name))
            self.key_counts[name] = len(set(map(self.layout.first_cell, cells)))
        return self.key_counts[name]
