"""Breadth-first search of every (cell, key set), for kept keys of few names.

Each key set met gets a plane of one byte a cell. A state is first reached at its earliest tick,
and arriving earlier is never worse. Time and memory are cells times key sets.
"""

import cython
from cython import p_int, p_uchar
from cython.cimports.gridescape.kernels.cells import (
    BARRED,
    DOOR,
    GOAL,
    HORIZON,
    KEY,
    letter_of,
    offset_of,
)
from cython.cimports.gridescape.kernels.hash_table import HashTable, value_of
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


def search_key_sets(
    grid: bytes,
    bit_by_code: bytes,
    open_ground: bytearray,
    stride: cython.int,
    deadline_ticks,
    start: cython.int,
    start_keys: uint64_t,
    wanted: uint64_t,
    budget: Budget,
):
    """The moves of a shortest route that ends with the `wanted` keys, or None."""
    cells: p_uchar = grid
    bit_of: p_uchar = bit_by_code
    ground: p_uchar = open_ground
    size: cython.Py_ssize_t = len(grid)
    deadlines: p_int = int32s(deadline_ticks)
    if deadlines and deadlines[start] <= 0:
        return None
    plane_of: HashTable = HashTable(budget)
    store: Block = Block(budget)
    queued: Block = Block(budget)
    planes: p_uchar = cython.cast(p_uchar, reserve(store, size))
    memset(planes, 0, size)
    planes[start] = VISITED
    value_of(plane_of, start_keys, 0)[0] = 0
    queue = cython.cast(cython.pointer[State], reserve(queued, cython.sizeof(State)))
    queue[0] = State(start_keys, 0, start)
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
                    if traits & DOOR and not state.keys >> bit_of[cells[after.cell]] & 1:
                        continue
                    arrival: cython.int = VISITED | direction
                    if traits & KEY and not state.keys >> bit_of[cells[after.cell]] & 1:
                        arrival |= PICKED_UP
                        after.keys |= one << bit_of[cells[after.cell]]
                        known: p_int = value_of(plane_of, after.keys, 0)
                        if known[0] < 0:
                            known[0] = cython.cast(cython.int, plane_of.count - 1)
                            planes = cython.cast(p_uchar, reserve(store, plane_of.count * size))
                            memset(planes + known[0] * size, 0, size)
                            count_work(budget, size // 8)
                        after.plane = known[0]
                    if not planes[after.plane * size + after.cell]:
                        planes[after.plane * size + after.cell] = arrival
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
        arrival = planes[state.plane * size + state.cell]
        moves[tick] = letter_of(arrival & 3)
        if arrival & PICKED_UP:
            state.keys ^= one << bit_of[cells[state.cell]]
            state.plane = value_of(plane_of, state.keys, 0)[0]
        state.cell -= offset_of(arrival & 3, stride)
    return result.decode("ascii")
