"""A priority queue for ranks that never fall, as in Dijkstra's search. Most is in radix_heap.pxd.

Each entry is filed under the highest byte in which its rank differs from the last one taken, and
so is filed again at most three times. Equal ranks leave in the order in which they came, so moves
that take no time are tried breadth first, and routes do not wander.
"""

import cython
from cython import sizeof, uint
from cython.cimports.gridescape.kernels.containers.memory import Budget
from cython.cimports.libc.string import memset


class RadixHeap:
    def __cinit__(self, budget: Budget):
        self.block = Block(budget)
        self.free = -1
        memset(self.heads, 0xFF, sizeof(self.heads))

    def refile(self, bucket: cython.int) -> cython.void:
        index: cython.int = self.heads[bucket]
        self.heads[bucket] = -1
        while index >= 0:
            link: cython.int = self.entries[index].link
            file_entry(self, index)
            index = link

    def skip_to_least(self) -> cython.void:
        """Advance to the least rank in the heap, which must not be empty."""
        while self.heads[self.rank & 0xFF] < 0:
            byte: cython.int = 0
            digit: uint = self.rank & 0xFF
            while self.heads[256 * byte + digit] < 0:
                digit += 1
                if digit > 0xFF:
                    byte += 1
                    digit = self.rank >> 8 * byte & 0xFF
            advance(self, (self.rank >> 8 * byte & ~0xFF | digit) << 8 * byte)
