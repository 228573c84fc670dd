"""Breadth-first spreading from many sources: distances, and the arrival ticks of hazards.

Layer k of the search is exactly the cells k steps from their nearest source. Linear time.
"""

import cython
from cython import longlong, p_int, p_uchar
from cython.cimports.gridescape.kernels.cells import GOAL, NEVER, OPEN
from cython.cimports.gridescape.kernels.memory import (
    Block,
    Budget,
    fresh_bytearray,
    int32s,
    room,
    spend,
)
from cython.cimports.libc.string import memcpy


def uniform_ticks(size: cython.Py_ssize_t, tick: cython.int) -> bytearray:
    """An int32 buffer filled with one tick."""
    result = fresh_bytearray(4 * size)
    ticks: p_int = int32s(result)
    cell: cython.Py_ssize_t
    with cython.nogil:
        for cell in range(size):
            ticks[cell] = tick
    return result


def lower_ticks(target: bytearray, supplied: bytes, origin: longlong) -> None:
    """Lower each tick to the supplied one, counted from `origin`."""
    ticks: p_int = int32s(target)
    given: p_int = int32s(supplied)
    size: cython.Py_ssize_t = len(target) // 4
    cell: cython.Py_ssize_t
    with cython.nogil:
        for cell in range(size):
            if given[cell] != NEVER:
                ticks[cell] = min(ticks[cell], max(0, min(given[cell] - origin, NEVER - 1)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim(ground: p_uchar, cell: cython.Py_ssize_t, end: p_int) -> p_int:
    """Queue a cell if it is open. There is no branch, because none could be predicted."""
    traits: cython.uchar = ground[cell]
    end[0] = cython.cast(cython.int, cell)
    ground[cell] = traits & ~OPEN
    return end + (traits & OPEN)


def spread(
    open_ground: bytearray,
    stride: cython.Py_ssize_t,
    sources: bytearray,
    target: bytearray,
    pace: tuple,
    late_on_goals: cython.bint,
    budget: Budget,
) -> None:
    """Lower the tick of each cell reached to the tick of its layer. Uses up the ground.

    The pace is (skipped, first, whole, part, parts, carry). The first `skipped` layers have tick
    0 and the next has tick `first`. Each further one takes `whole + part / parts` ticks, with
    `carry / parts` of a tick left over at the outset.
    """
    skipped: longlong
    tick: longlong
    whole: longlong
    part: longlong
    parts: longlong
    carry: longlong
    skipped, tick, whole, part, parts, carry = pace
    ground: p_uchar = open_ground
    ticks: p_int = int32s(target)
    count: cython.Py_ssize_t = len(sources) // 4
    blocks: Block = Block(budget)
    others: Block = Block(budget)
    layer: p_int = cython.cast(p_int, room(blocks, 4 * count))
    memcpy(layer, int32s(sources), 4 * count)
    index: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    flipped: cython.bint = False
    with cython.nogil:
        for index in range(count):
            ground[layer[index]] &= ~OPEN
        while count:
            now: cython.int = 0 if skipped else cython.cast(cython.int, min(tick, NEVER - 1))
            if flipped:
                following: p_int = cython.cast(p_int, room(blocks, 16 * count + 4))
            else:
                following = cython.cast(p_int, room(others, 16 * count + 4))
            end: p_int = following
            for index in range(count):
                cell = layer[index]
                if late_on_goals and ground[cell] & GOAL and not skipped:
                    ticks[cell] = min(ticks[cell], min(now + 1, NEVER - 1))
                else:
                    ticks[cell] = min(ticks[cell], now)
                end = claim(ground, cell - stride, end)
                end = claim(ground, cell - 1, end)
                end = claim(ground, cell + 1, end)
                end = claim(ground, cell + stride, end)
            spend(budget, count)
            layer, count, flipped = following, end - following, not flipped
            if skipped:
                skipped -= 1
            else:
                carry += part
                tick += whole + (carry >= parts)
                carry -= parts if carry >= parts else 0
