"""The cells that some run enters, by a search of every state in a world with no deadlines."""

import cython
from cython.cimports.gridescape.kernels.general.best_first import BestFirst, Problem, Successor
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.move import Outcome, make_move
from cython.cimports.gridescape.kernels.rules.recorder import Footprint, Recorder
from cython.cimports.gridescape.kernels.rules.space import State, StateSpace


@cython.final
@cython.cclass
class Coverage(Problem):
    """It has no goal, so the search goes on to the last state."""

    recorder: Recorder
    entered: cython.p_uchar

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def successors(
        self, state: State, tick: cython.int, found: cython.pointer[Successor]
    ) -> cython.int:
        outcome = cython.declare(Outcome)
        count: cython.int = 0
        move: cython.int
        footprint: Footprint
        for move in range(0 if is_won(self.space, state) else self.space.move_count):
            self.recorder.rewind(0)
            if not make_move(self.space, state, move, cython.address(outcome), self.recorder):
                for footprint in self.recorder.footprints[: self.recorder.steps + 1]:
                    self.entered[footprint.entered] = self.entered[footprint.cell] = True
                found[count] = Successor(outcome.state, tick + outcome.ticks, move)
                count += 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_goal(self, state: State) -> cython.bint:
        return False


def entered_cells(space: StateSpace) -> bytearray:
    """1 for each of them."""
    result, coverage = bytearray(space.size), Coverage(space)
    coverage.recorder, coverage.entered = Recorder(space), result
    coverage.entered[space.start.cell] = True
    BestFirst(coverage).route()
    return result
