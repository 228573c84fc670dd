from gridescape.kernels.containers.binary_heap cimport Item
from gridescape.kernels.containers.memory cimport Block, Budget

cdef enum:
    CHUNK = 256  # cells that are queued and settled together

ctypedef struct Source:
    unsigned rank  # a distance less the least starting value, so it is never negative
    int cell


cdef class BucketQueue:
    cdef Block ring_block
    cdef Block pool_block
    cdef Block heap_block
    cdef int* ring
    cdef int* pool
    cdef Item* heap
    cdef long long ring_mask
    cdef Py_ssize_t pool_size
    cdef Py_ssize_t heap_size
    cdef int spare_chunk  # the first of a list, linked through their first entries; or -1
    cdef long long rank
    cdef int schedule(self, long long rank, int value) except -1 nogil
    cdef int open_chunk(self, long long rank) except -1 nogil
    cdef int add_all(self, int* cells, int count, int delay) except -1 nogil
    cdef int take(self, int* cells) noexcept nogil


cdef Block sorted_sources(int* cells, int* values, Py_ssize_t count, long long least, Budget budget)


cdef inline int add_each(
    BucketQueue queue, int* cells, int count, int ticks, unsigned char* costs
) except -1 nogil:
    """Add each cell at `ticks` times its cost after the current rank."""
    cdef int* ring = queue.ring
    cdef long long ring_mask = queue.ring_mask, now = queue.rank
    cdef int cell, delay, end
    cdef int* bucket
    cdef Py_ssize_t index
    for index in range(count):
        cell = cells[index]
        delay = ticks * costs[cell]
        if delay > ring_mask:
            queue.schedule(now + delay, ~cell)
            continue
        bucket = ring + (now + delay & ring_mask)
        end = bucket[0]
        if end % CHUNK == 0:
            end = queue.open_chunk(now + delay)
        queue.pool[end] = cell
        bucket[0] = end + 1
    return 0
