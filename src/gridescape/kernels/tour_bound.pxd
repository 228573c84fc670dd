from libc.stdint cimport uint64_t

from gridescape.kernels.memory cimport Block
from gridescape.kernels.hash_table cimport HashTable


cdef class TourBound:
    cdef int groups  # the keys that must be had; the goal counts as one more
    cdef uint64_t[64] masks
    cdef Block block
    cdef int* away  # away[node * (groups + 1) + group]
    cdef int[65][65] between
    cdef int[64] tolls
    cdef unsigned[64] degrees  # in the trees made since they were cleared
    cdef int[65] closes  # the last tick at which each group can be reached
    cdef HashTable trees
    cdef void tune_tolls(self, int* away) noexcept
    cdef int least_ticks(self, uint64_t bag, int node, int tick) except -1 nogil
    cdef int tree_length(self, int* left, int count) noexcept nogil
