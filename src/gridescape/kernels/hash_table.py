"""A hash table from a 64-bit key and a 32-bit tag to a number. Look-ups are in hash_table.pxd."""

import cython
from cython.cimports.gridescape.kernels.memory import Block, Budget, count_work, reserve


@cython.cclass
class HashTable:
    def __cinit__(self, budget: Budget):
        self.budget = budget
        self.bits = 3
        self.double()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def double(self) -> cython.int:
        old: cython.pointer[Slot] = self.slots
        old_count: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, 1) << self.bits
        index: cython.Py_ssize_t
        with cython.gil:
            old_block = self.block
            self.block = Block(self.budget)
            size: cython.Py_ssize_t = 2 * old_count * cython.sizeof(Slot)
            self.slots = cython.cast(cython.pointer[Slot], reserve(self.block, size))
            self.bits += 1
            with cython.nogil:
                for index in range(2 * old_count):
                    self.slots[index].value = -1
                    count_work(self.budget, 1)
                for index in range(old_count if self.count else 0):
                    if old[index].value >= 0:
                        slot_of(self, old[index].key, old[index].tag)[0] = old[index]
                    count_work(self.budget, 4)
            del old_block
        return 0
