# The tables that the rules read. They are made in engine/rules/tables.py, which explains each field.
from libc.stdint cimport uint64_t

from gridescape.kernels.arrays.cells cimport NEVER
from gridescape.kernels.containers.hash_table cimport Registry
from gridescape.kernels.containers.memory cimport Budget

# Why a step is refused. These end a slide where it is,
cpdef enum:
    ALLOWED = 0
    OFF_MAP = 1
    INTO_WALL = 2
    AGAINST_ONE_WAY = 3
    PAST_CORNER = 4
    LOCKED = 5
    NO_JUMP_LEFT = 6
    GATE_SHUT = 7
    EXIT_SHUT = 8
    INTO_CRATE = 9
    CRATE_STUCK = 10

# and these make the whole move illegal.
cpdef enum:
    FATAL = 16
    TOO_LATE = 16
    ENDLESS = 17
    INTO_HOLE = 18
    SHUNNED = 19

# What a tile is to the moves that pass beside it.
cpdef enum:
    FRAME = 1
    SOLID = 2

# Where a tile sends the player next, if that is not a move's number.
cpdef enum:
    NOWHERE = -1
    ONWARD = -2

# How a tile bears weight.
cpdef enum:
    FIRM = 0
    CRUMBLING = 1
    HOLE = 2

cpdef enum:
    MOST_MOVES = 16
    NO_BAG = -1

ctypedef struct Tile:
    int refusal
    int ways_out
    int bars
    int takes_break
    int is_goal
    int is_door
    int leads_to
    int carries
    int first_variant
    int bit
    int price
    int held
    int plenty
    int first_key
    int first_door
    int end
    int is_shut_exit
    int footing
    int bars_crates
    int slides_crates
    int mark
    int first_mark
    int end_mark
    uint64_t plate
    uint64_t flips
    uint64_t gate
    uint64_t open_at

ctypedef struct Move:
    int down
    int right
    int offset
    int[2] beside  # offsets
    int ticks
    int barred_by
    int takes_jump
    int is_straight
    int opposite  # the number of the move that goes the other way
    char letter

ctypedef struct Quota:
    int first
    int end
    int least

ctypedef struct BoardRules:
    int push_ticks
    int chain
    int plates_latch
    int holes_fill
    int mark_words
    uint64_t goal_plates  # the signals whose plates the goal asks for

ctypedef struct State:
    int cell
    int bag  # the number of a set of bits: the keys picked up and the doors paid for
    int board  # the number of all that has changed on the map; 0 at the start
    int heading  # the number of the last move plus one, where turns take time; else 0
    int breaks  # used so far
    int jumps  # used so far, where they are limited


cdef class PackedTables:
    cdef bytes tiles
    cdef bytes quotas
    cdef Move[MOST_MOVES] moves
    cdef int move_count
    cdef int turn_ticks
    cdef int slide_ticks
    cdef int breaks
    cdef int jumps
    cdef int bit_count
    cdef bint has_costs
    cdef bint has_slides
    cdef BoardRules board
    cdef bint has_crates
    cdef bint has_boards
    cdef bint has_many_boards
    cdef bint edge_is_goal


cdef class StateSpace:
    cdef Budget budget
    cdef object buffers
    cdef unsigned char* cells
    cdef unsigned char* costs
    cdef int* deadlines
    cdef int size
    cdef int stride
    cdef Tile* tiles  # one for each code, and then the variants
    cdef int* piece_cells  # in order
    cdef int* piece_numbers  # for each of those
    cdef int piece_cell_count
    cdef Move[MOST_MOVES] moves
    cdef int move_count
    cdef int turn_ticks
    cdef int slide_ticks
    cdef int breaks
    cdef int jumps
    cdef bint has_slides
    cdef bint has_many_boards
    cdef bint edge_is_goal
    cdef Quota* quotas
    cdef int quota_count
    cdef State start
    cdef int words  # in a bag
    cdef Registry bags
    cdef BoardRules board
    cdef int crate_count
    cdef Registry boards  # None if the board cannot change


cdef inline int position_among(int* cells, int count, int cell) noexcept nogil:
    """Binary search for a cell that is there."""
    cdef int low = 0, half
    while count > 1:
        half = count // 2
        low += half if cells[low + half] <= cell else 0
        count -= half
    return low


cdef inline Tile* tile_at(StateSpace space, int cell) noexcept nogil:
    cdef Tile* tile = space.tiles + space.cells[cell]
    if not tile.first_variant:
        return tile
    cdef int place = position_among(space.piece_cells, space.piece_cell_count, cell)
    return space.tiles + tile.first_variant + space.piece_numbers[place]


cdef inline int deadline_of(StateSpace space, int cell) noexcept nogil:
    return space.deadlines[cell] if space.deadlines else NEVER
