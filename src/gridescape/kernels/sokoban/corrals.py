"""PI-corral pruning. It keeps a way to win, though not the shortest.

A corral is floor that the player cannot reach, with the crates that shut it off. Suppose that it
is not yet solved, that its crates can first be pushed only inwards, and that the player can make
all of those pushes now. Every route must make one of them, and making it first only gives the
player more room. So no other push needs to be tried.
"""

import cython
from cython import Py_ssize_t, cast, p_int
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, reserve
from cython.cimports.gridescape.kernels.sokoban.warehouse import CRATE, FAR, FIXED, Warehouse
from cython.cimports.gridescape.kernels.sokoban.warehouse import is_in_reach
from cython.cimports.libc.string import memset


@cython.final
@cython.cclass
class Corrals:
    def __init__(self, warehouse: Warehouse):
        self.warehouse, self.block = warehouse, Block(warehouse.budget)
        self.seeds = cast(p_int, reserve(self.block, 8 * cast(Py_ssize_t, warehouse.size)))
        self.cells = self.seeds + warehouse.size

    def narrow(self, crates: p_int) -> cython.int:
        """After a walk, keeps only the crates that need to be tried, and returns their number."""
        memset(self.seeds, 0, 4 * cast(Py_ssize_t, self.warehouse.size))
        count: cython.int = self.warehouse.crate_count
        fewest: cython.int = FAR
        seed: cython.int
        cell: cython.int
        for seed in range(self.warehouse.size):
            if self.warehouse.steps[seed] != FAR or self.seeds[seed]:
                continue
            pushes: cython.int = self.grow(seed, fewest)
            if pushes < fewest:
                fewest, count = pushes, 0
                for cell in self.cells[: self.cell_count]:
                    if self.warehouse.steps[cell] == CRATE:
                        crates[count] = cell
                        count += 1
        count_work(self.warehouse.budget, self.warehouse.size // 16)
        return count

    def grow(self, seed: cython.int, most: cython.int) -> cython.int:
        """The pushes into the corral round this cell. FAR if it is none, or has `most` of them."""
        steps: p_int = self.warehouse.steps
        to_plate: p_int = self.warehouse.to_plate
        self.cells[0], self.seeds[seed], self.cell_count = seed, seed, 1
        is_solved: cython.bint = True
        pushes: cython.int = 0
        head: cython.int = 0
        offset: cython.int
        while head < self.cell_count and pushes < most:
            cell: cython.int = self.cells[head]
            head += 1
            is_solved &= (steps[cell] == CRATE) == (to_plate[cell] == 0)
            for offset in self.warehouse.offsets:
                joins: cython.int = cell + offset
                if steps[joins] == FIXED:
                    continue
                if steps[cell] == CRATE:
                    if steps[cell - offset] == FIXED or to_plate[joins] == FAR:
                        continue
                    # Whatever prevents a push for now must be a part of the corral.
                    if not is_in_reach(self.warehouse, cell - offset):
                        joins = cell - offset
                    elif is_in_reach(self.warehouse, joins):
                        pushes = FAR
                        break
                    else:
                        pushes += steps[joins] == FAR
                if self.seeds[joins] != seed:
                    self.seeds[joins], self.cells[self.cell_count] = seed, joins
                    self.cell_count += 1
        count_work(self.warehouse.budget, head)
        return FAR if is_solved or pushes >= most else pushes
