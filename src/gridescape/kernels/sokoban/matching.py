"""A lower bound on the pushes between two arrangements: the cheapest matching of their crates.

It is the Hungarian method. Matching n crates takes up to n ** 3 steps, and moving one then n ** 2.
One push changes the bound by at most 1, and it is FAR if some crate has nowhere to go.
"""

import cython
from cython import Py_ssize_t, cast, p_int, pointer, sizeof
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, int32s, reserve
from cython.cimports.gridescape.kernels.sokoban.warehouse import FAR, Warehouse
from cython.cimports.libc.string import memcpy, memset


@cython.final
@cython.cclass
class Matching:
    """The crates are to be pushed onto the `cells`, or else have been pushed from them."""

    def __init__(self, warehouse: Warehouse, cells: bytes, are_goals: cython.bint):
        self.budget, self.block = warehouse.budget, Block(warehouse.budget)
        count: Py_ssize_t = warehouse.crate_count
        room: Py_ssize_t = (
            4 * (count + 1) * warehouse.size + (2 * sizeof(Target) + sizeof(Visit)) * count
        )
        self.count, self.pushes = count, cast(p_int, reserve(self.block, room))
        self.nearest = self.pushes + count * warehouse.size
        self.targets = cast(pointer[Target], self.nearest + warehouse.size)
        self.trial, self.visits = (
            self.targets + count,
            cast(pointer[Visit], self.targets + 2 * count),
        )
        target: Py_ssize_t
        cell: Py_ssize_t
        for target in range(count):
            warehouse.count_pushes(int32s(cells) + target, 1, are_goals, self.nearest)
            for cell in range(warehouse.size):
                self.pushes[cell * count + target] = self.nearest[cell]
        warehouse.count_pushes(int32s(cells), count, are_goals, self.nearest)

    def match(self, crates: p_int) -> cython.int:
        memset(self.targets, 0, self.count * sizeof(Target))
        crate: cython.int
        for crate in crates[: self.count]:
            if not self.add_crate(self.targets, crate):
                return FAR
        return self.total(self.targets)

    def total_after(self, origin: cython.int, rest: cython.int) -> cython.int:
        """If one of the crates that were last matched were moved."""
        memcpy(self.trial, self.targets, self.count * sizeof(Target))
        target: Py_ssize_t
        for target in range(self.count):
            self.trial[target].crate *= self.trial[target].crate != origin
        return self.total(self.trial) if self.add_crate(self.trial, rest) else FAR

    def total(self, targets: pointer[Target]) -> cython.int:
        total: cython.int = 0
        target: Py_ssize_t
        for target in range(self.count):
            total += self.pushes[targets[target].crate * self.count + target]
        return total

    def add_crate(self, targets: pointer[Target], crate: cython.int) -> cython.int:
        """Dijkstra's search for the cheapest chain of swaps that ends on a free target."""
        visits: pointer[Visit] = self.visits
        count: Py_ssize_t = self.count
        other: Py_ssize_t
        for other in range(count):
            visits[other] = Visit(FAR, -1, False)
        target: Py_ssize_t = -1
        row: p_int = self.pushes + crate * count
        spent: cython.int = 0
        while True:
            nearest: Py_ssize_t = -1
            least: cython.int = FAR
            for other in range(count):
                visit: pointer[Visit] = visits + other
                if visit.is_settled:
                    continue
                distance: cython.int = spent + row[other] - targets[other].price
                if row[other] != FAR and distance < visit.distance:
                    visit.distance, visit.previous = distance, target
                if visit.distance < least:
                    nearest, least = other, visit.distance
            count_work(self.budget, 1 + count // 4)
            if nearest < 0:
                return False
            target = nearest
            if not targets[target].crate:
                break
            visits[target].is_settled = True
            row = self.pushes + targets[target].crate * count
            spent = least - (row[target] - targets[target].price)
        for other in range(count):
            if visits[other].is_settled:
                targets[other].price += visits[other].distance - least
        while visits[target].previous >= 0:
            targets[target].crate = targets[visits[target].previous].crate
            target = visits[target].previous
        targets[target].crate = crate
        return True
