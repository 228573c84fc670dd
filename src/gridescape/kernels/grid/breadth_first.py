"""The shortest safe way to a goal cell when no key is picked up: breadth-first search.

A cell is claimed once, at its earliest tick. Arriving earlier is never worse, so a cell that is
too late then is too late for good. Linear time, and 1 or 2 bytes a cell.
"""

import cython
from cython import Py_ssize_t, address, cast, declare, p_int, p_uchar, uint
from cython.cimports.gridescape.kernels.arrays.cells import BARRED, FLOOR, GOAL, OPEN, letter_of
from cython.cimports.gridescape.kernels.arrays.cells import offset_of
from cython.cimports.gridescape.kernels.arrays.neighbours import Neighbours, queue_up, tabulate
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work
from cython.cimports.gridescape.kernels.containers.memory import fresh_bytes, int32s, reserve
from cython.cimports.libc.string import memmove

BURST = declare(cython.int, 4096)  # cells taken between two checks of the queue's room


def search_breadth_first(
    open_ground: bytearray,
    stride: Py_ssize_t,
    deadline_ticks,
    start: cython.int,
    departure: cython.int,
    budget: Budget,
):
    """The moves of a shortest route, or None. Uses up the ground."""
    ground: p_uchar = open_ground
    deadlines: p_int = int32s(deadline_ticks)
    queued: Block = Block(budget)
    queue = cast(p_int, reserve(queued, 4))
    queue[0] = start
    ground[start] &= ~OPEN
    head: Py_ssize_t = 0
    tail: Py_ssize_t = 1
    layer_end: Py_ssize_t = 1
    tick: cython.int = departure
    goal: Py_ssize_t = -1
    burst: Py_ssize_t = min(len(open_ground), BURST)
    table = declare(Neighbours)
    tabulate(address(table), cast(cython.int, stride))
    with cython.nogil:
        while head < tail and goal < 0:
            if 2 * head > tail:
                memmove(queue, queue + head, 4 * (tail - head))
                head, tail, layer_end = 0, tail - head, layer_end - head
            queue = cast(p_int, reserve(queued, 4 * (tail + 4 * burst)))
            end: p_int = queue + tail
            last: Py_ssize_t = head + burst
            # One loop for all layers: in a maze their ends could not be predicted.
            while queue + head < end and head < last:
                tick += head == layer_end
                layer_end = end - queue if head == layer_end else layer_end
                cell: Py_ssize_t = queue[head]
                head += 1
                if deadlines and tick >= deadlines[cell]:
                    continue
                if ground[cell] & GOAL:
                    goal = cell
                    break
                up: uint = ground[cell - stride]
                down: uint = ground[cell + stride]
                left: uint = ground[cell - 1]
                right: uint = ground[cell + 1]
                free: uint = (
                    up & OPEN | (down & OPEN) << 1 | (left & OPEN) << 2 | (right & OPEN) << 3
                )
                free &= ~(ground[cell] // BARRED)
                # An entered cell trades OPEN for its direction, in the bits of KEY and DOOR.
                # Branches here could not be predicted.
                ground[cell - stride] = up - (free & 1)
                ground[cell + stride] = down + (free >> 1 & 1) * (4 - OPEN)
                ground[cell - 1] = left + (free >> 2 & 1) * (8 - OPEN)
                ground[cell + 1] = right + (free >> 3) * (12 - OPEN)
                end = queue_up(address(table), cast(cython.int, cell), free, end)
            tail = end - queue
            count_work(budget, burst)
    return None if goal < 0 else retrace(ground, stride, goal, tick - departure)


def codes_on_way(
    used_ground: bytearray, grid: bytes, stride: cython.int, start: cython.int, cell: cython.int
) -> set:
    """What lies on the way by which a search came to a cell, floor aside. Empty if it never did."""
    ground: p_uchar = used_ground
    cells: p_uchar = grid
    codes = set()
    while cell != start and not ground[cell] & OPEN:
        if cells[cell] != FLOOR:
            codes.add(cells[cell])
        cell -= offset_of(ground[cell] >> 2 & 3, stride)
    return codes


@cython.cfunc
def retrace(ground: p_uchar, stride: cython.int, cell: cython.int, steps: cython.int) -> str:
    result = fresh_bytes(steps)
    moves: cython.p_char = result
    offsets = declare(cython.int[4])
    direction: cython.int
    with cython.nogil:
        for direction in range(4):
            offsets[direction] = offset_of(direction, stride)
        while steps:
            steps -= 1
            direction = ground[cell] >> 2 & 3
            moves[steps] = letter_of(direction)
            cell -= offsets[direction]
    return result.decode("ascii")
