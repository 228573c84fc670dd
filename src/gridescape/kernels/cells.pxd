# What a level stores for each cell.
cpdef enum:
    WALL = 0
    FLOOR = 1
    OUTSIDE = 2
    EXIT = 3
    FIRST_ONE_WAY = 4  # plus the direction: up, down, left, right
    FIRST_HAZARD = 8
    FIRST_KEY = 64
    FIRST_DOOR = 128
    CODE_COUNT = 192

# What one search needs to know of a cell. A buffer of these is called the ground.
cpdef enum:
    OPEN = 1
    GOAL = 2
    KEY = 4
    DOOR = 8
    BARRED = 16  # shifted left by a direction in which the cell cannot be left

cpdef enum:
    NEVER = 0x7FFFFFFF
    HORIZON = 0x40000000  # no route is longer, so sums of ticks fit 32 bits


cdef inline int offset_of(int direction, int stride) noexcept nogil:
    return (stride if direction < 2 else 1) * (1 if direction & 1 else -1)


cdef inline char letter_of(int direction) noexcept nogil:
    return (<const char*>b"UDLR")[direction]
