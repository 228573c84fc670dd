from gridescape.kernels.containers.memory cimport Block
from gridescape.kernels.rules.space cimport State, StateSpace

# What can happen in a step. engine/trace.py gives each its name.
cpdef enum Happening:
    JUMP, BREAK, KEY, UNLOCK, DOOR, PORTAL, SWITCH, ON, OFF
    PUSH, PRESS, RELEASE, FILL, SINK, CRUMBLE

ctypedef struct Footprint:
    int entered
    int cell  # where the step ends
    int tick

ctypedef struct Note:
    int step
    int happening
    int cell
    int detail  # where a portal or a push leads, or the signal that goes on or off


cdef class Recorder:
    cdef StateSpace space
    cdef Block footprint_block
    cdef Block note_block
    cdef Footprint* footprints  # the start's, and then one for each step
    cdef Note* notes
    cdef int steps
    cdef int note_count
    cdef void rewind(self, int steps) noexcept nogil
    cdef int note(self, int happening, int cell, int detail) except -1 nogil
    cdef int note_step(self, State before, State after, int entered, int ticks) except -1 nogil
