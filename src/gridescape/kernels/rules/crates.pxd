# Pushing. Gates and doors are read as they were in `state`, and the crates move on a `draft`.
from libc.stdint cimport uint64_t

from gridescape.kernels.arrays.cells cimport NEVER
from gridescape.kernels.containers.memory cimport count_work
from gridescape.kernels.rules.bags cimport admits, bits_of, has_bit
from gridescape.kernels.rules.boards cimport (
    FILLED, Board, board_at, crates_of, has_crate, is_filled, is_hole, is_shut, press, set_mark,
)
from gridescape.kernels.rules.recorder cimport FILL, PRESS, PUSH, RELEASE, SINK, Recorder
from gridescape.kernels.rules.space cimport (
    ALLOWED, CRATE_STUCK, State, StateSpace, Tile, position_among, tile_at,
)


cdef inline int push(
    StateSpace space, State state, int first, int offset, Board* draft, Recorder recorder
) except -1 nogil:
    """Of a chain, the farthest moves first. Each is at rest before the next moves."""
    cdef int crate = first, rest
    while space.board.chain and has_crate(space, draft, crate + offset):
        crate += offset
    while True:
        rest = resting_place(space, state, crate, offset, draft)
        if rest == crate:
            return CRATE_STUCK
        move_crate(space, crate, rest, draft, recorder)
        count_work(space.budget, space.crate_count + (rest - crate) // offset)
        if crate == first:
            return ALLOWED
        crate -= offset


cdef inline int resting_place(
    StateSpace space, State state, int cell, int offset, Board* draft
) noexcept nogil:
    while admits_crate(space, state, cell + offset, draft):
        cell += offset
        if not tile_at(space, cell).slides_crates or is_hole(draft, tile_at(space, cell)):
            break
    return cell


cdef inline bint admits_crate(StateSpace space, State state, int cell, Board* draft) noexcept nogil:
    cdef Tile* tile = tile_at(space, cell)
    cdef uint64_t* bag = bits_of(space, state.bag)
    if has_crate(space, draft, cell) or is_shut(board_at(space, state.board), tile):
        return False
    if tile.is_door:
        return not tile.bars_crates and (has_bit(bag, tile.bit) if tile.bit >= 0 else admits(tile, bag))
    if not tile.bars_crates:
        return True
    # A role that bars crates may be gone: a key picked up, or crumbling floor fallen.
    return tile.bit >= 0 and has_bit(bag, tile.bit) or is_hole(draft, tile) or is_filled(draft, tile)


cdef inline int move_crate(
    StateSpace space, int origin, int rest, Board* draft, Recorder recorder
) except -1 nogil:
    cdef Tile* left = tile_at(space, origin)
    cdef Tile* reached = tile_at(space, rest)
    cdef bint sinks = is_hole(draft, reached), releases = left.plate and not space.board.plates_latch
    if releases:
        set_mark(draft, left.mark, False)
        draft.pressed &= ~left.plate
    cdef bint presses = press(draft, reached)
    if sinks and space.board.holes_fill:
        set_mark(draft, reached.mark + FILLED, True)
    replace_in_order(crates_of(space, draft), space.crate_count, origin, NEVER if sinks else rest)
    if recorder is not None:
        recorder.note(PUSH, origin, rest)
        if releases:
            recorder.note(RELEASE, origin, 0)
        if presses:
            recorder.note(PRESS, rest, 0)
        if sinks:
            recorder.note(FILL if space.board.holes_fill else SINK, rest, 0)
    return 0


cdef inline void replace_in_order(int* cells, int count, int old, int new) noexcept nogil:
    cdef int place = position_among(cells, count, old)
    while place > 0 and cells[place - 1] > new:
        cells[place] = cells[place - 1]
        place -= 1
    while place + 1 < count and cells[place + 1] < new:
        cells[place] = cells[place + 1]
        place += 1
    cells[place] = new
