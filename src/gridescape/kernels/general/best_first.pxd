cimport cython

from gridescape.kernels.containers.memory cimport Block
from gridescape.kernels.containers.radix_heap cimport RadixHeap
from gridescape.kernels.general.search_tree cimport SearchTree
from gridescape.kernels.general.state_index cimport StateIndex
from gridescape.kernels.rules.move cimport Outcome
from gridescape.kernels.rules.space cimport State, StateSpace

ctypedef struct Successor:
    Outcome outcome
    int tick
    int move

# `tick` and `used` are those of an arrival that waits in the queue, and rule out worse ones.
ctypedef struct Label:
    int tick
    int used
    int fewest_settled


cdef class SearchProblem:
    cdef StateSpace space
    cdef int successors(self, State* state, int tick, Successor* found) except -1 nogil
    cdef bint is_goal(self, State state) noexcept nogil


cdef class LowerBound:
    cdef int ticks_left(self, State state) except -1 nogil


cdef class DeadEnds:
    cdef int is_dead(self, State state) except -1 nogil


@cython.final
cdef class BestFirst:
    cdef SearchProblem problem
    cdef LowerBound bound
    cdef DeadEnds dead_ends
    cdef StateIndex index
    cdef SearchTree tree
    cdef RadixHeap queue
    cdef Block label_block
    cdef Label* labels
    cdef bint counts_breaks
    cdef int tick  # of the node that was settled last
    cdef inline int label_number(self, State* state) except -1 nogil
    cdef inline int offer(self, Successor* arrival, int parent) except -1 nogil
    cdef int run(self, State start, int tick) except -2 nogil
