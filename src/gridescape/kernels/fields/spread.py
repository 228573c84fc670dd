"""Breadth-first spreading from many sources: distances, and the arrival ticks of hazards.

Layer k of the search is exactly the cells k steps from their nearest source.
Linear time, and about 5 bytes a cell.
"""

import cython
from cython import Py_ssize_t, address, bint, cast, declare, longlong, p_int, p_uchar, pointer
from cython.cimports.gridescape.kernels.arrays.cells import EXIT, NEVER
from cython.cimports.gridescape.kernels.arrays.neighbours import Neighbours, queue_up, tabulate
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work, filled
from cython.cimports.gridescape.kernels.containers.memory import int32s, reserve, swap
from cython.cimports.libc.string import memcpy


def uniform_ticks(size: Py_ssize_t, tick: cython.int, budget: Budget) -> bytearray:
    """An int32 buffer filled with one tick."""
    return filled(size, tick, budget)


def lower_ticks(target: bytearray, supplied: bytes, origin: longlong) -> None:
    """Lower each tick to the supplied one, counted from `origin`."""
    ticks: p_int = int32s(target)
    given: p_int = int32s(supplied)
    size: Py_ssize_t = len(target) // 4
    cell: Py_ssize_t
    with cython.nogil:
        for cell in range(size):
            if given[cell] != NEVER:
                ticks[cell] = min(ticks[cell], max(0, min(given[cell] - origin, NEVER - 1)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim_neighbours(
    ground: p_uchar, stride: Py_ssize_t, cell: Py_ssize_t, table: pointer[Neighbours], end: p_int
) -> p_int:
    # The loads come first, so that none of them waits for a store.
    free: Py_ssize_t = 2 * ground[cell + 1] + ground[cell - 1]
    free = (2 * free + ground[cell + stride]) * 2 + ground[cell - stride]
    ground[cell - stride] = ground[cell - 1] = ground[cell + 1] = ground[cell + stride] = 0
    return queue_up(table, cast(cython.int, cell), free, end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def claim_diagonals(
    ground: p_uchar, stride: Py_ssize_t, layer: p_int, count: Py_ssize_t, end: p_int
) -> p_int:
    cell: cython.int
    corner: cython.int
    for cell in layer[:count]:
        for corner in range(4):
            beside: Py_ssize_t = cell + (stride if corner & 2 else -stride)
            beside += 1 if corner & 1 else -1
            # The frame has no cell up and to the left of the first one.
            if beside >= 0 and ground[beside]:
                ground[beside] = 0
                end[0] = cast(cython.int, beside)
                end += 1
    return end


def spread(
    open_ground: bytearray,
    stride: Py_ssize_t,
    sources: bytearray,
    target: bytearray,
    pace,
    diagonal: bint,
    is_first: bint,
    late_exits,
    budget: Budget,
) -> None:
    """Lower the tick of each cell reached to the tick of its layer. Uses up the ground.

    The `pace`, a record from `engine.hazards`, gives the tick of each layer.
    The ground holds only 0 and OPEN. `is_first` promises that every tick is still NEVER.
    `late_exits` is None, or a grid whose exits are taken one tick later.
    """
    skipped: longlong = pace.skipped
    tick: longlong = pace.first
    whole: longlong = pace.whole
    part: longlong = pace.part
    parts: longlong = pace.parts
    carry: longlong = pace.carry
    ground: p_uchar = open_ground
    ticks: p_int = int32s(target)
    cells: p_uchar = cython.NULL
    if late_exits is not None:
        cells, is_first = late_exits, False
    count: Py_ssize_t = len(sources) // 4
    bytes_a_cell: Py_ssize_t = 4 * (8 if diagonal else 4)  # for its neighbours
    blocks: Block = Block(budget)
    others: Block = Block(budget)
    layer = cast(p_int, reserve(blocks, 4 * count))
    memcpy(layer, int32s(sources), 4 * count)
    index: Py_ssize_t
    cell: Py_ssize_t
    table = declare(Neighbours)
    tabulate(address(table), cast(cython.int, stride))
    with cython.nogil:
        for index in range(count):
            ground[layer[index]] = 0
        while count:
            now: cython.int = 0 if skipped else cast(cython.int, min(tick, NEVER - 1))
            following = cast(p_int, reserve(others, bytes_a_cell * count + 4))
            end: p_int = following
            if is_first:
                for index in range(count):
                    cell = layer[index]
                    ticks[cell] = now
                    end = claim_neighbours(ground, stride, cell, address(table), end)
            else:
                for index in range(count):
                    cell = layer[index]
                    late: cython.int = cells != cython.NULL and cells[cell] == EXIT and not skipped
                    ticks[cell] = min(ticks[cell], now + late, NEVER - 1)
                    end = claim_neighbours(ground, stride, cell, address(table), end)
            if diagonal:
                end = claim_diagonals(ground, stride, layer, count, end)
            count_work(budget, count)
            swap(blocks, others)
            layer, count = following, end - following
            if skipped:
                skipped -= 1
            else:
                carry += part
                tick += whole + (carry >= parts)
                carry -= parts if carry >= parts else 0
