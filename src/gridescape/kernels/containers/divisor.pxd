# Division by a number that stays the same, as a multiplication, which is several times quicker.
from libc.stdint cimport uint64_t

ctypedef struct Divisor:
    uint64_t factor
    int shift


cdef inline Divisor divisor_of(int number) noexcept nogil:
    """The factor is rounded up by so little that each quotient of a number below 2**31 is exact."""
    cdef int shift = 31
    while <uint64_t>1 << (shift - 31) < <uint64_t>number:
        shift += 1
    return Divisor((<uint64_t>1 << shift) // <uint64_t>number + 1, shift)


cdef inline Py_ssize_t quotient(uint64_t number, Divisor divisor) noexcept nogil:
    return number * divisor.factor >> divisor.shift
