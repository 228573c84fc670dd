from gridescape.kernels.memory cimport Block

ctypedef struct Way:
    int target
    int length
    int latest  # the last tick at which setting out is safe


cdef class Ways:
    cdef Block first_block
    cdef Block way_block
    cdef int* first  # the ways out of place p are ways[first[p]:first[p + 1]]
    cdef Way* ways
    cdef int places  # the stops, then the start; the goal is one more, with no ways out
