"""The shortest safe way to a goal cell when the cell is the whole state: A*, for any moves.

No move lowers the estimate by more than its ticks, so each cell is settled once, at its earliest
tick, and the first goal to be settled is the nearest. Among equals the newest cells go first, so
open ground is crossed in a narrow band. If some move takes no time the oldest go first, or routes
would wander. The time is linear, and a cell takes five bytes.

Cells are settled in batches. Only the moves that would improve on a cell are put to `travel`, and
not even those if nothing but a wall or the frame can refuse a move.
"""

import cython
from cython import Py_ssize_t, address, bint, cast, declare, p_int, p_uchar, pointer, uchar, uint
from cython.cimports.gridescape.kernels.arrays.cells import HORIZON, NEVER, OUTSIDE, WALL
from cython.cimports.gridescape.kernels.arrays.neighbours import Neighbours
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, fresh_bytes
from cython.cimports.gridescape.kernels.containers.memory import prefer_huge_pages, reserve
from cython.cimports.gridescape.kernels.containers.prefetch import prefetch
from cython.cimports.gridescape.kernels.containers.radix_heap import RadixHeap, dequeue, enqueue
from cython.cimports.gridescape.kernels.containers.radix_heap import enqueue_first, take
from cython.cimports.gridescape.kernels.grid.batch import LARGEST_BATCH, MOST_ATTEMPTS, MOVE_BITS
from cython.cimports.gridescape.kernels.grid.batch import MOVE_MASK, batch_size, list_attempts
from cython.cimports.gridescape.kernels.grid.batch import tabulate_fours
from cython.cimports.gridescape.kernels.grid.estimate import Estimate, ticks_to_go
from cython.cimports.gridescape.kernels.rules.bags import enter
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.space import ALLOWED, NO_BAG, Move, State, StateSpace
from cython.cimports.gridescape.kernels.rules.space import deadline_of
from cython.cimports.gridescape.kernels.rules.step import Step, travel

PIECE = declare(cython.const[cython.int], 1 << 16)  # cells between two looks at the clock
CLOSED = declare(cython.const[cython.int], -1)

Arrival = cython.struct(cell=cython.int, tick=cython.int, move=cython.int)


@cython.final
@cython.cclass
class CellSearch:
    space: StateSpace
    estimate: Estimate
    queue: RadixHeap
    block: Block
    ticks: p_int  # of each cell's earliest arrival so far; CLOSED once settled, and for a wall
    last_moves: p_uchar  # of each cell that has an arrival
    has_free_moves: bint
    bits: Neighbours

    def __cinit__(self, space: StateSpace, estimate: Estimate):
        self.space, self.estimate = space, estimate
        self.queue, self.block = RadixHeap(space.budget), Block(space.budget)
        size: Py_ssize_t = space.size
        self.ticks = cast(p_int, reserve(self.block, 5 * size))
        prefer_huge_pages(self.ticks, 5 * size)
        self.last_moves = cast(p_uchar, self.ticks + size)
        numbers = declare(cython.int[4], [0, 1, 2, 3])
        tabulate_fours(address(self.bits), numbers)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def prepare(self) -> cython.int:
        """Clear the ticks, and scale the estimate by the least cost."""
        cells: p_uchar = self.space.cells
        costs: p_uchar = self.space.costs
        ticks: p_int = self.ticks
        least: uchar = 255 if costs else 1
        first: Py_ssize_t = 0
        cell: Py_ssize_t
        while first < self.space.size:
            end: Py_ssize_t = min(first + PIECE, self.space.size)
            for cell in range(first, end):
                ticks[cell] = NEVER if is_ground(cells[cell]) else CLOSED
            for cell in range(first, end if costs else first):
                cost: uchar = costs[cell] | is_ground(cells[cell]) - 1
                least = min(least, cost)
            count_work(self.space.budget, (end - first) // 8)
            first = end
        self.estimate.long_rate *= least
        self.estimate.short_rate *= least
        for move in self.space.moves[: self.space.move_count]:
            self.has_free_moves |= move.ticks * least == 0
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def settle(self, batch: pointer[Arrival], most: cython.int) -> cython.int:
        """Take some cells of the least rank. Keep those that were not settled, and count them."""
        ticks: p_int = self.ticks
        taken: Py_ssize_t = 0
        cell: cython.int = dequeue(self.queue)
        while cell >= 0:
            batch[taken].cell = cell
            prefetch(ticks + cell)
            taken += 1
            cell = take(self.queue) if taken < most else -1
        count: Py_ssize_t = 0
        index: Py_ssize_t
        for index in range(taken):
            cell = batch[index].cell
            tick: cython.int = ticks[cell]
            ticks[cell] = CLOSED
            batch[count].cell, batch[count].tick = cell, tick
            count += tick != CLOSED
        return cast(cython.int, count)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sift(
        self, batch: pointer[Arrival], count: cython.int, costs: p_uchar, found: pointer[Arrival]
    ) -> cython.int:
        """List and count the moves from these cells that, if allowed, are the earliest so far."""
        chosen = declare(cython.int[LARGEST_BATCH])
        attempts = declare(cython.int[MOST_ATTEMPTS])
        ticks: p_int = self.ticks
        moves: pointer[Move] = self.space.moves
        move_count: cython.int = self.space.move_count
        size: uint = self.space.size
        index: cython.int
        first: cython.int
        move: cython.int
        for index in range(count):
            here: Arrival = batch[index]
            earlier: cython.int = 0
            for first in range(0, move_count, 4):
                four: cython.int = 0
                for move in range(4):
                    there: Arrival = after(here, moves + first + move, costs, size)
                    four += (there.tick < ticks[there.cell]) << move
                earlier |= four << first
            chosen[index] = earlier
        count = list_attempts(address(self.bits), chosen, count, move_count, attempts)
        for index in range(count):
            move = attempts[index] & MOVE_MASK
            there = after(batch[attempts[index] >> MOVE_BITS], moves + move, costs, size)
            found[index] = Arrival(there.cell, there.tick, move)
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def keep_allowed(self, found: pointer[Arrival], count: cython.int) -> cython.int:
        bag: cython.int = self.space.start.bag
        result = declare(Step)
        kept: cython.int = 0
        arrival: Arrival
        for arrival in found[:count]:
            origin: cython.int = arrival.cell - self.space.moves[arrival.move].offset
            found[kept] = arrival
            kept += (
                travel(self.space, origin, arrival.move, address(result)) == ALLOWED
                and arrival.tick < result.deadline
                and enter(self.space, bag, result.tile) != NO_BAG
            )
        return kept

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def queue_earliest(self, found: pointer[Arrival], count: cython.int) -> cython.int:
        """Several of these arrivals may be on one cell."""
        ranks = declare(uint[MOST_ATTEMPTS])
        ticks: p_int = self.ticks
        last_moves: p_uchar = self.last_moves
        kept: Py_ssize_t = 0
        index: Py_ssize_t
        arrival: Arrival
        for arrival in found[:count]:
            known: cython.int = ticks[arrival.cell]
            ticks[arrival.cell] = min(known, arrival.tick)
            found[kept] = arrival
            kept += arrival.tick < known
        estimate: Estimate = self.estimate
        stride: uint = self.space.stride
        for index in range(kept):
            arrival = found[index]
            last_moves[arrival.cell] = arrival.move
            ranks[index] = ticks_to_go(address(estimate), arrival.cell, stride)
            ranks[index] += arrival.tick
        for index in range(kept):
            if self.has_free_moves:
                enqueue(self.queue, ranks[index], found[index].cell)
            else:
                enqueue_first(self.queue, ranks[index], found[index].cell)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def run(self, only_walls_refuse: bint) -> cython.int:
        """The nearest goal cell, or -1."""
        batch = declare(Arrival[LARGEST_BATCH])
        found = declare(Arrival[MOST_ATTEMPTS])
        start: State = self.space.start
        span: cython.int = self.space.stride + self.space.size // self.space.stride
        settled: Py_ssize_t = 0
        here: Arrival
        self.prepare()
        found[0] = Arrival(start.cell, 0, 0)
        moves: cython.int = deadline_of(self.space, start.cell) > 0
        while True:
            self.queue_earliest(found, moves)
            if not self.queue.count:
                return -1
            count: cython.int = self.settle(batch, batch_size(settled, span))
            settled += count
            for here in batch[:count]:
                if here.tick >= HORIZON:
                    with cython.gil:
                        raise OverflowError
                is_in_box: bint = here.tick == cast(cython.int, self.queue.rank)
                if is_in_box and is_won(self.space, State(here.cell, start.bag, 0, 0, 0, 0)):
                    return here.cell
            # Each call is compiled for its own case.
            if self.space.costs:
                moves = self.sift(batch, count, self.space.costs, found)
            else:
                moves = self.sift(batch, count, cython.NULL, found)
            if not only_walls_refuse:
                moves = self.keep_allowed(found, moves)
            count_work(self.space.budget, 4 + 2 * count + moves)

    @cython.cfunc
    def moves_to(self, goal: cython.int) -> str:
        steps: Py_ssize_t = 0
        cell: cython.int = goal
        while cell != self.space.start.cell:
            cell -= self.space.moves[self.last_moves[cell]].offset
            steps += 1
        result = fresh_bytes(steps)
        letters: cython.p_char = result
        while steps:
            steps -= 1
            letters[steps] = self.space.moves[self.last_moves[goal]].letter
            goal -= self.space.moves[self.last_moves[goal]].offset
        return result.decode("ascii")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def after(here: Arrival, move: pointer[Move], costs: p_uchar, size: uint) -> Arrival:
    """Where and when a move would end. One that overshoots the frame ends in it."""
    cell: uint = here.cell + move.offset
    cell = cell if cell < size else 0
    return Arrival(cell, here.tick + move.ticks * (costs[cell] if costs else 1), 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_ground(code: uchar) -> cython.int:
    return (code != WALL) & (code != OUTSIDE)


def search_cells(space: StateSpace, estimate: dict, only_walls_refuse: bint):
    """The moves of a shortest route, or None. The estimate is for floor that costs 1."""
    search: CellSearch = CellSearch(space, estimate)
    with cython.nogil:
        goal: cython.int = search.run(only_walls_refuse)
    return None if goal < 0 else search.moves_to(goal)
