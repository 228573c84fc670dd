"""Numbers the states that a search meets, from 0. The look-up is in state_index.pxd.

The states with one bag, one board and the same counters form a layer, which is an array over cells
and headings. Its pages are made when they are first used, so a thin layer costs little.
Where there can be very many boards, most would hold next to nothing, so the states are hashed.
"""

import cython
from cython import p_int
from cython.cimports.gridescape.kernels.arrays.cells import HORIZON
from cython.cimports.gridescape.kernels.containers.hash_table import HashTable, value_of
from cython.cimports.gridescape.kernels.containers.memory import Block, fill, reserve
from cython.cimports.gridescape.kernels.rules.space import State, StateSpace
from cython.cimports.libc.stdint import uint64_t


@cython.cclass
class StateIndex:
    def __cinit__(self, space: StateSpace):
        self.budget = space.budget
        self.headings = space.move_count + 1 if space.turn_ticks else 1
        self.pages_in_layer = (
            cython.cast(cython.Py_ssize_t, space.size) * self.headings >> PAGE_BITS
        ) + 1
        self.layers, self.pairs = HashTable(space.budget), HashTable(space.budget)
        self.scattered = HashTable(space.budget) if space.has_many_boards else None
        self.directories, self.pages = Block(space.budget), Block(space.budget)
        self.last.bag = -1
        self.heeds_breaks = self.heeds_jumps = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def turn_to_layer(self, state: cython.pointer[State]) -> cython.int:
        counters: uint64_t = cython.cast(uint64_t, state.breaks * self.heeds_breaks) << 32
        counters |= state.jumps * self.heeds_jumps
        tag: cython.int = state.bag
        if state.board and self.scattered is None:
            pair: p_int = value_of(self.pairs, state.board, state.bag)
            if pair[0] < 0:
                pair[0] = cython.cast(cython.int, self.pairs.count)
            tag = -pair[0]
        layer: p_int = value_of(self.layers, counters, tag)
        is_new: cython.bint = layer[0] < 0
        if is_new:
            layer[0] = cython.cast(cython.int, self.layers.count - 1)
        self.last, self.layer, self.directory = state[0], layer[0], layer[0] * self.pages_in_layer
        if is_new and self.scattered is None:
            size: cython.Py_ssize_t = 4 * self.layers.count * self.pages_in_layer
            directories: p_int = cython.cast(p_int, reserve(self.directories, size))
            fill(directories + self.directory, self.pages_in_layer, -1, self.budget)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def new_page(self) -> cython.int:
        if self.page_count >= HORIZON >> PAGE_BITS:  # the states' numbers must fit 32 bits
            with cython.gil:
                raise MemoryError
        used: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, self.page_count) << PAGE_BITS
        pages: p_int = cython.cast(p_int, reserve(self.pages, 4 * (used + (1 << PAGE_BITS))))
        fill(pages + used, 1 << PAGE_BITS, -1, self.budget)
        self.page_count += 1
        return self.page_count - 1
