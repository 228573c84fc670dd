cimport cython

from gridescape.kernels.containers.memory cimport Block, Budget
from gridescape.kernels.sokoban.warehouse cimport Warehouse

ctypedef struct Target:
    int crate  # the cell of the one that is matched to it, or 0
    int price

ctypedef struct Visit:
    int distance
    int previous
    bint is_settled


@cython.final
cdef class Matching:
    cdef Budget budget
    cdef Block block
    cdef Py_ssize_t count
    cdef int* pushes  # for each cell, a row with each target
    cdef int* nearest  # the least of each row
    cdef Target* targets
    cdef Target* trial
    cdef Visit* visits
    cdef int match(self, int* crates) except -1 nogil
    cdef int total_after(self, int origin, int rest) except -1 nogil
    cdef int total(self, Target* targets) noexcept nogil
    cdef int add_crate(self, Target* targets, int crate) except -1 nogil
