"""Plays moves with `step`, and keeps what it says about each."""

from collections import namedtuple

import cython
from cython import p_int
from cython.cimports.gridescape.kernels.cells import EXIT, FLOOR, HORIZON, NEVER
from cython.cimports.gridescape.kernels.memory import count_work, fresh_bytearray, int32s
from cython.cimports.gridescape.kernels.step import (
    ALLOWED,
    LOCKED,
    TOO_LATE,
    State,
    StateSpace,
    Step,
    deadline_of,
    is_won,
    step,
)

# The number of a move and the cell that it enters.
Entry = namedtuple("Entry", "step cell changes_bag is_forced")


@cython.final
@cython.cclass
class Play:
    """Plays until a move is refused. With `forces_doors`, neither a lock nor the goal stops it,
    and only `notable` is to be relied on.

    `cells` and `ticks` hold an int32 for the start and for each move that was made. `notable` has
    an Entry for each move that enters more than floor or takes a jump.
    """

    cells = cython.declare(object, visibility="readonly")
    ticks = cython.declare(object, visibility="readonly")
    notable = cython.declare(list, visibility="readonly")
    refusal = cython.declare(cython.int, visibility="readonly")
    has_won = cython.declare(cython.bint, visibility="readonly")
    # Where the moves first come closest to a deadline. `spare` is NEVER if they meet none.
    spare = cython.declare(cython.int, visibility="readonly")
    tightest_step = cython.declare(cython.Py_ssize_t, visibility="readonly")
    tightest_cell = cython.declare(cython.int, visibility="readonly")
    tightest_tick = cython.declare(cython.int, visibility="readonly")

    def __init__(self, space: StateSpace, moves: bytes, forces_doors: cython.bint):
        cell_buffer, tick_buffer = (fresh_bytearray(4 * len(moves) + 4) for _ in range(2))
        cells: p_int = int32s(cell_buffer)
        ticks: p_int = int32s(tick_buffer)
        state: State = space.start
        result = cython.declare(Step)
        made: cython.Py_ssize_t = 0
        letter: cython.char
        self.notable, self.spare = [], NEVER
        cells[0], ticks[0] = state.cell, 0
        self.note_deadline(space, state.cell, 0, 0)
        if self.spare < 0:
            self.refusal, moves = TOO_LATE, b""
        elif state.bag:
            self.notable.append(Entry(0, state.cell, True, False))
        for letter in moves:
            if not forces_doors and is_won(space, state.cell, state.bag):
                break
            move: cython.int = number_of_letter(space, letter)
            refusal: cython.int = step(
                space, cython.address(state), ticks[made], move, cython.address(result)
            )
            if refusal == LOCKED and forces_doors:
                result.state = State(result.entered, state.bag, 0, state.breaks, state.jumps)
            elif refusal != ALLOWED:
                self.refusal = refusal
                if refusal == TOO_LATE:
                    self.note_step(
                        space, cython.address(result), made + 1, ticks[made] + result.ticks
                    )
                break
            made += 1
            cells[made], ticks[made] = result.state.cell, ticks[made - 1] + result.ticks
            if ticks[made] >= HORIZON:
                raise OverflowError
            self.note_step(space, cython.address(result), made, ticks[made])
            if space.cells[result.entered] not in (FLOOR, EXIT) or result.state.jumps > state.jumps:
                changed = result.state.bag != state.bag
                self.notable.append(Entry(made, result.entered, changed, refusal == LOCKED))
            state = result.state
            count_work(space.budget, 1)
        self.has_won = is_won(space, state.cell, state.bag)
        self.cells = memoryview(cell_buffer).cast("i")[: made + 1]
        self.ticks = memoryview(tick_buffer).cast("i")[: made + 1]

    @cython.cfunc
    def note_step(
        self,
        space: StateSpace,
        result: cython.pointer[Step],
        number: cython.Py_ssize_t,
        tick: cython.int,
    ) -> cython.void:
        self.note_deadline(space, result.entered, number, tick)
        self.note_deadline(space, result.state.cell, number, tick)

    @cython.cfunc
    def note_deadline(
        self, space: StateSpace, cell: cython.int, number: cython.Py_ssize_t, tick: cython.int
    ) -> cython.void:
        deadline: cython.int = deadline_of(space, cell)
        if deadline != NEVER and deadline - 1 - tick < self.spare:
            self.spare = deadline - 1 - tick
            self.tightest_step, self.tightest_cell, self.tightest_tick = number, cell, tick


@cython.cfunc
def number_of_letter(space: StateSpace, letter: cython.char) -> cython.int:
    number: cython.int
    for number in range(space.move_count):
        if space.moves[number].letter == letter:
            return number
    raise ValueError("a move that the rules do not allow")
