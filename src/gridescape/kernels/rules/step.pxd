# What entering one cell does. Every search inlines it.
from gridescape.kernels.containers.hash_table cimport draft_from
from gridescape.kernels.rules.bags cimport enter
from gridescape.kernels.rules.boards cimport (
    FALLEN, Board, board_at, has_crate, is_hole, is_shut, set_mark, will_crumble,
)
from gridescape.kernels.rules.crates cimport push
from gridescape.kernels.rules.goal cimport is_won
from gridescape.kernels.rules.recorder cimport Recorder
from gridescape.kernels.rules.space cimport (
    AGAINST_ONE_WAY, ALLOWED, CRATE_STUCK, EXIT_SHUT, FATAL, FRAME, GATE_SHUT, INTO_CRATE,
    INTO_HOLE, INTO_WALL, LOCKED, NO_BAG, NO_JUMP_LEFT, OFF_MAP, PAST_CORNER, Move, State,
    StateSpace, Tile, deadline_of, tile_at,
)

ctypedef struct Step:
    State state
    int entered  # not the state's cell, if that is at the far end of a portal
    int ticks
    int deadline
    Tile* tile  # of the cell entered


cdef inline int travel(StateSpace space, int cell, int number, Step* result) noexcept nogil:
    """The part of a step that depends on the map alone. Of the state, it gives only the cell."""
    cdef Move* move = space.moves + number
    cdef int bars
    if not space.tiles[space.cells[cell]].ways_out >> number & 1:
        return AGAINST_ONE_WAY
    if move.barred_by:
        # This also keeps the moves that could overshoot the frame inside it.
        bars = space.tiles[space.cells[cell + move.beside[0]]].bars
        bars |= space.tiles[space.cells[cell + move.beside[1]]].bars
        if bars & move.barred_by:
            return OFF_MAP if bars & FRAME else PAST_CORNER
    result.entered = cell + move.offset
    result.tile = tile_at(space, result.entered)
    result.state.cell = result.tile.leads_to if result.tile.leads_to else result.entered
    result.ticks = move.ticks * (space.costs[result.entered] if space.costs else 1)
    result.deadline = min(deadline_of(space, result.entered), deadline_of(space, result.state.cell))
    return result.tile.refusal


cdef inline bint leads_back(StateSpace space, int cell, int number, int end) noexcept nogil:
    """Whether the opposite move undoes the one that led from `cell` to `end`, locks aside."""
    cdef Step back
    cdef int refusal = travel(space, end, space.moves[number].opposite, &back)
    return refusal == ALLOWED and back.state.cell == cell


cdef inline int step(
    StateSpace space, State* state, int number, bint is_first, Step* result, Recorder recorder
) except -1 nogil:
    """One step the way of the move with this number. Returns ALLOWED, or why it is refused.

    A fatal step is taken if nothing else refuses it, so that the recorder shows where it ends.
    """
    result.state = state[0]
    cdef int refusal, fate = travel(space, state.cell, number, result)
    if ALLOWED < fate < FATAL:
        return fate
    if is_first:
        refusal = pay_for_move(space, number, result)
    else:
        result.ticks = space.slide_ticks
        refusal = INTO_WALL if result.tile.takes_break else ALLOWED
    if refusal:
        return refusal
    result.state.bag = enter(space, state.bag, result.tile)
    if result.state.bag == NO_BAG:
        return LOCKED
    if space.boards is not None:
        refusal = change_board(space, state, number, is_first, result, recorder)
        if ALLOWED < refusal < FATAL:
            return refusal
        fate = fate or refusal
    if result.tile.is_shut_exit and not is_won(space, result.state):
        return EXIT_SHUT
    if recorder is not None:
        recorder.note_step(state[0], result.state, result.entered, result.ticks)
    return fate


cdef inline int change_board(
    StateSpace space, State* state, int number, bint is_first, Step* result, Recorder recorder
) except -1 nogil:
    cdef Board* board = board_at(space, state.board)
    if is_shut(board, result.tile):
        return GATE_SHUT
    cdef bint pushes = has_crate(space, board, result.entered)
    if pushes and not (is_first and space.moves[number].is_straight):
        return INTO_CRATE
    cdef Tile* left = tile_at(space, state.cell)
    cdef int fate = INTO_HOLE if is_hole(board, result.tile) else ALLOWED
    cdef bint crumbles = will_crumble(board, left)
    if not (pushes or crumbles or result.tile.flips):
        return fate
    board = <Board*>draft_from(space.boards, state.board)
    if pushes:
        if push(space, state[0], result.entered, space.moves[number].offset, board, recorder):
            return CRATE_STUCK
        result.ticks += space.board.push_ticks
    if crumbles:
        set_mark(board, left.mark + FALLEN, True)
    board.flipped ^= result.tile.flips
    result.state.board = space.boards.number_of_draft()
    return fate


cdef inline int pay_for_move(StateSpace space, int number, Step* first) noexcept nogil:
    """Only the first step of a move may break a wall, use a jump or pay for a turn."""
    first.state.breaks += first.tile.takes_break
    if first.state.breaks > space.breaks:
        return INTO_WALL
    first.state.jumps += space.moves[number].takes_jump
    if first.state.jumps > space.jumps:
        return NO_JUMP_LEFT
    if space.turn_ticks:
        if first.state.heading and first.state.heading != number + 1:
            first.ticks += space.turn_ticks
        first.state.heading = number + 1
    return ALLOWED
