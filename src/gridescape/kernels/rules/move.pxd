# What one press of a key does: a first step, and then any that the ground makes the player take.
from gridescape.kernels.arrays.cells cimport HORIZON, NEVER
from gridescape.kernels.containers.memory cimport count_work
from gridescape.kernels.rules.recorder cimport Recorder
from gridescape.kernels.rules.space cimport (
    ALLOWED, ENDLESS, FATAL, NOWHERE, ONWARD, State, StateSpace,
)
from gridescape.kernels.rules.step cimport Step, step

# A move is made in place, as copying a state that was just written stalls the processor.
ctypedef struct Outcome:
    Step last  # its state is that after the move
    int ticks
    int latest  # the last tick at which the move may begin, or NEVER if any will do


cdef inline int make_move(
    StateSpace space, State* state, int number, Outcome* outcome, Recorder recorder
) except -1 nogil:
    """Returns ALLOWED, or why the move is illegal at any tick. Searches pass no recorder."""
    cdef int refusal = step(space, state, number, True, &outcome.last, recorder)
    if refusal:
        return refusal
    outcome.ticks, outcome.latest = 0, NEVER
    add_last_step(outcome)
    return slide(space, number, outcome, recorder) if space.has_slides else ALLOWED


cdef inline void add_last_step(Outcome* outcome) noexcept nogil:
    outcome.ticks += outcome.last.ticks
    if outcome.last.deadline != NEVER:
        outcome.latest = min(outcome.latest, outcome.last.deadline - 1 - outcome.ticks)


cdef inline int way_on(StateSpace space, int cell, int way) noexcept nogil:
    """The way of the step that follows one which went this way and ended here, or NOWHERE."""
    cdef int carries = space.tiles[space.cells[cell]].carries
    return way if carries == ONWARD and space.moves[way].is_straight else max(carries, NOWHERE)


cdef inline int slide(StateSpace space, int way, Outcome* outcome, Recorder recorder) except -1 nogil:
    """A move that never ends is found by Brent's method: it comes back to the last milestone."""
    cdef Step following
    cdef State milestone = outcome.last.state
    cdef int refusal, way_at_milestone = way
    cdef unsigned long long steps = 0
    while True:
        way = way_on(space, outcome.last.state.cell, way)
        if way == NOWHERE:
            return ALLOWED
        refusal = step(space, &outcome.last.state, way, False, &following, recorder)
        if refusal:
            return refusal if refusal >= FATAL else ALLOWED
        outcome.last = following
        add_last_step(outcome)
        if way == way_at_milestone and is_same(outcome.last.state, milestone):
            return ENDLESS
        steps += 1
        if not steps & (steps - 1):
            milestone, way_at_milestone = outcome.last.state, way
        if outcome.ticks >= HORIZON // 2:
            with gil:
                raise OverflowError
        count_work(space.budget, 1)


cdef inline bint is_same(State one, State other) noexcept nogil:
    """Within a move, nothing else changes."""
    return one.cell == other.cell and one.board == other.board and one.bag == other.bag
