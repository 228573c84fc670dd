# Keys and doors. A bag is a set of bits that is stored once, and a state holds its number.
from libc.stdint cimport uint64_t
from libc.string cimport memmove

from gridescape.kernels.containers.hash_table cimport draft_from, record_at
from gridescape.kernels.rules.space cimport NO_BAG, Quota, StateSpace, Tile


cdef inline uint64_t* bits_of(StateSpace space, int bag) noexcept nogil:
    """Valid until the next bag is made. The word after them says whether the bag is complete."""
    return record_at(space.bags, bag)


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


cdef inline int number_of_bag(StateSpace space, uint64_t* bits) except -1 nogil:
    cdef uint64_t* draft = record_at(space.bags, space.bags.count)
    memmove(draft, bits, 8 * space.words)
    draft[space.words] = meets_quotas(space, draft)
    return space.bags.number_of_draft()


cdef inline int bag_with(StateSpace space, int bag, Tile* tile) except -1 nogil:
    cdef uint64_t* bits = draft_from(space.bags, bag)
    gain(tile, bits)
    return number_of_bag(space, bits)


cdef inline int enter(StateSpace space, int bag, Tile* tile) except -2 nogil:
    """The bag after entering a tile, or NO_BAG if that is locked."""
    if not is_waypoint(tile):
        return bag
    if not admits(tile, bits_of(space, bag)):
        return NO_BAG
    return bag_with(space, bag, tile) if changes_bag(tile, bits_of(space, bag)) else bag
