cimport cython

from gridescape.kernels.arrays.cells cimport offset_of
from gridescape.kernels.containers.hash_table cimport HashTable
from gridescape.kernels.containers.memory cimport Block
from gridescape.kernels.rules.space cimport State, StateSpace

# The surface of a cell. Plain floor is just UNSEEN.
cpdef enum:
    UNSEEN = 1  # no move has ended here
    BLOCKED = 2
    ICE = 4
    CONVEYS = 8
    SPECIAL = 16  # only the rules know what it does
    GATE = 32  # in each layer it becomes floor or is blocked

cdef enum:
    LONG_RUN = 255
    BURST = 256  # nodes whose plain moves are made together

ctypedef struct Node:
    int place  # its layer times the size of one, plus its cell
    int origin  # 4 times the node before, plus the way of the move


@cython.final
cdef class LayeredSearch:
    cdef StateSpace space
    cdef int size, stride
    cdef unsigned char[256] surfaces
    cdef HashTable numbers  # of the layers
    cdef Block layer_block, grid_block, node_block, run_block
    cdef State* layers  # a state of each
    cdef unsigned char* grids
    cdef unsigned char* runs  # NULL if there is no ice
    cdef Node* nodes
    cdef Node[4 * BURST] rides
    cdef Py_ssize_t tail
    cdef int measure_runs(self) except -1
    cdef int run(self) except -1 nogil
    cdef inline int move_plainly(
        self, Py_ssize_t first, Py_ssize_t last, unsigned char* runs
    ) noexcept nogil
    cdef int ride(self, int place, int origin) except -1 nogil
    cdef inline bint arrive(self, int place, int origin) noexcept nogil
    cdef int place_of(self, State state) except -1 nogil
    cdef int add_layer(self, Py_ssize_t layer, State state) except -1 nogil
    cdef str moves_to(self, Py_ssize_t last)


cdef inline int longer(int run, int surface) noexcept nogil:
    return run + (run < LONG_RUN) & -(surface & ICE != 0)


cdef inline int end_of_run(
    unsigned char* grids, int place, unsigned char* runs, Py_ssize_t cell, int way, int stride
) noexcept nogil:
    """The first place ahead that is not ice or, if that is blocked, the one before it."""
    cdef int offset = offset_of(way, stride)
    if runs:
        while runs[4 * cell + way] == LONG_RUN:
            cell, place = cell + LONG_RUN * offset, place + LONG_RUN * offset
        place += runs[4 * cell + way] * offset
    return place + (offset & (grids[place + offset] & BLOCKED != 0) - 1)
