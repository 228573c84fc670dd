"""The shortest way by the eight moves of a king: breadth-first search, 8 x 8 cells at a time.

A king's wave has straight sides, so it enters up to eight cells of a square at once. Neighbours are
at most one step apart, so each cell keeps only its steps modulo 3, and that shows the way back.
"""

import cython
from cython import Py_ssize_t, bint, cast, declare, p_int, p_uchar, pointer, sizeof
from cython.cimports.gridescape.kernels.arrays.cells import GOAL, OPEN
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work
from cython.cimports.gridescape.kernels.containers.memory import fresh_bytes, reserve
from cython.cimports.gridescape.kernels.grid.bit_rows import trait_bits
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

# A byte for each row, with its leftmost cell in the lowest bit. `pending` cells are claimed but not
# yet left, and `reached` ones are sorted by their steps modulo 3.
Square = cython.struct(open=uint64_t, pending=uint64_t, goals=uint64_t, reached=uint64_t[3])
Visit = cython.struct(square=Py_ssize_t, cells=uint64_t)

ONE = declare(cython.const[uint64_t], 1)
LEFT_SIDE = declare(cython.const[uint64_t], 0x0101010101010101)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim(squares: pointer[Square], at: Py_ssize_t, cells: uint64_t, end: p_int) -> p_int:
    """Take the open ones of these cells, and queue their square unless it is waiting already."""
    waiting: uint64_t = squares[at].pending
    cells &= squares[at].open
    squares[at].open ^= cells
    squares[at].pending = waiting | cells
    end[0] = cast(cython.int, at)
    return end + ((cells != 0) & (waiting == 0))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim_up_and_down(
    squares: pointer[Square], across: Py_ssize_t, at: Py_ssize_t, cells: uint64_t, end: p_int
) -> p_int:
    """Claim these cells, and those above and below them."""
    if not cells:
        return end
    end = claim(squares, at - across, cells << 56, end)
    end = claim(squares, at, cells | cells << 8 | cells >> 8, end)
    return claim(squares, at + across, cells >> 56, end)


@cython.final
@cython.cclass
class Wave:
    budget: Budget
    block: Block
    squares: pointer[Square]  # with shut ones all round the map
    across: Py_ssize_t

    def __cinit__(self, grid: bytes, traits_by_code: bytes, stride: cython.int, budget: Budget):
        codes: p_uchar = grid
        traits: p_uchar = traits_by_code
        height: Py_ssize_t = len(grid) // stride - 2
        width: Py_ssize_t = stride - 1
        self.budget, self.block, self.across = budget, Block(budget), (width + 7) // 8 + 2
        size: Py_ssize_t = ((height + 7) // 8 + 2) * self.across * sizeof(Square)
        self.squares = cast(pointer[Square], reserve(self.block, size))
        row: Py_ssize_t
        column: Py_ssize_t
        with cython.nogil:
            memset(self.squares, 0, size)
            for row in range(height):
                codes += stride
                square: pointer[Square] = self.square_of(row, 0)
                for column in range(0, width, 8):
                    count: cython.int = cast(cython.int, min(width - column, 8))
                    square.open |= trait_bits(codes + column, traits, OPEN, count) << row % 8 * 8
                    square.goals |= trait_bits(codes + column, traits, GOAL, count) << row % 8 * 8
                    square += 1
                count_work(budget, width // 8)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def square_of(self, row: Py_ssize_t, column: Py_ssize_t) -> pointer[Square]:
        return self.squares + (row + 8) // 8 * self.across + (column + 8) // 8

    @cython.cfunc
    def spread(self, row: Py_ssize_t, column: Py_ssize_t):
        """The moves from this cell to the nearest goal, or None."""
        squares: pointer[Square] = self.squares
        across: Py_ssize_t = self.across
        queued: Block = Block(self.budget)
        visited: Block = Block(self.budget)
        queue = cast(p_int, reserve(queued, 4))
        start: pointer[Square] = self.square_of(row, column)
        start.pending = bit_of(row, column)
        start.open &= ~start.pending
        queue[0] = cast(cython.int, start - squares)
        count: Py_ssize_t = 1
        steps: Py_ssize_t = 0
        index: Py_ssize_t
        visit: Visit
        with cython.nogil:
            while count:
                room: cython.p_void = reserve(visited, count * sizeof(Visit))
                visits = cast(pointer[Visit], room)
                for index in range(count):
                    square: pointer[Square] = squares + queue[index]
                    if square.pending & square.goals:
                        with cython.gil:
                            return self.retrace(queue[index], square.pending & square.goals, steps)
                    visits[index] = Visit(queue[index], square.pending)
                    square.reached[steps % 3] |= square.pending
                    square.pending = 0
                queue = cast(p_int, reserve(queued, 4 * (9 * count + 1)))
                end: p_int = queue
                for visit in visits[:count]:
                    left: uint64_t = visit.cells & LEFT_SIDE
                    right: uint64_t = visit.cells & LEFT_SIDE << 7
                    within: uint64_t = (visit.cells ^ left) >> 1 | (visit.cells ^ right) << 1
                    at: Py_ssize_t = visit.square
                    end = claim_up_and_down(squares, across, at - 1, left << 7, end)
                    end = claim_up_and_down(squares, across, at, visit.cells | within, end)
                    end = claim_up_and_down(squares, across, at + 1, right >> 7, end)
                count_work(self.budget, count)
                count = end - queue
                steps += 1
        return None

    @cython.cfunc
    def retrace(self, at: Py_ssize_t, goals: uint64_t, steps: Py_ssize_t) -> str:
        bit: cython.int = 0
        while not goals >> bit & 1:
            bit += 1
        row: Py_ssize_t = (at // self.across - 1) * 8 + bit // 8
        column: Py_ssize_t = (at % self.across - 1) * 8 + bit % 8
        # Straight moves come first, or routes would zigzag.
        letters: cython.p_char = b"UDLR7913"
        downs = declare(cython.int[8], [-1, 1, 0, 0, -1, -1, 1, 1])
        rights = declare(cython.int[8], [0, 0, -1, 1, -1, 1, -1, 1])
        result = fresh_bytes(steps)
        moves: cython.p_char = result
        while steps:
            steps -= 1
            move: cython.int = 0
            while not self.was_reached(row - downs[move], column - rights[move], steps):
                move += 1
            moves[steps] = letters[move]
            row, column = row - downs[move], column - rights[move]
        return result.decode("ascii")

    @cython.cfunc
    @cython.exceptval(check=False)
    def was_reached(self, row: Py_ssize_t, column: Py_ssize_t, steps: Py_ssize_t) -> bint:
        return self.square_of(row, column).reached[steps % 3] & bit_of(row, column) != 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def bit_of(row: Py_ssize_t, column: Py_ssize_t) -> uint64_t:
    return ONE << (row & 7) * 8 + (column & 7)


def search_king_moves(
    grid: bytes, traits_by_code: bytes, stride: cython.int, start: cython.int, budget: Budget
):
    """The moves of a shortest route, or None. Every move onto an OPEN cell must be allowed."""
    wave: Wave = Wave(grid, traits_by_code, stride, budget)
    return wave.spread(start // stride - 1, start % stride)
