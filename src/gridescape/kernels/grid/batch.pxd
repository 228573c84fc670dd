# For searches that expand several cells at a time. Which moves lead anywhere cannot be predicted,
# and a load may have to wait until the address of every earlier store is known. So a batch passes
# through several short loops, with few branches.
from gridescape.kernels.arrays.neighbours cimport Neighbours, queue_up
from gridescape.kernels.containers.prefetch cimport prefetch

cdef enum:
    LARGEST_BATCH = 128
    MOST_ATTEMPTS = 2048  # 16 moves from each cell
    MOVE_BITS = 4  # an attempt is a place in the batch, above this many bits of a move's number
    MOVE_MASK = 15


cdef inline int batch_size(Py_ssize_t settled, int span) noexcept nogil:
    """Small batches cross open ground in a narrow band. Once that has failed, large are quicker."""
    if settled >= <Py_ssize_t>span * (LARGEST_BATCH - 1):
        return LARGEST_BATCH
    return 1 + settled // span


cdef inline void prefetch_around(void* values, size_t width, int cell, int stride) noexcept nogil:
    """The values of a cell and of those above and below it, which are `width` bytes each."""
    prefetch(<char*>values + width * (cell - stride))
    prefetch(<char*>values + width * cell)
    prefetch(<char*>values + width * (cell + stride))


cdef inline void tabulate_fours(Neighbours* table, int* offsets) noexcept nogil:
    """Let `queue_up` add any set of these four offsets."""
    cdef int chosen, bit
    for chosen in range(16):
        table.counts[chosen] = 0
        for bit in range(4):
            table.offsets[chosen][table.counts[chosen]] = offsets[bit]
            table.counts[chosen] += chosen >> bit & 1


cdef inline int list_attempts(
    Neighbours* bits, int* chosen, int count, int move_count, int* attempts
) noexcept nogil:
    """List and count the attempts, from a set of moves for each place. Moves come in fours."""
    cdef int* end = attempts
    cdef int place, first
    for first in range(0, move_count, 4):
        for place in range(count):
            end = queue_up(bits, place << MOVE_BITS | first, chosen[place] >> first & 15, end)
    return end - attempts
