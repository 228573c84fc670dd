"""The cells that some run enters, by a search of every state in a world with no deadlines."""

import cython
from cython.cimports.gridescape.kernels.containers.memory import int32s
from cython.cimports.gridescape.kernels.general.best_first import (
    BestFirst,
    SearchProblem,
    Successor,
)
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.move import Outcome, make_move
from cython.cimports.gridescape.kernels.rules.recorder import Footprint, Recorder
from cython.cimports.gridescape.kernels.rules.space import State, StateSpace


@cython.final
@cython.cclass
class Coverage(SearchProblem):
    """Its goal is met once no cell is `missing`, so it seldom needs the last state."""

    recorder: Recorder
    entered: cython.p_uchar
    missing: cython.p_int
    missing_count: cython.Py_ssize_t
    ends_at_goal: cython.bint

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def successors(
        self, state: cython.pointer[State], tick: cython.int, found: cython.pointer[Successor]
    ) -> cython.int:
        count: cython.int = 0
        move: cython.int
        footprint: Footprint
        has_ended: cython.bint = self.ends_at_goal and is_won(self.space, state[0])
        for move in range(0 if has_ended else self.space.move_count):
            self.recorder.rewind(0)
            outcome: cython.pointer[Outcome] = cython.address(found[count].outcome)
            if not make_move(self.space, state, move, outcome, self.recorder):
                for footprint in self.recorder.footprints[: self.recorder.steps + 1]:
                    self.entered[footprint.entered] = self.entered[footprint.cell] = True
                found[count].tick, found[count].move = tick + outcome.ticks, move
                count += 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_goal(self, state: State) -> cython.bint:
        while self.missing_count > 0 and self.entered[self.missing[self.missing_count - 1]]:
            self.missing_count -= 1
        return not self.missing_count


def entered_cells(space: StateSpace, ends_at_goal: cython.bint, sought: bytes | None) -> bytearray:
    """1 for each of them. If some int32 cells are `sought`, the rest may be left out."""
    result, coverage = bytearray(space.size), Coverage(space)
    coverage.recorder, coverage.entered = Recorder(space), result
    coverage.missing, coverage.missing_count = (
        int32s(sought),
        -1 if sought is None else len(sought) // 4,
    )
    coverage.entered[space.start.cell], coverage.ends_at_goal = True, ends_at_goal
    BestFirst(coverage).route()
    return result
