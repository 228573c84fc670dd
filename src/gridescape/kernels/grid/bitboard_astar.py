"""The shortest way to a far exit with no deadlines or one-way cells: A*, 64 cells at a time.

The estimate is the Manhattan distance to one cell, the aim. A move changes it by one either way,
so moves plus estimate stays level or rises by two. Each round first makes every level move, then
every rising one, so a cell is claimed once, by a shortest way, and no heap is needed. Every exit
lies within `radius` of the aim, so one that is unclaimed takes at least `level - radius` moves.
"""

import cython
from cython import Py_ssize_t, cast, declare, p_uchar, pointer, sizeof
from cython.cimports.gridescape.kernels.arrays.cells import EXIT, NEVER, OPEN, letter_of
from cython.cimports.gridescape.kernels.containers.divisor import Divisor, divisor_of, quotient
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work
from cython.cimports.gridescape.kernels.containers.memory import fresh_bytes, reserve, swap
from cython.cimports.gridescape.kernels.grid.bit_rows import trait_bits
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import abs

# 64 cells of a row, the leftmost in the lowest bit. `pending` ones are claimed but not yet left.
# The last two hold the bits of the direction in which each claimed cell was entered.
Word = cython.struct(open=uint64_t, pending=uint64_t, sideways=uint64_t, forwards=uint64_t)
Visit = cython.struct(word=cython.uint, cells=uint64_t)

ONE = declare(uint64_t, 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take(word: pointer[Word], cells: uint64_t, direction: cython.int) -> uint64_t:
    cells &= word.open
    word.open ^= cells
    if direction & 2:
        word.sideways |= cells
    if direction & 1:
        word.forwards |= cells
    return cells


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim(
    words: pointer[Word],
    index: cython.uint,
    cells: uint64_t,
    direction: cython.int,
    end: pointer[Visit],
) -> pointer[Visit]:
    """Take the open ones of these cells, and queue their word unless it is waiting already."""
    waiting: uint64_t = words[index].pending
    cells = take(words + index, cells, direction)
    words[index].pending = waiting | cells
    end.word = index
    return end + ((cells != 0) & (waiting == 0))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def first_cells(count: cython.int) -> uint64_t:
    return 0 if count <= 0 else ~(~ONE << min(count, 64) - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def slide(word: pointer[Word], cells: uint64_t, aim: cython.int) -> uint64_t:
    """These cells, and all that they reach within their word by moving towards bit `aim`."""
    free: uint64_t = word.open & first_cells(aim + 1)
    seeds: uint64_t = cells << 1 & free
    # Adding a bit to a run of ones carries through the rest of the run.
    cells |= take(word, (free + seeds ^ free) & free | seeds, 3)
    free = word.open & ~first_cells(aim)
    seeds = cells >> 1 & free
    doubling: cython.int
    if seeds:
        for doubling in range(6):
            seeds |= seeds >> (1 << doubling) & free
            free &= free >> (1 << doubling)
        cells |= take(word, seeds, 2)
    return cells


def search_bitboards(
    grid: bytes,
    traits_by_code: bytes,
    stride: cython.int,
    start: cython.int,
    aim: cython.int,
    radius: cython.int,
    patience: Py_ssize_t,
    budget: Budget,
):
    """The moves of a shortest route. None if there is none, or once `patience` is used up."""
    codes: p_uchar = grid
    traits: p_uchar = traits_by_code
    across: cython.uint = (stride + 63) // 64
    by_across: Divisor = divisor_of(across)
    rows: cython.int = len(grid) // stride
    store: Block = Block(budget)
    rounds: Block = Block(budget)
    others: Block = Block(budget)
    words = cast(pointer[Word], reserve(store, rows * sizeof(Word) * across))
    visits = cast(pointer[Visit], reserve(rounds, sizeof(Visit)))
    end = declare(pointer[Visit])
    aim_row: cython.int = aim // stride
    aim_column: cython.int = aim % stride
    level: cython.int = abs(start // stride - aim_row) + abs(start % stride - aim_column)
    best: cython.int = NEVER
    goal: cython.int = -1
    count: Py_ssize_t = 1
    index: Py_ssize_t
    row: cython.int
    column: cython.int
    bit: cython.int
    at: cython.uint
    cells: uint64_t
    with cython.nogil:
        for row in range(rows):
            for column in range(0, stride, 64):
                if column + 64 < stride:
                    cells = trait_bits(codes + row * stride + column, traits, OPEN, 64)
                else:
                    cells = trait_bits(
                        codes + row * stride + column, traits, OPEN, stride - 1 - column
                    )
                words[row * across + column // 64] = Word(cells, 0, 0, 0)
        at = visits[0].word = start // stride * across + start % stride // 64
        words[at].pending = ONE << start % stride % 64
        words[at].open &= ~words[at].pending
        while count and best > level - radius and patience > 0:
            index = 0
            while index < count and best > level - radius:
                visits = cast(pointer[Visit], reserve(rounds, (count + 3) * sizeof(Visit)))
                at = visits[index].word
                row = cast(cython.int, quotient(at, by_across))
                column = (at - row * across) * 64
                cells = slide(words + at, words[at].pending, aim_column - column)
                visits[index].cells, words[at].pending = cells, 0
                index += 1
                end = visits + count
                if row < aim_row:
                    end = claim(words, at + across, cells, 1, end)
                elif row > aim_row:
                    end = claim(words, at - across, cells, 0, end)
                if cells >> 63 and column + 63 < aim_column:
                    end = claim(words, at + 1, cells >> 63, 3, end)
                if cells & 1 and column > aim_column:
                    end = claim(words, at - 1, cells << 63, 2, end)
                count = end - visits
                if abs(row - aim_row) <= radius and -radius <= aim_column - column < radius + 64:
                    for bit in range(64):
                        if cells >> bit & 1 and codes[row * stride + column + bit] == EXIT:
                            steps: cython.int = (
                                level - abs(row - aim_row) - abs(column + bit - aim_column)
                            )
                            if steps < best:
                                best, goal = steps, row * stride + column + bit
            if best <= level - radius:
                break
            patience -= count + 3 * stride // 2  # many short rounds are the mark of a maze
            count_work(budget, count)
            block: cython.p_void = reserve(others, (5 * count + 1) * sizeof(Visit))
            end = cast(pointer[Visit], block)
            for index in range(count):
                at, cells = visits[index].word, visits[index].cells
                row = cast(cython.int, quotient(at, by_across))
                if row <= aim_row:
                    end = claim(words, at - across, cells, 0, end)
                if cells & 1:
                    end = claim(words, at - 1, cells << 63, 2, end)
                end = claim(words, at, cells >> 1, 2, end)
                end = claim(words, at, cells << 1, 3, end)
                if cells >> 63:
                    end = claim(words, at + 1, cells >> 63, 3, end)
                if row >= aim_row:
                    end = claim(words, at + across, cells, 1, end)
            count = end - cast(pointer[Visit], block)
            swap(rounds, others)
            level += 2
    if goal < 0 or (count and best > level - radius):
        return None
    return retrace(words, across, goal // stride, goal % stride, best)


@cython.cfunc
def retrace(
    words: pointer[Word], across: cython.int, row: cython.int, column: cython.int, steps: cython.int
) -> str:
    result = fresh_bytes(steps)
    moves: cython.p_char = result
    with cython.nogil:
        while steps:
            steps -= 1
            word: pointer[Word] = words + row * across + column // 64
            sideways: cython.int = word.sideways >> column % 64 & 1
            forwards: cython.int = word.forwards >> column % 64 & 1
            moves[steps] = letter_of(2 * sideways + forwards)
            row -= (2 * forwards - 1) * (1 - sideways)
            column -= (2 * forwards - 1) * sideways
    return result.decode("ascii")
