# A binary min-heap in an array whose size the caller keeps.
from libc.stdint cimport uint64_t

ctypedef struct Item:
    uint64_t rank
    Py_ssize_t value


cdef inline void push(Item* heap, Py_ssize_t size, uint64_t rank, Py_ssize_t value) noexcept nogil:
    """Add to a heap that holds `size` items so far."""
    while size and heap[(size - 1) >> 1].rank > rank:
        heap[size] = heap[(size - 1) >> 1]
        size = (size - 1) >> 1
    heap[size].rank = rank
    heap[size].value = value


cdef inline Item pop(Item* heap, Py_ssize_t size) noexcept nogil:
    """Take the least item, which leaves `size` of them."""
    cdef Item least = heap[0]
    cdef Py_ssize_t hole = 0
    cdef Py_ssize_t child = 1
    while child < size:
        child += heap[child + 1].rank < heap[child].rank and child + 1 < size
        heap[hole] = heap[child]
        hole = child
        child = 2 * hole + 1
    push(heap, hole, heap[size].rank, heap[size].value)
    return least
