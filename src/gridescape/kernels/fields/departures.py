"""The latest departure from every cell, by one search backwards from the goals.

A cell's value is one less than its best neighbour's, capped by its own deadline. Cells are taken
in falling order of value, so the first neighbour to reach a cell is its best, and the value is
final. Most cells are worth one less than the last and go through a plain queue. The capped ones
wait in a radix heap, which keeps the search linear however the deadlines are spread.
"""

import cython
from cython import Py_ssize_t, address, bint, cast, declare, p_int, p_uchar, uint
from cython.cimports.gridescape.kernels.arrays.cells import BARRED, GOAL, HORIZON, NEVER, OPEN
from cython.cimports.gridescape.kernels.arrays.neighbours import Neighbours, queue_up, tabulate
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work, filled
from cython.cimports.gridescape.kernels.containers.memory import fresh_bytearray, int32s, reserve
from cython.cimports.gridescape.kernels.containers.radix_heap import RadixHeap, advance
from cython.cimports.gridescape.kernels.containers.radix_heap import enqueue_first, take
from cython.cimports.libc.math import INFINITY


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def rank_of(value: cython.int) -> uint:
    return cast(uint, NEVER) - cast(uint, value)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def last_safe_tick(deadlines: p_int, cell: Py_ssize_t) -> cython.int:
    return deadlines[cell] - (deadlines[cell] != NEVER) if deadlines else NEVER


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leads(traits: uint, direction: cython.int) -> uint:
    """Whether a cell is unclaimed and can be left in this direction."""
    return traits & (OPEN | BARRED << direction) == OPEN


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def has_goal(ground: p_uchar, count: Py_ssize_t) -> bint:
    """With no early exit, the compiler reads many cells at once."""
    traits: cython.uchar = 0
    index: Py_ssize_t
    for index in range(count):
        traits |= ground[index]
    return traits & GOAL


def search_backward(
    open_ground: bytearray, stride: cython.int, deadline_ticks, seeds: dict, budget: Budget
) -> bytearray:
    """Each cell's latest departure as int32: NEVER if any tick will do, -NEVER if none will.

    Routes end on an open GOAL cell, or on a cell in `seeds`, which gives that cell's own value.
    Uses up the ground.
    """
    ground: p_uchar = open_ground
    size: Py_ssize_t = len(open_ground)
    deadlines: p_int = int32s(deadline_ticks)
    result = filled(size, -NEVER, budget)
    values: p_int = int32s(result)
    heap: RadixHeap = RadixHeap(budget)
    queued: Block = Block(budget)
    queue = cast(p_int, reserve(queued, 4))
    cell: cython.int
    value: cython.int
    for cell, value in seeds.items():
        ground[cell] = 0
        if value != -NEVER:
            enqueue_first(heap, rank_of(value), cell)
    count: Py_ssize_t = 0
    index: Py_ssize_t
    first: Py_ssize_t
    table = declare(Neighbours)
    tabulate(address(table), stride)
    with cython.nogil:
        for first in range(0, size, 64):
            if not has_goal(ground + first, min(64, size - first)):
                continue
            for cell in range(first, min(first + 64, size)):
                if ground[cell] & (OPEN | GOAL) == OPEN | GOAL:
                    ground[cell] = 0
                    enqueue_first(heap, rank_of(last_safe_tick(deadlines, cell)), cell)
            count_work(budget, 64)
        while count or heap.count:
            if not count:
                heap.skip_to_least()
            cell = take(heap)
            while cell >= 0:
                queue = cast(p_int, reserve(queued, 4 * count + 4))
                queue[count] = cell
                count += 1
                cell = take(heap)
            value = cast(cython.int, cast(uint, NEVER) - heap.rank)
            earlier: cython.int = value - (value != NEVER)
            queue = cast(p_int, reserve(queued, 20 * count + 4))
            end: p_int = queue + count
            for index in range(count):
                cell = queue[index]
                values[cell] = value
                up: uint = ground[cell - stride]
                down: uint = ground[cell + stride]
                left: uint = ground[cell - 1]
                right: uint = ground[cell + 1]
                free: uint = (
                    leads(up, 1) | leads(down, 0) << 1 | leads(left, 3) << 2 | leads(right, 2) << 3
                )
                ground[cell - stride] = up - (free & 1)
                ground[cell + stride] = down - (free >> 1 & 1)
                ground[cell - 1] = left - (free >> 2 & 1)
                ground[cell + 1] = right - (free >> 3)
                end = queue_up(address(table), cell, free, end)
            count_work(budget, count)
            first = count
            count = 0
            for index in range(first, end - queue):
                cell = queue[index]
                cap: cython.int = last_safe_tick(deadlines, cell)
                if cap < earlier:
                    enqueue_first(heap, rank_of(cap), cell)
                else:
                    queue[count] = cell
                    count += 1
            if count:
                advance(heap, rank_of(earlier))
    return result


def as_floats(framed: bytearray, width: cython.int, origin: cython.double, budget: Budget):
    """(float64 values without their frame and counted from tick 0, whether all are exact)"""
    height: Py_ssize_t = len(framed) // 4 // (width + 1) - 2
    result = fresh_bytearray(8 * height * width)
    floats = cast(cython.p_double, cast(p_uchar, result))
    values: p_int = int32s(framed)
    offsets = declare(cython.double[3], [-INFINITY, origin, INFINITY])
    capped: cython.int = False
    row: Py_ssize_t
    column: cython.int
    with cython.nogil:
        for row in range(height):
            values += width + 1
            for column in range(width):
                value: cython.int = values[column]
                floats[column] = value + offsets[(value != -NEVER) + (value == NEVER)]
                capped |= (value >= HORIZON) & (value != NEVER)
            floats += width
            count_work(budget, width // 4 + 1)
    return result, not capped
