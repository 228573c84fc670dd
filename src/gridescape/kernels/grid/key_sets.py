"""Breadth-first search of every (cell, key set), for kept keys of few names.

Each key set met gets a plane of one byte a cell. A state is first reached at its earliest tick,
and arriving earlier is never worse. Nor is having more keys. So where there are many names, each
cell remembers one set that came to it, and turns away its subsets.
Time and memory are at most cells times key sets.
"""

import cython
from cython import Py_ssize_t, bint, cast, declare, p_int, p_uchar, pointer
from cython.cimports.gridescape.kernels.arrays.cells import BARRED, DOOR, GOAL, HORIZON, KEY
from cython.cimports.gridescape.kernels.arrays.cells import letter_of
from cython.cimports.gridescape.kernels.containers.hash_table import HashTable, value_of
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work, fill
from cython.cimports.gridescape.kernels.containers.memory import fresh_bytes, int32s, reserve, swap
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

State = cython.struct(plane=cython.int, cell=cython.int)

# A plane's byte holds the direction of arrival and these.
VISITED = declare(cython.int, 4)
PICKED_UP = declare(cython.int, 8)


def search_key_sets(
    grid: bytes,
    bit_by_code: bytes,
    open_ground: bytearray,
    stride: cython.int,
    deadline_ticks,
    start: cython.int,
    start_keys: uint64_t,
    wanted: uint64_t,
    drops_subsets: bint,
    budget: Budget,
):
    """The moves of a shortest route that ends with the `wanted` keys, or None."""
    cells: p_uchar = grid
    bit_of: p_uchar = bit_by_code
    ground: p_uchar = open_ground
    size: Py_ssize_t = len(grid)
    deadlines: p_int = int32s(deadline_ticks)
    plane_of: HashTable = HashTable(budget)
    store: Block = Block(budget)
    set_block: Block = Block(budget)
    layer_block: Block = Block(budget)
    next_block: Block = Block(budget)
    planes = cast(p_uchar, reserve(store, size))
    memset(planes, 0, size)
    planes[start] = VISITED
    key_sets = cast(pointer[uint64_t], reserve(set_block, 8))  # each plane's
    key_sets[0] = start_keys
    value_of(plane_of, start_keys, 0)[0] = 0
    visitor: p_int = cython.NULL  # for each cell, the plane of a set that has been there
    if drops_subsets:
        visitor_block: Block = Block(budget)
        visitor = cast(p_int, reserve(visitor_block, 4 * size))
        fill(visitor, size, -1, budget)
    cast(pointer[State], reserve(layer_block, 8))[0] = State(0, start)
    state = declare(State)
    offsets = declare(cython.int[4], [-stride, stride, -1, 1])
    count: Py_ssize_t = 1
    tick: cython.int = 0
    one: uint64_t = 1
    keys: uint64_t = 0
    index: Py_ssize_t
    direction: cython.int
    found: bint = False
    with cython.nogil:
        while count and tick < HORIZON:
            layer = cast(pointer[State], layer_block.data)
            following = cast(pointer[State], reserve(next_block, 32 * count))
            end: Py_ssize_t = 0
            for index in range(count):
                state = layer[index]
                if not index & 1023:
                    count_work(budget, min(count, 1024))
                if deadlines and tick >= deadlines[state.cell]:
                    continue
                keys = key_sets[state.plane]
                here: cython.int = ground[state.cell]
                if here & GOAL and keys & wanted == wanted:
                    found = True
                    break
                if visitor:
                    if visitor[state.cell] >= 0 and not keys & ~key_sets[visitor[state.cell]]:
                        continue
                    visitor[state.cell] = state.plane
                seen: p_uchar = planes + state.plane * size
                for direction in range(4):
                    cell: cython.int = state.cell + offsets[direction]
                    if seen[cell] or not ground[cell] or here & BARRED << direction:
                        continue
                    if not ground[cell] & (KEY | DOOR) or keys >> bit_of[cells[cell]] & 1:
                        seen[cell] = VISITED | direction
                        following[end] = State(state.plane, cell)
                        end += 1
                    elif ground[cell] & KEY:
                        more: uint64_t = keys | one << bit_of[cells[cell]]
                        plane: p_int = value_of(plane_of, more, 0)
                        if plane[0] < 0:
                            plane[0] = cast(cython.int, plane_of.count - 1)
                            key_sets = cast(
                                pointer[uint64_t], reserve(set_block, 8 * plane_of.count)
                            )
                            key_sets[plane[0]] = more
                            planes = cast(p_uchar, reserve(store, plane_of.count * size))
                            seen = planes + state.plane * size
                            memset(planes + plane[0] * size, 0, size)
                            count_work(budget, size // 8)
                        if not planes[plane[0] * size + cell]:
                            planes[plane[0] * size + cell] = VISITED | PICKED_UP | direction
                            following[end] = State(plane[0], cell)
                            end += 1
            if found:
                break
            swap(layer_block, next_block)
            count = end
            tick += 1
    if tick >= HORIZON:
        raise OverflowError
    if not found:
        return None
    result = fresh_bytes(tick)
    moves: cython.p_char = result
    while tick:
        tick -= 1
        arrival: cython.int = planes[state.plane * size + state.cell]
        moves[tick] = letter_of(arrival & 3)
        if arrival & PICKED_UP:
            keys ^= one << bit_of[cells[state.cell]]
            state.plane = value_of(plane_of, keys, 0)[0]
        state.cell -= offsets[arrival & 3]
    return result.decode("ascii")
