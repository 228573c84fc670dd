"""The order in which a distance field takes its cells.

Those that moves reach wait in Dial's ring of buckets, with a heap to skip the empty ones. The
sources are sorted apart from that, so their values may lie anywhere.
"""

import cython
from cython import Py_ssize_t, cast, declare, longlong, p_int, pointer, sizeof, uint
from cython.cimports.gridescape.kernels.containers.binary_heap import pop, push
from cython.cimports.gridescape.kernels.containers.memory import count_work, reserve, swap
from cython.cimports.libc.string import memcpy, memset

DIGIT_BITS = declare(cython.const[cython.int], 11)
MAX_RING = declare(cython.const[cython.int], 1 << 15)  # more than any move's ticks


@cython.final
@cython.cclass
class BucketQueue:
    """Cells by rank. None may be added below `rank`, which never falls.

    A bucket is stored in chunks, and the ring holds where each bucket's newest chunk ends. The
    heap holds the start of every chunk, and `~cell` for a cell that is too far on for the ring.
    """

    def __cinit__(self, longest_move: cython.int, budget: Budget):
        size: cython.int = 1
        while size <= longest_move and size < MAX_RING:
            size *= 2
        self.ring_block = Block(budget)
        self.pool_block = Block(budget)
        self.heap_block = Block(budget)
        self.ring = cast(p_int, reserve(self.ring_block, 4 * size))
        memset(self.ring, 0, 4 * size)
        self.ring_mask = size - 1
        self.spare_chunk = -1

    def schedule(self, rank: longlong, value: cython.int) -> cython.int:
        size: Py_ssize_t = (self.heap_size + 1) * sizeof(Item)
        self.heap = cast(pointer[Item], reserve(self.heap_block, size))
        push(self.heap, self.heap_size, rank, value)
        self.heap_size += 1
        return 0

    def open_chunk(self, rank: longlong) -> cython.int:
        start: cython.int = self.spare_chunk
        if start >= 0:
            self.spare_chunk = self.pool[start]
        else:
            start = cast(cython.int, self.pool_size)
            self.pool_size += CHUNK
            self.pool = cast(p_int, reserve(self.pool_block, 4 * self.pool_size))
        self.schedule(rank, start)
        return start

    def add_all(self, cells: p_int, count: cython.int, delay: cython.int) -> cython.int:
        """Add cells at one delay after the current rank. It must be within the ring."""
        bucket: p_int = self.ring + (self.rank + delay & self.ring_mask)
        while count:
            end: cython.int = bucket[0]
            if end % CHUNK == 0:  # the chunk is full, or the bucket is empty
                end = self.open_chunk(self.rank + delay)
            fitting: cython.int = min(count, CHUNK - end % CHUNK)
            memcpy(self.pool + end, cells, 4 * fitting)
            bucket[0] = end + fitting
            cells += fitting
            count -= fitting
        return 0

    def take(self, cells: p_int) -> cython.int:
        """Advance to the least rank, move up to a CHUNK of its cells out, and count them."""
        self.heap_size -= 1
        least: Item = pop(self.heap, self.heap_size)
        self.rank = least.rank
        start: cython.int = cast(cython.int, least.value)
        if start < 0:
            cells[0] = ~start
            return 1
        bucket: p_int = self.ring + (self.rank & self.ring_mask)
        count: cython.int = CHUNK
        if start < bucket[0] <= start + CHUNK:
            count = bucket[0] - start
            bucket[0] = 0
        memcpy(cells, self.pool + start, 4 * count)
        self.pool[start] = self.spare_chunk
        self.spare_chunk = start
        return count


@cython.cfunc
@cython.nogil
def sort_by_rank(block: Block, spare: Block, count: Py_ssize_t, highest: uint) -> cython.int:
    """A radix sort of the sources in `block`, from the lowest digit up."""
    places = declare(Py_ssize_t[2049])  # one for each digit, and one more
    mask: uint = (1 << DIGIT_BITS) - 1
    shift: cython.int = 0
    index: Py_ssize_t
    while shift < 32 and highest >> shift:
        given = cast(pointer[Source], block.data)
        ordered = cast(pointer[Source], reserve(spare, count * sizeof(Source)))
        memset(places, 0, sizeof(places))
        for index in range(count):
            places[(given[index].rank >> shift & mask) + 1] += 1
            count_work(block.budget, 1)
        for index in range(mask):
            places[index + 1] += places[index]
        for index in range(count):
            digit: uint = given[index].rank >> shift & mask
            ordered[places[digit]] = given[index]
            places[digit] += 1
            count_work(block.budget, 2)
        swap(block, spare)
        shift += DIGIT_BITS
    return 0


def sorted_sources(
    cells: p_int, values: p_int, count: Py_ssize_t, least: longlong, budget: Budget
) -> Block:
    block: Block = Block(budget)
    spare: Block = Block(budget)
    sources = cast(pointer[Source], reserve(block, count * sizeof(Source)))
    highest: uint = 0
    index: Py_ssize_t
    with cython.nogil:
        for index in range(count):
            sources[index].cell = cells[index]
            sources[index].rank = cast(uint, values[index] - least)
            highest = max(highest, sources[index].rank)
            count_work(budget, 1)
        sort_by_rank(block, spare, count, highest)
    return block
