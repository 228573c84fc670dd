"""The shortest safe way to a goal cell with breaks, for four straight moves of one tick each: A*.

The estimate is the Manhattan distance to a box around the goal cells. A move raises ticks plus
estimate, the rank, by 0, 1 or 2, so three stacks are the whole queue, and each cell's arrivals
leave it in order of their ticks. Neither an earlier arrival nor a break in hand is ever worse. So
an arrival counts only if it has more breaks left than all before it, and one byte a cell tells.
At worst, time and memory are linear in cells times breaks.

Which arrivals count cannot be predicted, so they are sifted in batches, without a branch.
"""

import cython
from cython import p_uchar, uchar, uint
from cython.cimports.gridescape.kernels.estimate import Estimate, ticks_to_go
from cython.cimports.gridescape.kernels.memory import Block, count_work, fresh_bytes, reserve, swap
from cython.cimports.gridescape.kernels.step import StateSpace, deadline_of, is_won

MOST_BREAKS = 254
BATCH = cython.declare(cython.const[cython.int], 32)

# `breaks` are those in hand: before the move while it waits, and after it once it counts.
Arrival = cython.struct(cell=cython.int, breaks=cython.ushort, move=cython.ushort)


@cython.final
@cython.cclass
class BreakSearch:
    space: StateSpace
    estimate: Estimate
    needed: p_uchar  # for each cell, the fewest breaks in hand with which entering it counts
    last_moves: p_uchar  # a grid for each number of breaks left
    move_block: Block
    # The stacks of the current rank and the next two.
    level: Block
    higher: Block
    highest: Block
    stacks: cython.pointer[Arrival][3]
    heights: cython.Py_ssize_t[3]
    rank: cython.int

    def __cinit__(self, space: StateSpace, estimate: Estimate, needed: bytearray):
        self.space, self.estimate, self.needed = space, estimate, needed
        self.move_block, self.level = Block(space.budget), Block(space.budget)
        self.higher, self.highest = Block(space.budget), Block(space.budget)
        size: cython.Py_ssize_t = space.size
        self.last_moves = cython.cast(p_uchar, reserve(self.move_block, size * (space.breaks + 1)))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def last_move(self, arrival: Arrival) -> p_uchar:
        size: cython.Py_ssize_t = self.space.size
        return self.last_moves + size * arrival.breaks + arrival.cell

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tick_at(self, cell: cython.int) -> cython.int:
        return self.rank - ticks_to_go(cython.address(self.estimate), cell, self.space.stride)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def make_room(self) -> cython.int:
        """On each stack, for the moves of a batch."""
        tallest: cython.Py_ssize_t = max(self.heights[0], self.heights[1], self.heights[2])
        size: cython.Py_ssize_t = (tallest + 4 * BATCH) * cython.sizeof(Arrival)
        self.stacks[0] = cython.cast(cython.pointer[Arrival], reserve(self.level, size))
        self.stacks[1] = cython.cast(cython.pointer[Arrival], reserve(self.higher, size))
        self.stacks[2] = cython.cast(cython.pointer[Arrival], reserve(self.highest, size))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def claim(self, batch: cython.pointer[Arrival]) -> cython.int:
        """Take up to a BATCH of the newest arrivals. Keep those that count, and count them."""
        taken: cython.Py_ssize_t = min(self.heights[0], BATCH)
        self.heights[0] -= taken
        waiting: cython.pointer[Arrival] = self.stacks[0] + self.heights[0]
        needed: p_uchar = self.needed
        count: cython.Py_ssize_t = 0
        arrival: Arrival
        for arrival in waiting[:taken]:
            least: cython.int = needed[arrival.cell]
            needed[arrival.cell] = max(least, arrival.breaks + 1)
            batch[count] = arrival
            count += arrival.breaks >= least
        return cython.cast(cython.int, count)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def leave(self, batch: cython.pointer[Arrival], count: cython.int) -> cython.void:
        """Stack the moves on from these arrivals that may count."""
        ends = cython.declare(cython.pointer[Arrival][3])
        rise: cython.int
        for rise in range(3):
            ends[rise] = self.stacks[rise] + self.heights[rise]
        box: Estimate = self.estimate
        stride: uint = self.space.stride
        needed: p_uchar = self.needed
        rises = cython.declare(cython.int[4])
        arrival: Arrival
        move: cython.int
        for arrival in batch[:count]:
            row: cython.int = cython.cast(uint, arrival.cell) // stride
            column: cython.int = cython.cast(uint, arrival.cell) % stride
            # Up, down, left, right.
            rises[0] = 1 + (row <= box.top) - (row > box.bottom)
            rises[1] = 1 + (row >= box.bottom) - (row < box.top)
            rises[2] = 1 + (column <= box.left) - (column > box.right)
            rises[3] = 1 + (column >= box.right) - (column < box.left)
            ways_out: cython.int = self.space.tiles[self.space.cells[arrival.cell]].ways_out
            for move in range(4):
                target: cython.int = arrival.cell + self.space.moves[move].offset
                end: cython.pointer[Arrival] = ends[rises[move]]
                end[0] = Arrival(target, arrival.breaks, move)
                ends[rises[move]] = end + (ways_out >> move & (arrival.breaks >= needed[target]))
        for rise in range(3):
            self.heights[rise] = ends[rise] - self.stacks[rise]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, goal: cython.pointer[Arrival]) -> cython.int:
        """Whether there is a route. If so, `goal` is its last arrival."""
        batch = cython.declare(Arrival[32])
        start: cython.int = self.space.start.cell
        arrival: Arrival
        self.make_room()
        self.stacks[0][0] = Arrival(start, self.space.breaks, 0)
        self.heights[0] = 1
        self.rank = ticks_to_go(cython.address(self.estimate), start, self.space.stride)
        while self.heights[0] or self.heights[1] or self.heights[2]:
            if not self.heights[0]:
                swap(self.level, self.higher)
                swap(self.higher, self.highest)
                self.heights[0], self.heights[1] = self.heights[1], self.heights[2]
                self.heights[2] = 0
                self.rank += 1
                continue
            self.make_room()
            count: cython.int = self.claim(batch)
            kept: cython.int = 0
            for arrival in batch[:count]:
                cell: cython.int = arrival.cell
                if self.space.deadlines and self.tick_at(cell) >= deadline_of(self.space, cell):
                    continue
                arrival.breaks -= self.space.tiles[self.space.cells[cell]].takes_break
                self.last_move(arrival)[0] = cython.cast(uchar, arrival.move)
                if is_won(self.space, cell, self.space.start.bag):
                    goal[0] = arrival
                    return True
                batch[kept] = arrival
                kept += 1
            self.leave(batch, kept)
            count_work(self.space.budget, 8 + count)
        return False

    @cython.cfunc
    def moves_to(self, arrival: Arrival) -> str:
        steps: cython.int = self.tick_at(arrival.cell)
        result = fresh_bytes(steps)
        letters: cython.p_char = result
        while steps:
            steps -= 1
            move: cython.int = self.last_move(arrival)[0]
            letters[steps] = self.space.moves[move].letter
            arrival.breaks += self.space.tiles[self.space.cells[arrival.cell]].takes_break
            arrival.cell -= self.space.moves[move].offset
        return result.decode("ascii")


def search_with_breaks(space: StateSpace, estimate: dict, needed: bytearray):
    """The moves of a shortest route, or None. Uses up `needed`.

    That has the breaks that it takes to enter each cell, or more than MOST_BREAKS if none will do.
    """
    search: BreakSearch = BreakSearch(space, estimate, needed)
    goal = cython.declare(Arrival)
    with cython.nogil:
        is_found: cython.bint = search.run(cython.address(goal))
    return search.moves_to(goal) if is_found else None
