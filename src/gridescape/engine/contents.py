"""What lies on a map, as far as its tables depend on it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.grid import Grid
from ..model.roles import Role, RoleTable
from ..model.rules import Rules
from .view import Locks

Piece = tuple[int, ...]  # the cells of one key, door, portal or landing


class Contents(NamedTuple):
    """Most maps with the same roles have equal contents, and so share their tables."""

    table: RoleTable
    codes: tuple[int, ...]
    pieces: tuple[tuple[Role, tuple[Piece, ...]], ...]  # only of the roles whose cells differ
    has_costs: bool

    def roles(self) -> list[Role]:
        return [self.table.roles[code] for code in self.codes]


class Lock(NamedTuple):
    """The keys and doors of one name. Where these do not count one by one, each count is 0 or 1."""

    keys: int
    doors: int
    held: int
    price: int
    is_spent: bool

    @property
    def useful_keys(self) -> int:
        """How many keys must be picked up to open every door."""
        return self.price * (self.doors if self.is_spent else 1) - self.held


def contents_of(grid: Grid, rules: Rules) -> Contents:
    pieces = []
    if grid.table.has_portals or rules.keys == "spent" or rules.doors or rules.collect:
        for role in grid.roles().values():
            is_counted = role.kind in ("key", "door") and rules._counts_one_by_one(role.name)
            if is_counted or role.kind in ("portal", "landing"):
                is_wide = role.kind == "door" and rules.wide_doors
                pieces.append((role, tuple(_pieces_of(grid, role, is_wide))))
    return Contents(grid.table, tuple(grid.counts), tuple(pieces), grid.costs is not None)


def _pieces_of(grid: Grid, role: Role, joins_neighbours: bool) -> Iterator[Piece]:
    cells = grid.find(role)
    if not grid.joined and not joins_neighbours:
        yield from zip(cells)
        return
    objects: dict[int, list[int]] = {}
    for cell in cells:
        objects.setdefault(grid.joined.get(cell, cell), []).append(cell)
    offsets = (-grid.stride, grid.stride, -1, 1) if joins_neighbours else ()
    left = set(cells)
    for first in filter(left.__contains__, cells):
        piece = [first]
        left.remove(first)
        for cell in piece:
            same_object = objects.pop(grid.joined.get(cell, cell), [])
            touching = left.intersection(same_object + [cell + offset for offset in offsets])
            left -= touching
            piece += sorted(touching)
        yield tuple(piece)


def locks_by_name(contents: Contents, rules: Rules) -> dict[str, Lock]:
    counts = dict.fromkeys(contents.roles(), 1) | {role: len(p) for role, p in contents.pieces}
    locks = {}
    for name in sorted({role.name for role in counts if role.kind in ("key", "door")}):
        keys, doors = counts.get(Role("key", name), 0), counts.get(Role("door", name), 0)
        rule = rules._door_rule(name)
        held = rules.holding.count(name)
        # Any price that cannot be paid is as good as another, and this one fits the kernels.
        price = max(keys, 1) if rule.needs == "all" else min(rule.needs, keys + held + 1)
        locks[name] = Lock(keys, doors, held, price, rule.keys == "spent")
    return locks


def true_locks(locks: dict[str, Lock], rules: Rules) -> Locks:
    """The names that matter under the rules."""
    on_map = {name for name, lock in locks.items() if lock.keys}
    collected = on_map.intersection(rules.collect)
    wanted = on_map - collected - set(rules.holding) if rules.goal.startswith("keys") else set()
    shut = {name for name, lock in locks.items() if lock.doors and lock.useful_keys > 0}
    barred = {name for name in shut if locks[name].held + locks[name].keys < locks[name].price}
    return Locks(*map(frozenset, (wanted, collected, shut - barred, barred)))
