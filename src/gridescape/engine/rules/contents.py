"""What lies on a map, as far as its tables depend on it."""

from typing import NamedTuple

from ...model.role import Role, RoleTable
from ...model.rules import Rules
from .view import Locks


class Contents(NamedTuple):
    """Most maps with the same roles have equal contents, and so share their tables."""

    table: RoleTable
    codes: tuple[int, ...]
    has_costs: bool
    has_free_cells: bool
    counts: tuple[tuple[Role, int], ...] = ()  # of the roles that come in pieces
    far_ends: tuple[tuple[str, tuple[int, ...]], ...] = ()  # the cell that each portal leads to
    crate_count: int = 0

    def roles(self) -> list[Role]:
        return [self.table.roles[code] for code in self.codes]

    @property
    def plate_count(self) -> int:
        return sum(count for role, count in self.counts if role.kind == "plate")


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


def locks_by_name(contents: Contents, rules: Rules) -> dict[str, Lock]:
    counts = dict.fromkeys(contents.roles(), 1) | dict(contents.counts)
    locks = {}
    for name in sorted({role.name for role in counts if role.kind in ("key", "door")}):
        keys, doors = counts.get(Role("key", name), 0), counts.get(Role("door", name), 0)
        rule = rules.door_rule(name)
        held = rules.holding.count(name)
        # Any price that cannot be paid is as good as another, and this one fits the kernels.
        price = max(keys, 1) if rule.needs == "all" else min(rule.needs, keys + held + 1)
        locks[name] = Lock(keys, doors, held, price, rule.keys == "spent")
    return locks


def true_locks(locks: dict[str, Lock], rules: Rules, has_crates: bool) -> Locks:
    """The names that matter under the rules."""
    on_map = {name for name, lock in locks.items() if lock.keys}
    collected = on_map.intersection(rules.collect)
    wanted = on_map - collected - set(rules.holding) if rules.goal.startswith("keys") else set()
    shut = {name for name, lock in locks.items() if lock.doors and lock.useful_keys > 0}
    noted = set()
    if has_crates:  # a crate tells a door that is paid for, and may tell a key that is picked up
        noted = {name for name, lock in locks.items() if lock.is_spent and lock.doors}
        shut |= noted
        noted |= on_map if "key" in rules.crates["barred_by"] else set()
    barred = {name for name in shut if locks[name].held + locks[name].keys < locks[name].price}
    return Locks(*map(frozenset, (wanted, collected, shut - barred, barred, noted)))
