# When a level is won.
from gridescape.kernels.arrays.cells cimport OUTSIDE
from gridescape.kernels.rules.bags cimport bits_of
from gridescape.kernels.rules.boards cimport board_at
from gridescape.kernels.rules.space cimport State, StateSpace


cdef inline bint is_goal_cell(StateSpace space, int cell) noexcept nogil:
    cdef unsigned char* cells = space.cells
    if space.edge_is_goal:
        return OUTSIDE in (
            cells[cell - 1], cells[cell + 1], cells[cell - space.stride], cells[cell + space.stride]
        )
    return space.tiles[cells[cell]].is_goal


cdef inline bint is_complete(StateSpace space, int bag) noexcept nogil:
    """Whether the bag has all that the goal asks for."""
    return bits_of(space, bag)[space.words] != 0


cdef inline bint is_won(StateSpace space, State state) noexcept nogil:
    if space.board.goal_plates and board_at(space, state.board).pressed != space.board.goal_plates:
        return False
    return is_goal_cell(space, state.cell) and is_complete(space, state.bag)
