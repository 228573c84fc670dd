from gridescape.kernels.memory cimport Block
from gridescape.kernels.step cimport StateSpace

ctypedef struct Edge:
    int target
    int length  # in ticks
    int latest  # the last tick at which setting out is safe


cdef class WaypointGraph:
    cdef StateSpace space
    cdef bytes cell_buffer
    cdef Block first_block
    cdef Block edge_block
    cdef Block latest_block
    cdef Block recorded_block
    cdef int* cells
    cdef int* first  # the edges out of node n are edges[first[n]:first[n + 1]]
    cdef Edge* edges
    cdef int edge_count
    cdef int nodes  # the waypoints, then the start; the goal is one more, with no edges out
    cdef int* latest  # for each cell, the latest departure that has got there from one node
    cdef int* recorded  # the same for each node
    cdef readonly int longest_edge
    cdef int begin(self, int node) except -1 nogil
    cdef int record(self, int target, int length, int latest) except -1 nogil
    cdef void finish(self) noexcept nogil
