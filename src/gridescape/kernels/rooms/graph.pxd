from gridescape.kernels.containers.memory cimport Block, reserve
from gridescape.kernels.rules.space cimport StateSpace, Tile

ctypedef struct Room:
    int cell  # any one of its cells
    Tile* tile
    bint is_goal
    bint is_under_ledge  # a ledge leads into it
    int first_out  # its passages are passages[first_out:next room's first_out]
    int first_in  # the same, for the rooms in `sources` that lead into it

ctypedef struct Passage:
    int target
    bint is_ledge  # no passage leads straight back


cdef class RoomGraph:
    cdef StateSpace space
    cdef list blocks
    cdef int* room_of  # for each cell, or -1
    cdef Room* rooms
    cdef Passage* passages
    cdef int* sources
    cdef readonly int count
    cdef readonly int ledge_count
    cdef int find_rooms(self, Block rooms, Block passages, bint is_reversible) except -1
    cdef int merge_passages(self) except -1
    cdef int find_ledges(self) except -1


cdef inline void* lasting_array(RoomGraph graph, Py_ssize_t size) except NULL:
    """Memory that lasts as long as the graph."""
    cdef Block block = Block(graph.space.budget)
    graph.blocks.append(block)
    return reserve(block, size)
