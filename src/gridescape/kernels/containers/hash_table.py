"""A hash table from a 64-bit key and a 32-bit tag to a number. Look-ups are in hash_table.pxd."""

import cython
from cython import Py_ssize_t, cast, p_int, pointer, sizeof
from cython.cimports.gridescape.kernels.containers.memory import count_work
from cython.cimports.libc.string import memcmp, memset


class HashTable:
    def __cinit__(self, budget: Budget):
        self.budget = budget
        self.bits = 3
        self.double()

    def double(self) -> cython.int:
        old: pointer[Slot] = self.slots
        old_count: Py_ssize_t = cast(Py_ssize_t, 1) << self.bits
        index: Py_ssize_t
        with cython.gil:
            old_block = self.block
            self.block = Block(self.budget)
            size: Py_ssize_t = 2 * old_count * sizeof(Slot)
            self.slots = cast(pointer[Slot], reserve(self.block, size))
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

    def __cinit__(self, words: Py_ssize_t, budget: Budget):
        self.words, self.numbers, self.block = words, HashTable(budget), Block(budget)
        memset(reserve(self.block, 16 * words), 0, 8 * words)

    def number_of_draft(self) -> cython.int:
        draft: pointer[uint64_t] = record_at(self, self.count)
        digest: uint64_t = 0
        word: uint64_t
        for word in draft[: self.words]:
            digest = (digest ^ digest >> 29) * cast(uint64_t, 0x5851F42D4C957F2D) + word
        count_work(self.block.budget, 8 + self.words)
        collisions: cython.int = 0
        known: p_int = value_of(self.numbers, digest, 0)
        while known[0] >= 0 and memcmp(record_at(self, known[0]), draft, 8 * self.words):
            collisions += 1
            known = value_of(self.numbers, digest, collisions)
        if known[0] < 0:
            known[0] = self.count
            self.count += 1
            reserve(self.block, (self.count + cast(Py_ssize_t, 1)) * 8 * self.words)
        return known[0]
