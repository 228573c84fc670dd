"""A hash table from a 64-bit key and a 32-bit tag to a number. Look-ups are in hash_table.pxd."""

import cython
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work, reserve
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp, memset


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


@cython.final
@cython.cclass
class Registry:
    """Stores each record of some words once, and numbers them from 0.

    The draft lies after the last. At the outset it is all zeros.
    """

    def __cinit__(self, words: cython.Py_ssize_t, budget: Budget):
        self.words, self.numbers, self.block = words, HashTable(budget), Block(budget)
        memset(reserve(self.block, 16 * words), 0, 8 * words)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def number_of_draft(self) -> cython.int:
        draft: cython.pointer[uint64_t] = record_at(self, self.count)
        digest: uint64_t = 0
        word: uint64_t
        for word in draft[: self.words]:
            digest = (digest ^ digest >> 29) * cython.cast(uint64_t, 0x5851F42D4C957F2D) + word
        count_work(self.block.budget, 8 + self.words)
        collisions: cython.int = 0
        known: cython.p_int = value_of(self.numbers, digest, 0)
        while known[0] >= 0 and memcmp(record_at(self, known[0]), draft, 8 * self.words):
            collisions += 1
            known = value_of(self.numbers, digest, collisions)
        if known[0] < 0:
            known[0] = self.count
            self.count += 1
            reserve(self.block, (self.count + cython.cast(cython.Py_ssize_t, 1)) * 8 * self.words)
        return known[0]
