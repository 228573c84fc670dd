cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from gridescape.kernels.containers.memory cimport Block, Budget, reserve

ctypedef struct Slot:
    uint64_t key
    int tag
    int value  # -1 in an empty slot


cdef class HashTable:
    cdef Budget budget
    cdef Block block
    cdef Slot* slots
    cdef int bits
    cdef Py_ssize_t count
    cdef int double(self) except -1 nogil


@cython.final
cdef class Registry:
    cdef HashTable numbers
    cdef Block block
    cdef Py_ssize_t words
    cdef int count
    cdef int number_of_draft(self) except -1 nogil


cdef inline Slot* slot_of(HashTable table, uint64_t key, int tag) noexcept nogil:
    cdef uint64_t mixed = (key ^ key >> 32) * 0x9E3779B97F4A7C15ULL + <uint64_t>tag
    cdef uint64_t index = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93ULL >> (64 - table.bits)
    cdef Slot* slot = table.slots + index
    while slot.value >= 0 and (slot.key != key or slot.tag != tag):
        index = (index + 1) & ((<uint64_t>1 << table.bits) - 1)
        slot = table.slots + index
    return slot


cdef inline int* value_of(HashTable table, uint64_t key, int tag) except NULL nogil:
    """The value stored for (key, tag). If it is -1, the caller must store one of 0 or more."""
    if table.count * 10 >= (<Py_ssize_t>7 << table.bits):
        table.double()
    cdef Slot* slot = slot_of(table, key, tag)
    if slot.value < 0:
        slot.key = key
        slot.tag = tag
        table.count += 1
    return &slot.value


cdef inline uint64_t* record_at(Registry registry, int number) noexcept nogil:
    """Valid until the next record is made."""
    return <uint64_t*>registry.block.data + number * registry.words


cdef inline uint64_t* draft_from(Registry registry, int number) noexcept nogil:
    """A copy of a record, to be changed and then numbered."""
    cdef uint64_t* draft = record_at(registry, registry.count)
    return <uint64_t*>memcpy(draft, record_at(registry, number), 8 * registry.words)
