cimport cython

from gridescape.kernels.containers.binary_heap cimport Item
from gridescape.kernels.containers.hash_table cimport Registry
from gridescape.kernels.containers.memory cimport Block
from gridescape.kernels.sokoban.corrals cimport Corrals
from gridescape.kernels.sokoban.matching cimport Matching
from gridescape.kernels.sokoban.warehouse cimport Warehouse

ctypedef struct Arrangement:
    int to_goal  # the matching bounds
    int from_start
    int last_label  # or -1

ctypedef struct Label:
    long long ticks
    int arrangement
    int player
    int parent  # -1 at an end
    int earlier  # the one before it with the same arrangement, or -1
    unsigned char way  # of the push, or of the one that the pull undoes
    unsigned char is_pull
    unsigned char is_closed


@cython.final
cdef class PushSearch:
    cdef Warehouse warehouse
    cdef Corrals corrals  # None unless the search is greedy
    cdef Matching to_goal
    cdef Matching from_start
    cdef bint is_matched  # to the arrangement that is being expanded
    cdef long long step_ticks
    cdef long long push_ticks  # with its step
    cdef long long best  # a route must take fewer ticks
    cdef Registry registry  # numbers the arrangements
    cdef Block arrangement_block, label_block, crate_block, push_block, pull_block
    cdef Arrangement* arrangements
    cdef Label* labels
    cdef int label_count
    # These have an entry for each side, the pushes first.
    cdef (Item*)[2] heaps
    cdef Py_ssize_t[2] waiting
    cdef int[2] meeting

    cdef int add_ends(self, int* crates, int player) except -1
    cdef bint is_settled(self) noexcept nogil
    cdef int expand(self, int number) except -1 nogil
    cdef bint compare_with_others(self, int number) noexcept nogil
    cdef int try_move(self, int parent, int crate, int way) except -1 nogil
    cdef int* crates_of(self, int arrangement) noexcept nogil
    cdef int arrangement_after(self, int before, int crate, int rest) except -1 nogil
    cdef int add_arrangement(self, Py_ssize_t number, int to_goal, int from_start) except -1 nogil
    cdef int offer(self, Label label) except -1 nogil
    cdef int new_label(self) except -1 nogil
    cdef int enqueue(self, int side, long long rank, int number) except -1 nogil
    cdef str moves(self)
    cdef list line_from(self, int number)
