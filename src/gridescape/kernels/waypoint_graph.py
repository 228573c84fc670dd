"""Reduces a grid to the ways between its stops (key and door cells), its start and its goal.

A way passes no other stop, so using it needs no key. Under deadlines the shortest way may close
before a longer one, so every way that allows a later departure than all shorter ones is kept: the
search re-enters a cell whenever it gets there with more time to spare.
"""

import cython
from cython import p_int, p_uchar
from cython.cimports.gridescape.kernels.cells import BARRED, DOOR, GOAL, KEY, NEVER, offset_of
from cython.cimports.gridescape.kernels.memory import Block, Budget, count_work, int32s, reserve
from cython.cimports.libc.string import memmove, memset


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def place_of(cells: p_int, count: cython.int, cell: cython.int) -> cython.int:
    low: cython.int = 0
    while count > 1:
        half: cython.int = count // 2
        low += half if cells[low + half] <= cell else 0
        count -= half
    return low


@cython.cclass
class Ways:
    def __init__(
        self, surveyed: bytearray, stride: cython.int, ticks, places: bytes, budget: Budget
    ):
        """`places` holds the stops' cells in ascending order, then the start, as int32."""
        ground: p_uchar = surveyed
        size: cython.Py_ssize_t = len(surveyed)
        deadlines: p_int = int32s(ticks)
        cells: p_int = int32s(places)
        self.places = len(places) // 4
        self.first_block = Block(budget)
        self.way_block = Block(budget)
        self.first = cython.cast(p_int, reserve(self.first_block, 4 * self.places + 8))
        labels: Block = Block(budget)
        records: Block = Block(budget)
        queued: Block = Block(budget)
        latest: p_int = cython.cast(p_int, reserve(labels, 4 * size))
        recorded: p_int = cython.cast(p_int, reserve(records, 4 * self.places + 4))
        total: cython.Py_ssize_t = 0
        place: cython.int
        direction: cython.int
        index: cython.Py_ssize_t
        with cython.nogil:
            for place in range(self.places):
                self.first[place] = cython.cast(cython.int, total)
                memset(latest, 0xFF, 4 * size)
                memset(recorded, 0xFF, 4 * self.places + 4)
                count_work(budget, size // 8)
                queue: p_int = cython.cast(p_int, reserve(queued, 4))
                queue[0] = cells[place]
                latest[queue[0]] = deadlines[queue[0]] - 1 if deadlines else NEVER
                count: cython.Py_ssize_t = latest[queue[0]] >= 0
                length: cython.int = 0
                while count:
                    queue = cython.cast(p_int, reserve(queued, 20 * count + 4))
                    end: cython.Py_ssize_t = count
                    for index in range(count):
                        # Neighbours differ in parity, so no later layer has touched this label.
                        cell: cython.int = queue[index]
                        spare: cython.int = latest[cell]
                        here: cython.int = ground[cell]
                        if here & (KEY | DOOR | GOAL):
                            stops: cython.bint = length > 0 and here & (KEY | DOOR)
                            target: cython.int = self.places
                            if stops:
                                target = place_of(cells, self.places - 1, cell)
                            if (stops or here & GOAL) and spare > recorded[target]:
                                recorded[target] = spare
                                self.ways = cython.cast(
                                    cython.pointer[Way],
                                    reserve(self.way_block, (total + 1) * cython.sizeof(Way)),
                                )
                                self.ways[total] = Way(target, length, spare)
                                total += 1
                            if stops:
                                continue
                        for direction in range(4):
                            beside: cython.int = cell + offset_of(direction, stride)
                            left: cython.int = spare
                            if deadlines:
                                left = min(spare, deadlines[beside] - length - 2)
                            better: cython.bint = (
                                (ground[beside] != 0)
                                & (here & BARRED << direction == 0)
                                & (left > latest[beside])
                            )
                            latest[beside] += better * (
                                left - cython.cast(cython.longlong, latest[beside])
                            )
                            queue[end] = beside
                            end += better
                    count_work(budget, count)
                    memmove(queue, queue + count, 4 * (end - count))
                    count = end - count
                    length += 1
            self.first[self.places] = self.first[self.places + 1] = cython.cast(cython.int, total)
