# The codes that mean the same in every level. Each level numbers its other roles itself.
cpdef enum:
    WALL = 0
    FLOOR = 1
    OUTSIDE = 2
    EXIT = 3

# The traits of a cell, for the kernels that know only the four straight moves. A buffer with the
# traits of every cell is called the ground.
cpdef enum:
    OPEN = 1
    GOAL = 2
    KEY = 4
    DOOR = 8
    BARRED = 16  # shifted left by a direction in which the cell cannot be left

cpdef enum:
    NEVER = 0x7FFFFFFF
    HORIZON = 0x40000000  # no route takes more ticks, so sums of ticks fit 32 bits


# A direction is 0 to 3: up, down, left, right.
cdef inline int offset_of(int direction, int stride) noexcept nogil:
    return (stride if direction < 2 else 1) * (1 if direction & 1 else -1)


cdef inline char letter_of(int direction) noexcept nogil:
    return (<const char*>b"UDLR")[direction]
