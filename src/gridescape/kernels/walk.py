"""The shortest safe way to a goal cell when no key is picked up: A* without a heap.

The estimate is the Manhattan distance to one cell, the aim. A move changes it by one either way,
so ticks plus estimate stays level or rises by two. Each round first makes every level move, then
every rising one. Cells are therefore claimed once, at their earliest tick, and because arriving
earlier is never worse, a cell that is too late then is too late for good.

Every goal lies within `radius` of the aim, so one that is still unclaimed takes at least
`level - radius` moves. With no aim this is plain breadth-first search. Linear time.
"""

import cython
from cython import p_int, p_uchar, uint
from cython.cimports.gridescape.kernels.cells import BARRED, GOAL, NEVER, OPEN, letter_of, offset_of
from cython.cimports.gridescape.kernels.memory import (
    Block,
    Budget,
    fresh_bytes,
    int32s,
    room,
    spend,
)
from cython.cimports.libc.stdlib import abs

# Newest first runs straight across open ground. Taking several at once lets their loads overlap.
BATCH = cython.declare(cython.int, 16)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def enter(
    ground: p_uchar,
    deadlines: p_int,
    cell: cython.Py_ssize_t,
    direction: uint,
    leaving: uint,
    tick: cython.int,
    top: p_int,
) -> p_int:
    """Stack a cell if it can be entered, and note the direction in it, without branching."""
    traits: uint = ground[cell]
    entered: uint = traits & OPEN
    if leaving >= BARRED:
        entered &= not leaving & BARRED << direction
    if deadlines:
        entered &= tick < deadlines[cell]
    ground[cell] = traits + entered * (4 * direction - OPEN)
    top[0] = cython.cast(cython.int, cell)
    return top + entered


def walk(
    open_ground: bytearray,
    stride: uint,
    ticks,
    start: cython.int,
    departure: cython.int,
    aim: cython.int,
    radius: cython.int,
    budget: Budget,
):
    """The moves of a shortest route, or None. `aim` is a cell or -1. Uses up the ground."""
    ground: p_uchar = open_ground
    deadlines: p_int = int32s(ticks)
    if deadlines and departure >= deadlines[start]:
        return None
    waiting: Block = Block(budget)
    settled: Block = Block(budget)
    stack: p_int = cython.cast(p_int, room(waiting, 4))
    stack[0] = start
    ground[start] &= ~OPEN
    height: cython.Py_ssize_t = 1
    aimed: cython.bint = aim >= 0
    aim_row: cython.int = aim // stride
    aim_column: cython.int = aim % stride
    level: cython.int = departure + (distance(start, stride, aim_row, aim_column) if aimed else 0)
    best: cython.int = NEVER
    goal: cython.int = -1
    index: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    step: cython.Py_ssize_t = stride
    tick: cython.int
    with cython.nogil:
        while height and best > level - radius:
            count: cython.Py_ssize_t = 0
            while height and best > level - radius:
                taken: cython.Py_ssize_t = min(height, BATCH) if aimed else height
                done: p_int = cython.cast(p_int, room(settled, 4 * (count + taken)))
                stack = cython.cast(p_int, room(waiting, 4 * (height + BATCH)))
                height -= taken
                for index in range(taken):
                    done[count + index] = stack[height + index]
                top: p_int = stack + height
                for index in range(count, count + taken):
                    cell = done[index]
                    here: uint = ground[cell]
                    tick = level
                    if aimed:
                        down: cython.int = aim_row - cython.cast(uint, cell) // stride
                        right: cython.int = aim_column - cython.cast(uint, cell) % stride
                        tick -= abs(down) + abs(right)
                        # In line with the aim the offset is zero, and this cell is not open.
                        vertical: cython.Py_ssize_t = cell + step * ((down > 0) - (down < 0))
                        sideways: cython.Py_ssize_t = cell + (right > 0) - (right < 0)
                        top = enter(ground, deadlines, vertical, down > 0, here, tick + 1, top)
                        top = enter(
                            ground, deadlines, sideways, 2 + (right > 0), here, tick + 1, top
                        )
                    if here & GOAL and tick < best:
                        best, goal = tick, cython.cast(cython.int, cell)
                height = top - stack
                count += taken
                spend(budget, taken)
            if best <= level - radius:
                break
            top = stack = cython.cast(p_int, room(waiting, 16 * count + 4))
            for index in range(count):
                cell = done[index]
                here = ground[cell]
                tick = level + 1
                if aimed and deadlines:
                    tick -= distance(cython.cast(uint, cell), stride, aim_row, aim_column)
                top = enter(ground, deadlines, cell - step, 0, here, tick, top)
                top = enter(ground, deadlines, cell - 1, 2, here, tick, top)
                top = enter(ground, deadlines, cell + 1, 3, here, tick, top)
                top = enter(ground, deadlines, cell + step, 1, here, tick, top)
            height = top - stack
            level += 1 + aimed
    return None if goal < 0 else retrace(ground, stride, goal, best - departure)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def distance(cell: uint, stride: uint, row: cython.int, column: cython.int) -> cython.int:
    return abs(row - cython.cast(cython.int, cell // stride)) + abs(
        column - cython.cast(cython.int, cell % stride)
    )


@cython.cfunc
def retrace(ground: p_uchar, stride: cython.int, cell: cython.int, steps: cython.int) -> str:
    result = fresh_bytes(steps)
    moves: cython.p_char = result
    offsets = cython.declare(cython.int[4])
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
