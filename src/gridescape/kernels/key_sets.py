"""Breadth-first search of every (cell, key set), for kept keys of few names.

Each key set met gets a plane of one byte a cell. A state is first reached at its earliest tick,
and arriving earlier is never worse. Time and memory are cells times key sets.
"""

import cython
from cython import p_int, p_uchar
from cython.cimports.gridescape.kernels.cells import (
    BARRED,
    DOOR,
    FIRST_DOOR,
    FIRST_KEY,
    GOAL,
    HORIZON,
    KEY,
    letter_of,
    offset_of,
)
from cython.cimports.gridescape.kernels.hash_table import HashTable, entry
from cython.cimports.gridescape.kernels.memory import (
    Block,
    Budget,
    count_work,
    fresh_bytes,
    int32s,
    reserve,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

State = cython.struct(keys=uint64_t, plane=cython.int, cell=cython.int)

# A plane's byte holds the direction of arrival and these.
VISITED = cython.declare(cython.int, 4)
PICKED_UP = cython.declare(cython.int, 8)


def search_planes(
    grid: bytes,
    surveyed: bytearray,
    stride: cython.int,
    ticks,
    start: cython.int,
    wanted: uint64_t,
    budget: Budget,
):
    """The moves of a shortest route that ends with the `wanted` keys, or None."""
    cells: p_uchar = grid
    ground: p_uchar = surveyed
    size: cython.Py_ssize_t = len(grid)
    deadlines: p_int = int32s(ticks)
    if deadlines and deadlines[start] <= 0:
        return None
    plane_of: HashTable = HashTable(budget)
    store: Block = Block(budget)
    queued: Block = Block(budget)
    planes: p_uchar = cython.cast(p_uchar, reserve(store, size))
    memset(planes, 0, size)
    planes[start] = VISITED
    entry(plane_of, 0, 0)[0] = 0
    queue = cython.cast(cython.pointer[State], reserve(queued, cython.sizeof(State)))
    queue[0] = State(0, 0, start)
    state = cython.declare(State)
    after = cython.declare(State)
    count: cython.Py_ssize_t = 1
    tick: cython.int = 0
    one: uint64_t = 1
    index: cython.Py_ssize_t
    direction: cython.int
    found: cython.bint = False
    with cython.nogil:
        while count and not found and tick < HORIZON:
            queue = cython.cast(
                cython.pointer[State], reserve(queued, 5 * count * cython.sizeof(State))
            )
            end: cython.Py_ssize_t = count
            for index in range(count):
                state = queue[index]
                here: cython.int = ground[state.cell]
                if here & GOAL and state.keys & wanted == wanted:
                    found = True
                    break
                for direction in range(4):
                    after = state
                    after.cell += offset_of(direction, stride)
                    traits: cython.int = ground[after.cell]
                    if not traits or here & BARRED << direction:
                        continue
                    if deadlines and tick + 1 >= deadlines[after.cell]:
                        continue
                    if traits & DOOR and not state.keys >> (cells[after.cell] - FIRST_DOOR) & 1:
                        continue
                    mark: cython.int = VISITED | direction
                    if traits & KEY and not state.keys >> (cells[after.cell] - FIRST_KEY) & 1:
                        mark |= PICKED_UP
                        after.keys |= one << (cells[after.cell] - FIRST_KEY)
                        known: p_int = entry(plane_of, after.keys, 0)
                        if known[0] < 0:
                            known[0] = cython.cast(cython.int, plane_of.count - 1)
                            planes = cython.cast(p_uchar, reserve(store, plane_of.count * size))
                            memset(planes + known[0] * size, 0, size)
                            count_work(budget, size // 8)
                        after.plane = known[0]
                    if not planes[after.plane * size + after.cell]:
                        planes[after.plane * size + after.cell] = mark
                        queue[end] = after
                        end += 1
                count_work(budget, 1)
            if not found:
                for index in range(count, end):
                    queue[index - count] = queue[index]
                count = end - count
                tick += 1
    if tick >= HORIZON:
        raise OverflowError
    if not found:
        return None
    result = fresh_bytes(tick)
    moves: cython.p_char = result
    while tick:
        tick -= 1
        mark = planes[state.plane * size + state.cell]
        moves[tick] = letter_of(mark & 3)
        if mark & PICKED_UP:
            state.keys ^= one << (cells[state.cell] - FIRST_KEY)
            state.plane = entry(plane_of, state.keys, 0)[0]
        state.cell -= offset_of(mark & 3, stride)
    return result.decode("ascii")
