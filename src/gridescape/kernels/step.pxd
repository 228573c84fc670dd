# What one move does. This is the only engine code that knows; every search inlines it.
# The tables that it reads are made in engine/tables.py, which says what each field means.
from libc.stdint cimport uint64_t

from gridescape.kernels.cells cimport NEVER, OUTSIDE
from gridescape.kernels.hash_table cimport HashTable
from gridescape.kernels.memory cimport Block, Budget

# Why a move is refused.
cpdef enum:
    ALLOWED = 0
    OFF_MAP = 1
    INTO_WALL = 2
    AGAINST_ONE_WAY = 3
    PAST_CORNER = 4
    LOCKED = 5
    NO_JUMP_LEFT = 6
    TOO_LATE = 7

# What a tile is to the moves that pass beside it.
cpdef enum:
    FRAME = 1
    SOLID = 2

cpdef enum:
    MOST_MOVES = 16
    NO_BAG = -1

ctypedef struct Tile:
    int refusal
    int ways_out
    int bars
    int takes_break
    int is_goal
    int leads_to
    int first_variant
    int bit
    int price
    int held
    int plenty
    int first_key
    int first_door
    int end

ctypedef struct Move:
    int down
    int right
    int offset
    int[2] beside  # offsets
    int ticks
    int barred_by
    int takes_jump
    int opposite  # the number of the move that goes the other way
    char letter

ctypedef struct Quota:
    int first
    int end
    int least

ctypedef struct State:
    int cell
    int bag  # the number of a set of bits: the keys picked up and the doors paid for
    int heading  # the number of the last move plus one, where turns take time; else 0
    int breaks  # used so far
    int jumps  # used so far, where they are limited

ctypedef struct Step:
    State state
    int entered  # not the state's cell, if that is at the far end of a portal
    int ticks
    int deadline
    Tile* tile  # of the cell entered


cdef class PackedTables:
    cdef bytes tiles
    cdef bytes quotas
    cdef Move[MOST_MOVES] moves
    cdef int move_count
    cdef int turn_ticks
    cdef int breaks
    cdef int jumps
    cdef int bit_count
    cdef bint has_costs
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
    cdef int breaks
    cdef int jumps
    cdef bint edge_is_goal
    cdef Quota* quotas
    cdef int quota_count
    cdef State start
    cdef int words  # in a bag
    cdef int bag_count
    cdef Block bag_block
    cdef Block complete_block
    cdef HashTable bag_numbers
    cdef int number_of_bag(self, uint64_t* bits) except -1 nogil
    cdef int bag_after(self, int bag, Tile* tile) except -1 nogil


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


# Bags. Each is stored once, as `words` 64-bit words, and a state holds its number.

cdef inline uint64_t* bits_of(StateSpace space, int bag) noexcept nogil:
    """Valid until the next bag is made."""
    return <uint64_t*>space.bag_block.data + <Py_ssize_t>bag * space.words


cdef inline bint has_bit(uint64_t* bits, int bit) noexcept nogil:
    return bits[bit >> 6] >> (bit & 63) & 1


cdef inline uint64_t part_of_word(int word, int first, int end) noexcept nogil:
    """The bits of this word that lie from `first` up to `end`. There must be some."""
    cdef uint64_t ones = ~<uint64_t>0
    return ones << max(first - 64 * word, 0) & ones >> max(64 * word + 64 - end, 0)


cdef inline int count_bits(uint64_t* bits, int first, int end) noexcept nogil:
    cdef int count = 0, word
    cdef uint64_t sums
    for word in range(first >> 6, (end + 63 >> 6) if first < end else 0):
        # Add up the bits in pairs, then in fours, then in bytes.
        sums = bits[word] & part_of_word(word, first, end)
        sums -= sums >> 1 & 0x5555555555555555ULL
        sums = (sums & 0x3333333333333333ULL) + (sums >> 2 & 0x3333333333333333ULL)
        count += (sums + (sums >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56
    return count


cdef inline void set_bits(uint64_t* bits, int first, int end) noexcept nogil:
    cdef int word
    for word in range(first >> 6, (end + 63 >> 6) if first < end else 0):
        bits[word] |= part_of_word(word, first, end)


cdef inline bint meets_quotas(StateSpace space, uint64_t* bits) noexcept nogil:
    cdef Quota quota
    for quota in space.quotas[:space.quota_count]:
        if count_bits(bits, quota.first, quota.end) < quota.least:
            return False
    return True


# Keys and doors.

cdef inline bint is_waypoint(Tile* tile) noexcept nogil:
    return tile.bit >= 0 or tile.price > 0


cdef inline int keys_in_hand(Tile* tile, uint64_t* bits) noexcept nogil:
    cdef int paid = tile.price * count_bits(bits, tile.first_door, tile.end)
    return tile.held + count_bits(bits, tile.first_key, tile.first_door) - paid


cdef inline bint changes_bag(Tile* tile, uint64_t* bits) noexcept nogil:
    return tile.bit >= 0 and not has_bit(bits, tile.bit)


cdef inline bint admits(Tile* tile, uint64_t* bits) noexcept nogil:
    """The one entry rule, for kept, spent and counted keys."""
    if not tile.price or tile.bit >= 0 and has_bit(bits, tile.bit):
        return True
    return keys_in_hand(tile, bits) >= tile.price


cdef inline void gain(Tile* tile, uint64_t* bits) noexcept nogil:
    """Pick up the key, or pay for the door. Bags with all the keys that can be used are alike."""
    bits[tile.bit >> 6] |= <uint64_t>1 << (tile.bit & 63)
    if tile.plenty and count_bits(bits, tile.first_key, tile.first_door) >= tile.plenty:
        set_bits(bits, tile.first_key, tile.first_door)


cdef inline bint is_harmless(Tile* tile, uint64_t* bits) noexcept nogil:
    """A key is, and so is a door when there are keys for all that are left of its name."""
    cdef int unpaid = tile.end - tile.first_door - count_bits(bits, tile.first_door, tile.end)
    return not tile.price or keys_in_hand(tile, bits) >= tile.price * unpaid


cdef inline int enter(StateSpace space, int bag, Tile* tile) except -2 nogil:
    """The bag after entering a tile, or NO_BAG if that is locked."""
    if not is_waypoint(tile):
        return bag
    if not admits(tile, bits_of(space, bag)):
        return NO_BAG
    return space.bag_after(bag, tile) if changes_bag(tile, bits_of(space, bag)) else bag


# Moves.

cdef inline int deadline_of(StateSpace space, int cell) noexcept nogil:
    return space.deadlines[cell] if space.deadlines else NEVER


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
    StateSpace space, State* state, int tick, int number, Step* result
) except -1 nogil:
    """Make the move with this number at a tick. Returns ALLOWED, or why it is refused."""
    cdef int refusal = travel(space, state.cell, number, result)
    if refusal:
        return refusal
    result.state.breaks = state.breaks + result.tile.takes_break
    if result.state.breaks > space.breaks:
        return INTO_WALL
    result.state.jumps = state.jumps + space.moves[number].takes_jump
    if result.state.jumps > space.jumps:
        return NO_JUMP_LEFT
    result.state.heading = number + 1 if space.turn_ticks else 0
    if state.heading and state.heading != result.state.heading:
        result.ticks += space.turn_ticks
    if tick + result.ticks >= result.deadline:
        return TOO_LATE
    result.state.bag = enter(space, state.bag, result.tile)
    return LOCKED if result.state.bag == NO_BAG else ALLOWED


# The goal.

cdef inline bint is_goal_cell(StateSpace space, int cell) noexcept nogil:
    cdef unsigned char* cells = space.cells
    if space.edge_is_goal:
        return OUTSIDE in (
            cells[cell - 1], cells[cell + 1], cells[cell - space.stride], cells[cell + space.stride]
        )
    return space.tiles[cells[cell]].is_goal


cdef inline bint is_complete(StateSpace space, int bag) noexcept nogil:
    """Whether the bag has all that the goal asks for."""
    return space.complete_block.data[bag]


cdef inline bint is_won(StateSpace space, int cell, int bag) noexcept nogil:
    return is_goal_cell(space, cell) and is_complete(space, bag)
