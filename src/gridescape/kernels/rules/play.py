"""Plays moves under a recorder."""

import cython
from cython import p_int
from cython.cimports.gridescape.kernels.arrays.cells import NEVER
from cython.cimports.gridescape.kernels.containers.memory import count_work, fresh_bytearray, int32s
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.move import Outcome, make_move
from cython.cimports.gridescape.kernels.rules.recorder import Footprint, Note, Recorder
from cython.cimports.gridescape.kernels.rules.space import (
    LOCKED,
    TOO_LATE,
    State,
    StateSpace,
    deadline_of,
)


@cython.final
@cython.cclass
class Play:
    """Plays until a move is refused. Its `refusal` may also be that the start is too late.

    `last_steps` has the step on which the start and each legal move end. The `footprints` and
    `notes` go on through what could be made of the illegal one.
    """

    recorder: Recorder
    last_steps = cython.declare(object, visibility="readonly")
    # The number and the end of each move that does not end on the cell that its letter points to.
    landings = cython.declare(list, visibility="readonly")
    refusal = cython.declare(cython.int, visibility="readonly")
    has_won = cython.declare(cython.bint, visibility="readonly")
    # Where the steps first come closest to a deadline. `spare` is NEVER if they meet none.
    spare = cython.declare(cython.int, visibility="readonly")
    tightest_step = cython.declare(cython.int, visibility="readonly")
    tightest_cell = cython.declare(cython.int, visibility="readonly")

    def __init__(self, space: StateSpace, moves: bytes):
        self.recorder, self.landings, self.spare = Recorder(space), [], NEVER
        buffer = fresh_bytearray(4 * len(moves) + 4)
        last_steps: p_int = int32s(buffer)
        state: State = space.start
        outcome = cython.declare(Outcome)
        made: cython.Py_ssize_t = 0
        last_steps[0] = 0
        self.check_deadlines(space, 0)
        while made < len(moves) and not self.refusal and not is_won(space, state):
            number: cython.int = number_of_letter(space, moves[made])
            self.refusal = make_move(
                space, cython.address(state), number, cython.address(outcome), self.recorder
            )
            self.check_deadlines(space, last_steps[made] + 1)
            if not self.refusal:
                made += 1
                last_steps[made] = self.recorder.steps
                if outcome.last.state.cell != state.cell + space.moves[number].offset:
                    self.landings.append((made, outcome.last.state.cell))
                state = outcome.last.state
            count_work(space.budget, 1)
        self.has_won = is_won(space, state)
        self.last_steps = memoryview(buffer).cast("i")[: made + 1]

    @cython.cfunc
    def check_deadlines(self, space: StateSpace, first: cython.int) -> cython.void:
        """The first step that is too late is the last that is kept."""
        number: cython.int
        cell: cython.int
        for number in range(first, self.recorder.steps + 1):
            footprint: Footprint = self.recorder.footprints[number]
            for cell in [footprint.entered, footprint.cell]:
                deadline: cython.int = deadline_of(space, cell)
                if deadline != NEVER and deadline - 1 - footprint.tick < self.spare:
                    self.spare = deadline - 1 - footprint.tick
                    self.tightest_step, self.tightest_cell = number, cell
            if self.spare < 0:
                self.refusal = TOO_LATE
                self.recorder.rewind(number)
                return

    @property
    def ticks(self):
        return self.recorder.footprints[self.last_steps[len(self.last_steps) - 1]].tick

    def footprints(self):
        """For the start and each step: the cells entered, the cells reached, and the ticks."""
        size: cython.Py_ssize_t = (self.recorder.steps + 1) * cython.sizeof(Footprint)
        numbers = memoryview(self.recorder.footprint_block.data[:size]).cast("i")
        return numbers[0::3], numbers[1::3], numbers[2::3]

    def notes(self):
        self.recorder.rewind(self.recorder.steps)
        note: Note
        found = []
        for note in self.recorder.notes[: self.recorder.note_count]:
            found.append((note.step, note.happening, note.cell, note.detail))
        return found


def forced_doors(space: StateSpace, moves: bytes) -> list:
    """The doors that these moves go through without their keys. Each move must be one step."""
    state: State = space.start
    outcome = cython.declare(Outcome)
    doors = []
    for letter in moves:
        number: cython.int = number_of_letter(space, letter)
        refusal: cython.int = make_move(
            space, cython.address(state), number, cython.address(outcome), None
        )
        if refusal == LOCKED:
            state.cell += space.moves[number].offset
            doors.append(state.cell)
        elif refusal:
            break
        else:
            state = outcome.last.state
    return doors


@cython.cfunc
def number_of_letter(space: StateSpace, letter: cython.char) -> cython.int:
    number: cython.int
    for number in range(space.move_count):
        if space.moves[number].letter == letter:
            return number
    raise ValueError("a move that the rules do not allow")
