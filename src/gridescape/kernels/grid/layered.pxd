cimport cython

from gridescape.kernels.containers.hash_table cimport HashTable
from gridescape.kernels.containers.memory cimport Block
from gridescape.kernels.rules.space cimport State, StateSpace

# The surface of a cell. Plain floor is just UNSEEN.
cpdef enum:
    UNSEEN = 1  # no move has ended here
    MOVING = 2  # ice, or a conveyor
    SPECIAL = 4  # only the rules know what it does
    CONVEYS = 8  # with MOVING
    BLOCKED = 8  # without it

cdef enum:
    PASSED = 16  # shifted left by the way in which a slide came in
    BURST = 1024  # nodes taken between two checks of the queue's room

ctypedef struct Node:
    int cell
    int layer
    int origin  # 4 * the node before, plus the way of the move


@cython.final
cdef class LayeredSearch:
    cdef StateSpace space
    cdef bytes surfaces
    cdef const unsigned char* blank
    cdef HashTable numbers  # of the layers
    cdef Block layer_block, grid_block, node_block
    cdef State* layers  # a state of each
    cdef Node* nodes
    cdef Py_ssize_t tail
    cdef int run(self) except -1 nogil
    cdef inline int move(self, Node node, int first_way, int origin) except -1 nogil
    cdef inline bint arrive(self, int layer, int cell, int origin) noexcept nogil
    cdef inline unsigned char* grid_of(self, Py_ssize_t layer) noexcept nogil
    cdef int layer_of(self, State state) except -1 nogil
    cdef str moves_to(self, Py_ssize_t last)
