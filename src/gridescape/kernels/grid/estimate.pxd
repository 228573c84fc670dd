# A lower bound on the ticks from a cell to the goal, for A*. engine/shortcuts/movement.py makes it.
from gridescape.kernels.arrays.cells cimport HORIZON

ctypedef struct Estimate:
    # A box that holds every goal cell. The frame's first row is row 0.
    int top
    int left
    int bottom
    int right
    # The ticks for each cell of the longer and the shorter side of the way to that box.
    int long_rate
    int short_rate


cdef inline int ticks_to_go(Estimate* estimate, unsigned cell, unsigned stride) noexcept nogil:
    cdef int row = cell // stride, column = cell % stride
    cdef long long rows = max(estimate.top - row, row - estimate.bottom, 0)
    cdef long long columns = max(estimate.left - column, column - estimate.right, 0)
    cdef long long longer = max(rows, columns), shorter = rows + columns - longer
    return min(estimate.long_rate * longer + estimate.short_rate * shorter, <long long>HORIZON)
