"""The shortest safe way to a goal cell with breaks, for four straight moves of one tick each: A*.

The estimate is the Manhattan distance to a box around the goal cells. A move raises ticks plus
estimate, the rank, by 0, 1 or 2, so three stacks are the whole queue, and each cell's arrivals
leave it in order of their ticks. Neither an earlier arrival nor a break in hand is ever worse. So
an arrival counts only if it has more breaks in hand than all before it, and one byte a cell tells.
At worst, time and memory are linear in cells times breaks.

An arrival is one int: the move in two bits, the cell above them, and above that the breaks that
were in hand before the move. Less the move, it is called a state.
"""

import cython
from cython import Py_ssize_t, address, cast, declare, p_int, p_uchar, pointer, sizeof, uint
from cython.cimports.gridescape.kernels.arrays.neighbours import Neighbours, queue_up
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, fresh_bytes
from cython.cimports.gridescape.kernels.containers.memory import prefer_huge_pages, reserve, swap
from cython.cimports.gridescape.kernels.containers.prefetch import prefetch
from cython.cimports.gridescape.kernels.grid.batch import LARGEST_BATCH, batch_size, prefetch_around
from cython.cimports.gridescape.kernels.grid.batch import tabulate_fours
from cython.cimports.gridescape.kernels.grid.estimate import Estimate, ticks_to_go
from cython.cimports.gridescape.kernels.rules.goal import is_complete, is_goal_cell
from cython.cimports.gridescape.kernels.rules.space import StateSpace, Tile, deadline_of

MOST_BREAKS = 254
MOST_STATES = 1 << 28

# The arrival that a move of no length would make, and the moves that raise the rank by 0, 1 and 2.
Onward = cython.struct(arrival=cython.int, moves=cython.int[3])


@cython.final
@cython.cclass
class BreakSearch:
    space: StateSpace
    estimate: Estimate
    needed: p_uchar  # for each cell, the fewest breaks in hand with which entering it counts
    cell_bits: cython.int
    last_moves: p_uchar  # of each state that has counted
    move_block: Block
    neighbours: Neighbours  # what each set of moves adds to an arrival
    rank: cython.int
    # The stacks of this rank and the next two.
    level: Block
    higher: Block
    highest: Block
    stacks: p_int[3]
    heights: Py_ssize_t[3]

    def __cinit__(self, space: StateSpace, estimate: Estimate, needed: bytearray):
        self.space, self.estimate, self.needed = space, estimate, needed
        self.move_block, self.level = Block(space.budget), Block(space.budget)
        self.higher, self.highest = Block(space.budget), Block(space.budget)
        self.cell_bits = len(needed).bit_length()
        states: cython.int = space.breaks + 1 << self.cell_bits
        self.last_moves = cast(p_uchar, reserve(self.move_block, states))
        prefer_huge_pages(self.last_moves, states)
        steps = declare(cython.int[4])
        move: cython.int
        for move in range(4):
            steps[move] = 4 * space.moves[move].offset + move
        tabulate_fours(address(self.neighbours), steps)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tick_at(self, cell: cython.int) -> cython.int:
        return self.rank - ticks_to_go(address(self.estimate), cell, self.space.stride)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def make_room(self) -> cython.int:
        """On each stack, for the moves of a batch."""
        tallest: Py_ssize_t = max(self.heights[0], self.heights[1], self.heights[2])
        size: Py_ssize_t = (tallest + 4 * LARGEST_BATCH) * sizeof(cython.int)
        self.stacks[0] = cast(p_int, reserve(self.level, size))
        self.stacks[1] = cast(p_int, reserve(self.higher, size))
        self.stacks[2] = cast(p_int, reserve(self.highest, size))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def claim(self, batch: p_int, most: cython.int) -> cython.int:
        """Take some of the newest arrivals. Keep those that count, and count them."""
        taken: Py_ssize_t = min(self.heights[0], most)
        self.heights[0] -= taken
        waiting: p_int = self.stacks[0] + self.heights[0]
        needed: p_uchar = self.needed
        cell_bits: cython.int = self.cell_bits
        count: Py_ssize_t = 0
        arrival: cython.int
        for arrival in waiting[:taken]:
            prefetch_around(needed, 1, cell_of(arrival, cell_bits), self.space.stride)
            prefetch(self.space.cells + cell_of(arrival, cell_bits))
        for arrival in waiting[:taken]:
            cell: cython.int = cell_of(arrival, cell_bits)
            breaks: cython.int = breaks_of(arrival, cell_bits)
            least: cython.int = needed[cell]
            needed[cell] = max(least, breaks + 1)
            batch[count] = arrival
            count += breaks >= least
        return cast(cython.int, count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def keep_timely(self, batch: p_int, count: cython.int) -> cython.int:
        kept: cython.int = 0
        arrival: cython.int
        for arrival in batch[:count]:
            cell: cython.int = cell_of(arrival, self.cell_bits)
            batch[kept] = arrival
            kept += self.tick_at(cell) < deadline_of(self.space, cell)
        return kept

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def move_on(self, batch: p_int, count: cython.int) -> cython.int:
        """Stack the moves from these arrivals that may count. Return one that has won, or -1."""
        onward = declare(Onward[LARGEST_BATCH])
        box: Estimate = self.estimate
        stride: Py_ssize_t = self.space.stride
        cell_bits: cython.int = self.cell_bits
        index: cython.int
        for index in range(count):
            cell: cython.int = cell_of(batch[index], cell_bits)
            if is_goal_cell(self.space, cell) and is_complete(self.space, self.space.start.bag):
                return batch[index]
            prefetch(self.last_moves + (batch[index] >> 2))
            tile: pointer[Tile] = self.space.tiles + self.space.cells[cell]
            breaks: cython.int = breaks_of(batch[index], cell_bits) - tile.takes_break
            free: cython.int = tile.ways_out & directions(
                breaks >= self.needed[cell - stride],
                breaks >= self.needed[cell + stride],
                breaks >= self.needed[cell - 1],
                breaks >= self.needed[cell + 1],
            )
            row: cython.int = cast(uint, cell) // cast(uint, stride)
            column: cython.int = cast(uint, cell) % cast(uint, stride)
            nearer: cython.int = directions(
                row > box.bottom, row < box.top, column > box.right, column < box.left
            )
            farther: cython.int = directions(
                row <= box.top, row >= box.bottom, column <= box.left, column >= box.right
            )
            onward[index].arrival = (breaks << cell_bits | cell) << 2
            onward[index].moves[0] = free & nearer
            onward[index].moves[1] = free & ~(nearer | farther)
            onward[index].moves[2] = free & farther
        table: pointer[Neighbours] = address(self.neighbours)
        rise: cython.int
        for rise in range(3):
            if rise == 1 and box.top == box.bottom and box.left == box.right:
                continue  # every move is towards a single cell, or away from it
            end: p_int = self.stacks[rise] + self.heights[rise]
            for index in range(count):
                end = queue_up(table, onward[index].arrival, onward[index].moves[rise], end)
            self.heights[rise] = end - self.stacks[rise]
        last_moves: p_uchar = self.last_moves
        for index in range(count):
            last_moves[batch[index] >> 2] = batch[index] & 3
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def run(self) -> cython.int:
        """The last arrival of a shortest route, or -1."""
        batch = declare(cython.int[LARGEST_BATCH])
        start: cython.int = self.space.start.cell
        span: cython.int = self.space.stride + self.space.size // self.space.stride
        settled: Py_ssize_t = 0
        goal: cython.int = -1
        self.make_room()
        self.stacks[0][0] = (self.space.breaks << self.cell_bits | start) << 2
        self.heights[0] = 1
        self.rank = ticks_to_go(address(self.estimate), start, self.space.stride)
        while goal < 0 and (self.heights[0] or self.heights[1] or self.heights[2]):
            if not self.heights[0]:
                swap(self.level, self.higher)
                swap(self.higher, self.highest)
                self.heights[0], self.heights[1] = self.heights[1], self.heights[2]
                self.heights[2] = 0
                self.rank += 1
                continue
            self.make_room()
            most: cython.int = batch_size(settled, span)
            count: cython.int = self.claim(batch, most)
            settled += count
            if self.space.deadlines:
                count = self.keep_timely(batch, count)
            goal = self.move_on(batch, count)
            count_work(self.space.budget, 4 + most)
        return goal

    @cython.cfunc
    def moves_to(self, goal: cython.int) -> str:
        cell: cython.int = cell_of(goal, self.cell_bits)
        breaks: cython.int = breaks_of(goal, self.cell_bits)
        move: cython.int = goal & 3
        steps: cython.int = self.tick_at(cell)
        result = fresh_bytes(steps)
        letters: cython.p_char = result
        while steps:
            steps -= 1
            letters[steps] = self.space.moves[move].letter
            cell -= self.space.moves[move].offset
            breaks += self.space.tiles[self.space.cells[cell]].takes_break
            move = self.last_moves[breaks << self.cell_bits | cell]
        return result.decode("ascii")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def cell_of(arrival: cython.int, cell_bits: cython.int) -> cython.int:
    return arrival >> 2 & (1 << cell_bits) - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def breaks_of(arrival: cython.int, cell_bits: cython.int) -> cython.int:
    return arrival >> 2 >> cell_bits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def directions(up: cython.int, down: cython.int, left: cython.int, right: cython.int) -> cython.int:
    return up + 2 * down + 4 * (left + 2 * right)


def search_with_breaks(space: StateSpace, estimate: dict, needed: bytearray):
    """The moves of a shortest route, or None. Uses up `needed`.

    That has the breaks that it takes to enter each cell, or more than MOST_BREAKS if none will do.
    The cells times one more than the breaks must not exceed MOST_STATES.
    """
    search: BreakSearch = BreakSearch(space, estimate, needed)
    with cython.nogil:
        goal: cython.int = search.run()
    return None if goal < 0 else search.moves_to(goal)
