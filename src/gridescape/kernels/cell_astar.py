"""The shortest safe way to a goal cell when the cell is the whole state: A*, for any moves.

No move lowers the estimate by more than its ticks, so each cell is settled once, at its earliest
tick, and the first goal to be settled is the nearest. Among equals the newest cells go first, so
open ground is crossed in a narrow band. If some move takes no time the oldest go first, or routes
would wander. The time is linear, and a cell takes five bytes.

Whether a move improves on a cell cannot be predicted. So cells are settled in batches, whose moves
are sifted without a branch. Only the promising ones are put to `step`, which has the last word.
"""

import cython
from cython import p_int, p_uchar, uchar, uint
from cython.cimports.gridescape.kernels.cells import HORIZON, NEVER, OUTSIDE, WALL
from cython.cimports.gridescape.kernels.estimate import Estimate, ticks_to_go
from cython.cimports.gridescape.kernels.memory import Block, count_work, fresh_bytes, reserve
from cython.cimports.gridescape.kernels.radix_heap import (
    RadixHeap,
    dequeue,
    enqueue,
    enqueue_first,
    take,
)
from cython.cimports.gridescape.kernels.step import (
    ALLOWED,
    State,
    StateSpace,
    Step,
    deadline_of,
    is_won,
    step,
)

BATCH = cython.declare(cython.const[cython.int], 16)
PIECE = cython.declare(cython.const[cython.int], 1 << 16)  # cells between two looks at the clock
SETTLED = cython.declare(cython.const[uchar], 0x80)

Attempt = cython.struct(cell=cython.int, move=cython.int)


@cython.final
@cython.cclass
class CellSearch:
    space: StateSpace
    estimate: Estimate
    queue: RadixHeap
    block: Block
    arrivals: p_int  # the earliest tick so far; 0 where there is no way in
    last_moves: p_uchar  # of each cell that has an arrival: the move's number, and SETTLED
    has_free_moves: cython.bint

    def __cinit__(self, space: StateSpace, estimate: Estimate):
        self.space, self.estimate = space, estimate
        self.queue, self.block = RadixHeap(space.budget), Block(space.budget)
        size: cython.Py_ssize_t = space.size
        self.arrivals = cython.cast(p_int, reserve(self.block, 5 * size))
        self.last_moves = cython.cast(p_uchar, self.arrivals + size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def prepare(self) -> cython.int:
        """Clear the arrivals, and scale the estimate by the least cost."""
        cells: p_uchar = self.space.cells
        costs: p_uchar = self.space.costs
        arrivals: p_int = self.arrivals
        least: uchar = 255 if costs else 1
        first: cython.Py_ssize_t = 0
        cell: cython.Py_ssize_t
        while first < self.space.size:
            end: cython.Py_ssize_t = min(first + PIECE, self.space.size)
            for cell in range(first, end):
                arrivals[cell] = NEVER * is_ground(cells[cell])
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
    @cython.exceptval(-1, check=False)
    def arrive(self, cell: cython.int, tick: cython.int, move: cython.int) -> cython.int:
        self.arrivals[cell], self.last_moves[cell] = tick, move
        rank: uint = ticks_to_go(cython.address(self.estimate), cell, self.space.stride)
        if self.has_free_moves:
            return enqueue(self.queue, rank + tick, cell)
        return enqueue_first(self.queue, rank + tick, cell)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def settle(self, batch: p_int) -> cython.int:
        """Take up to a BATCH of cells of the least rank that were not settled, and count them."""
        count: cython.int = 0
        cell: cython.int = dequeue(self.queue)
        while cell >= 0:
            batch[count] = cell
            count += self.last_moves[cell] < SETTLED
            self.last_moves[cell] |= SETTLED
            cell = take(self.queue) if count < BATCH else -1
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sift(
        self, batch: p_int, count: cython.int, attempts: cython.pointer[Attempt]
    ) -> cython.int:
        """List and count the moves from these cells that, if allowed, are the earliest so far."""
        arrivals: p_int = self.arrivals
        costs: p_uchar = self.space.costs
        size: uint = self.space.size
        found: cython.Py_ssize_t = 0
        move: cython.int
        cell: cython.int
        for move in range(self.space.move_count):
            offset: cython.int = self.space.moves[move].offset
            ticks: cython.int = self.space.moves[move].ticks
            for cell in batch[:count]:
                target: uint = cell + offset
                target = target if target < size else 0  # a move may overshoot the frame
                tick: cython.int = arrivals[cell] + ticks * (costs[target] if costs else 1)
                attempts[found] = Attempt(cell, move)
                found += tick < arrivals[target]
        return cython.cast(cython.int, found)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def run(self) -> cython.int:
        """The nearest goal cell, or -1."""
        batch = cython.declare(cython.int[16])
        attempts = cython.declare(Attempt[256])  # a BATCH of each move
        result = cython.declare(Step)
        state: State = self.space.start
        cell: cython.int
        attempt: Attempt
        self.prepare()
        if deadline_of(self.space, state.cell) > 0:
            self.arrive(state.cell, 0, 0)
        while self.queue.count:
            count: cython.int = self.settle(batch)
            for cell in batch[:count]:
                if self.arrivals[cell] >= HORIZON:
                    with cython.gil:
                        raise OverflowError
                if is_won(self.space, cell, state.bag):
                    return cell
            found: cython.int = self.sift(batch, count, attempts)
            for attempt in attempts[:found]:
                state.cell = attempt.cell
                tick: cython.int = self.arrivals[state.cell]
                refusal: cython.int = step(
                    self.space, cython.address(state), tick, attempt.move, cython.address(result)
                )
                if refusal == ALLOWED and tick + result.ticks < self.arrivals[result.entered]:
                    self.arrive(result.entered, tick + result.ticks, attempt.move)
            count_work(self.space.budget, 4 + count + found)
        return -1

    @cython.cfunc
    def moves_to(self, goal: cython.int) -> str:
        steps: cython.Py_ssize_t = 0
        cell: cython.int = goal
        while cell != self.space.start.cell:
            cell -= self.space.moves[self.last_moves[cell] - SETTLED].offset
            steps += 1
        result = fresh_bytes(steps)
        letters: cython.p_char = result
        while steps:
            steps -= 1
            letters[steps] = self.space.moves[self.last_moves[goal] - SETTLED].letter
            goal -= self.space.moves[self.last_moves[goal] - SETTLED].offset
        return result.decode("ascii")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_ground(code: uchar) -> cython.int:
    return (code != WALL) & (code != OUTSIDE)


def search_cells(space: StateSpace, estimate: dict):
    """The moves of a shortest route, or None. The estimate is for floor that costs 1."""
    search: CellSearch = CellSearch(space, estimate)
    with cython.nogil:
        goal: cython.int = search.run()
    return None if goal < 0 else search.moves_to(goal)
