cimport cython

from gridescape.kernels.containers.memory cimport Block, Budget

# What `Warehouse.steps` holds for a cell to which the player cannot walk: FAR is for floor.
cdef enum:
    CRATE = -2
    FIXED = -1
    FAR = 0x3FFFFFFF

# What `frozen` says of a crate and of the others that hold it in place.
cdef enum:
    MOVABLE = 0
    FROZEN_ON_PLATES = 1
    FROZEN_OFF_A_PLATE = 3


@cython.final
cdef class Warehouse:
    cdef Budget budget
    cdef Block block
    cdef int size
    cdef int crate_count
    cdef int[4] offsets
    cdef int* plates
    cdef int* empty  # FIXED on each wall, and FAR on all floor
    cdef int* to_plate  # the fewest pushes to any plate
    cdef int* steps  # from the player, after `walk`
    cdef int* queue
    cdef int* scratch
    cdef int walk(self, int* crates, int player) except -1 nogil
    cdef str way_to(self, int cell)
    cdef int count_pushes(self, int* origins, int count, bint pulls, int* pushes) except -1 nogil
    cdef void spread(self, int count, bint pulls, int* pushes) noexcept nogil
    cdef bint is_deadlock(self, int origin, int rest) except -1 nogil
    cdef bint is_plate_cut_off(self) except -1 nogil
    cdef int frozen(self, int crate, int depth) noexcept nogil
    cdef int held_along(self, int crate, int offset, int depth) noexcept nogil


cdef inline bint is_in_reach(Warehouse warehouse, int cell) noexcept nogil:
    return <unsigned>warehouse.steps[cell] < FAR
