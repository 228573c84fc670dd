"""Every cell that can be reached at all, deadlines aside, for any number of keys.

One flood that parks at locked doors and goes on when their key turns up. With kept keys and no
one-way cells the player can fetch each key and walk back, so this is exact. Otherwise it holds all
that can be reached and perhaps more, which still proves that there is no route. Linear time.
"""

import cython
from cython import p_int, p_uchar
from cython.cimports.gridescape.kernels.cells import (
    BARRED,
    DOOR,
    FIRST_DOOR,
    FIRST_KEY,
    GOAL,
    KEY,
    offset_of,
)
from cython.cimports.gridescape.kernels.memory import (
    Block,
    Budget,
    count_work,
    fresh_bytearray,
    reserve,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset


def reach(
    grid: bytes,
    surveyed: bytearray,
    stride: cython.int,
    start: cython.int,
    goal_ends_run: cython.bint,
    budget: Budget,
):
    """Return (1 for each cell reached, the set of KEY names found, whether a goal was reached)."""
    cells: p_uchar = grid
    ground: p_uchar = surveyed
    result = fresh_bytearray(len(grid))
    seen: p_uchar = result
    memset(seen, 0, len(grid))
    pending: Block = Block(budget)
    parking: Block = Block(budget)  # linked lists of (door cell, next entry), one for each name
    first_parked = cython.declare(cython.int[64])
    memset(first_parked, 0xFF, cython.sizeof(first_parked))
    stack: p_int = cython.cast(p_int, reserve(pending, 4))
    parked: p_int = cython.NULL
    stack[0] = start
    seen[start] = 1
    height: cython.Py_ssize_t = 1
    parked_count: cython.Py_ssize_t = 0
    keys: uint64_t = 0
    one: uint64_t = 1
    at_goal: cython.bint = False
    direction: cython.int
    link: cython.int
    with cython.nogil:
        while height:
            height -= 1
            cell: cython.int = stack[height]
            here: cython.int = ground[cell]
            if here & DOOR and not keys >> (cells[cell] - FIRST_DOOR) & 1:
                parked = cython.cast(p_int, reserve(parking, 4 * parked_count + 8))
                parked[parked_count] = cell
                parked[parked_count + 1] = first_parked[cells[cell] - FIRST_DOOR]
                first_parked[cells[cell] - FIRST_DOOR] = cython.cast(cython.int, parked_count)
                parked_count += 2
                continue
            if here & GOAL:
                at_goal = True
                if goal_ends_run:
                    continue
            if here & KEY and not keys >> (cells[cell] - FIRST_KEY) & 1:
                keys |= one << (cells[cell] - FIRST_KEY)
                link = first_parked[cells[cell] - FIRST_KEY]
                first_parked[cells[cell] - FIRST_KEY] = -1
                while link >= 0:
                    stack = cython.cast(p_int, reserve(pending, 4 * height + 4))
                    stack[height] = parked[link]
                    height += 1
                    link = parked[link + 1]
            stack = cython.cast(p_int, reserve(pending, 4 * height + 16))
            for direction in range(4):
                beside: cython.int = cell + offset_of(direction, stride)
                if ground[beside] and not seen[beside] and not here & BARRED << direction:
                    seen[beside] = 1
                    stack[height] = beside
                    height += 1
            count_work(budget, 1)
        for direction in range(64):
            link = first_parked[direction]
            while link >= 0:
                seen[parked[link]] = 0
                link = parked[link + 1]
    return result, keys, at_goal
