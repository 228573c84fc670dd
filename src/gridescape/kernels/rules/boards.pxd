# All that can change on the map. A board is stored once, and a state holds its number.
from libc.stdint cimport uint64_t

from gridescape.kernels.containers.hash_table cimport draft_from, record_at
from gridescape.kernels.rules.space cimport StateSpace, Tile

ctypedef struct Board:
    uint64_t flipped  # a bit for each signal, which is the name of some switches and gates


cdef inline uint64_t signals_on(StateSpace space, int board) noexcept nogil:
    return (<Board*>record_at(space.boards, board)).flipped


cdef inline bint is_shut(StateSpace space, int board, Tile* tile) noexcept nogil:
    return tile.gate and signals_on(space, board) & tile.gate != tile.open_at


cdef inline int board_after(StateSpace space, int board, Tile* entered) except -1 nogil:
    if not entered.flips:
        return board
    (<Board*>draft_from(space.boards, board)).flipped ^= entered.flips
    return space.boards.number_of_draft()
