cimport cython

from gridescape.kernels.containers.memory cimport Block
from gridescape.kernels.sokoban.warehouse cimport Warehouse


@cython.final
cdef class Corrals:
    cdef Warehouse warehouse
    cdef Block block
    cdef int* seeds  # for each cell, that of the last corral that took it in
    cdef int* cells  # of the corral that was grown last
    cdef int cell_count
    cdef int narrow(self, int* crates) except -1 nogil
    cdef int grow(self, int seed, int most) except -1 nogil
