# All that can change on the map. A board is stored once, and a state holds its number.
from libc.stdint cimport uint64_t

from gridescape.kernels.containers.hash_table cimport record_at
from gridescape.kernels.rules.bags cimport count_bits, has_bit
from gridescape.kernels.rules.space cimport CRUMBLING, HOLE, StateSpace, Tile, position_among

# A signal is the name of some switches, plates and gates, and has a bit. After these two words come
# the marks of single cells, and then the cells of the crates, in order. One that has sunk is NEVER.
ctypedef struct Board:
    uint64_t flipped
    uint64_t pressed  # all of its plates are

# A plate's mark says that it is pressed. A hole and a crumbling cell have these two.
cdef enum:
    FALLEN = 0
    FILLED = 1


cdef inline Board* board_at(StateSpace space, int board) noexcept nogil:
    """Valid until the next board is made."""
    return <Board*>record_at(space.boards, board)


cdef inline uint64_t* marks_of(Board* board) noexcept nogil:
    return <uint64_t*>(board + 1)


cdef inline void set_mark(Board* board, int mark, bint value) noexcept nogil:
    cdef uint64_t* word = marks_of(board) + (mark >> 6)
    word[0] = word[0] & ~(<uint64_t>1 << (mark & 63)) | <uint64_t>value << (mark & 63)


cdef inline int* crates_of(StateSpace space, Board* board) noexcept nogil:
    return <int*>(marks_of(board) + space.board.mark_words)


cdef inline bint has_crate(StateSpace space, Board* board, int cell) noexcept nogil:
    cdef int* crates = crates_of(space, board)
    return space.crate_count and crates[position_among(crates, space.crate_count, cell)] == cell


cdef inline uint64_t signals_on(Board* board) noexcept nogil:
    return board.flipped | board.pressed


cdef inline bint is_shut(Board* board, Tile* tile) noexcept nogil:
    return signals_on(board) & tile.gate != tile.open_at


cdef inline bint is_filled(Board* board, Tile* tile) noexcept nogil:
    return tile.footing and tile.mark >= 0 and has_bit(marks_of(board), tile.mark + FILLED)


cdef inline bint is_hole(Board* board, Tile* tile) noexcept nogil:
    if not tile.footing or is_filled(board, tile):
        return False
    return tile.footing == HOLE or has_bit(marks_of(board), tile.mark + FALLEN)


cdef inline bint will_crumble(Board* board, Tile* tile) noexcept nogil:
    return tile.footing == CRUMBLING and not is_filled(board, tile)


cdef inline bint press(Board* board, Tile* tile) noexcept nogil:
    """A crate comes to rest here. Returns whether that presses a plate."""
    if not tile.plate or has_bit(marks_of(board), tile.mark):
        return False
    set_mark(board, tile.mark, True)
    if count_bits(marks_of(board), tile.first_mark, tile.end_mark) == tile.end_mark - tile.first_mark:
        board.pressed |= tile.plate
    return True
