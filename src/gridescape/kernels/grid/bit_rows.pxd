# Turns the cells of a row into bits, for the searches that move many cells at a time.
from gridescape.kernels.arrays.cells cimport FLOOR
from libc.stdint cimport uint64_t


cdef inline uint64_t little_endian(unsigned char* b) noexcept nogil:
    """Compilers turn this into one load."""
    cdef uint64_t low = b[0] | b[1] << 8 | b[2] << 16 | <uint64_t>b[3] << 24
    cdef uint64_t high = b[4] | b[5] << 8 | b[6] << 16 | <uint64_t>b[7] << 24
    return low | high << 32


cdef inline uint64_t trait_bits(
    unsigned char* cells, unsigned char* traits, int trait, int count
) noexcept nogil:
    """A bit for each of up to 64 cells, set if it has the trait. A wall must have no trait."""
    cdef uint64_t lowest = 0x0101010101010101, gather = 0x0102040810204080
    cdef uint64_t bits = 0, every = 0, eight
    cdef int index, known = count & ~7
    for index in range(count // 8):
        eight = little_endian(cells + 8 * index)
        bits |= eight * gather >> 56 << 8 * index
        every |= eight
    if not traits[FLOOR] & trait:
        bits = 0
    # That holds for walls and floor, which are 0 and 1. Anything else must be looked up.
    if every & ~lowest:
        bits = known = 0
    for index in range(known, count):
        bits |= <uint64_t>(traits[cells[index]] & trait != 0) << index
    return bits
