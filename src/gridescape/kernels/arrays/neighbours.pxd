# Queues any set of a cell's neighbours without a branch, because none could be predicted.
# A set has one bit for each direction: up, down, left, right.
from gridescape.kernels.arrays.cells cimport offset_of

ctypedef struct Neighbours:
    int offsets[16][4]
    int counts[16]


cdef inline void tabulate(Neighbours* table, int stride) noexcept nogil:
    cdef int chosen, direction
    cdef int[4] by_address = [0, 2, 3, 1]  # up, left, right, down
    for chosen in range(16):
        table.counts[chosen] = 0
        for direction in range(4):
            table.offsets[chosen][direction] = 0
        for direction in by_address:
            if chosen >> direction & 1:
                table.offsets[chosen][table.counts[chosen]] = offset_of(direction, stride)
                table.counts[chosen] += 1


cdef inline int* queue_up(Neighbours* table, int cell, Py_ssize_t chosen, int* end) noexcept nogil:
    """Writes four cells, in one vector store, and returns the end of those that count."""
    cdef int* offsets = table.offsets[chosen]
    cdef int first = offsets[0], second = offsets[1], third = offsets[2], fourth = offsets[3]
    end[0], end[1], end[2], end[3] = cell + first, cell + second, cell + third, cell + fourth
    return end + table.counts[chosen]
