from libc.stdint cimport uint64_t

from gridescape.kernels.containers.hash_table cimport HashTable, value_of
from gridescape.kernels.containers.memory cimport Block, Budget
from gridescape.kernels.rules.space cimport State

cdef enum:
    PAGE_BITS = 6
    PAGE_MASK = 63


cdef class StateIndex:
    cdef Budget budget
    cdef int count
    cdef int headings
    cdef bint heeds_breaks  # if not, states that differ only in that counter share a number
    cdef bint heeds_jumps
    cdef Py_ssize_t pages_in_layer
    cdef HashTable layers
    cdef HashTable pairs  # numbers each bag and board
    cdef HashTable scattered  # None unless the states are hashed
    cdef State last  # a state of the layer that was used last
    cdef int layer
    cdef Py_ssize_t directory  # where that layer's entries start
    cdef Block directories
    cdef Block pages
    cdef int page_count
    cdef int turn_to_layer(self, State* state) except -1 nogil
    cdef int new_page(self) except -1 nogil


cdef inline int* number_in_page(StateIndex index, Py_ssize_t place) except NULL nogil:
    cdef int* page = <int*>index.directories.data + index.directory + (place >> PAGE_BITS)
    if page[0] < 0:
        page[0] = index.new_page()
    return <int*>index.pages.data + (<Py_ssize_t>page[0] << PAGE_BITS) + (place & PAGE_MASK)


cdef inline int number_of(StateIndex index, State* state) except -1 nogil:
    """A state that is new gets the number that `count` had."""
    if (
        state.bag != index.last.bag
        or (state.breaks != index.last.breaks and index.heeds_breaks)
        or (state.jumps != index.last.jumps and index.heeds_jumps)
        or (state.board != index.last.board and index.scattered is None)
    ):
        index.turn_to_layer(state)
    cdef Py_ssize_t place = <Py_ssize_t>state.cell * index.headings + state.heading
    cdef int* number
    if index.scattered is None:
        number = number_in_page(index, place)
    else:
        number = value_of(index.scattered, <uint64_t>state.board << 33 | place, index.layer)
    if number[0] < 0:
        number[0] = index.count
        index.count += 1
    return number[0]
