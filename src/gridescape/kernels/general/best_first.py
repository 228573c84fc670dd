"""The general search for a route: Dijkstra's over every state or, with a lower bound, A*.

Arriving earlier is never worse, so each state is settled once, at its earliest tick. Nor is it
ever worse to have used fewer breaks or jumps. So one of those two counters is left out of the
state's number, and a later arrival counts only if it has used fewer than all earlier ones.
Time and memory are linear in the states that are reached, at about 50 bytes each.
"""

import cython
from cython.cimports.gridescape.kernels.arrays.cells import HORIZON, NEVER
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, reserve
from cython.cimports.gridescape.kernels.containers.radix_heap import (
    RadixHeap,
    dequeue,
    enqueue,
    enqueue_first,
)
from cython.cimports.gridescape.kernels.general.search_tree import SearchTree, add_node
from cython.cimports.gridescape.kernels.general.state_index import StateIndex, number_of
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.move import Outcome, make_move
from cython.cimports.gridescape.kernels.rules.space import (
    MOST_MOVES,
    State,
    StateSpace,
    deadline_of,
)


@cython.cclass
class SearchProblem:
    """The successors and the goal of a search. Here they are those of the game."""

    def __init__(self, space: StateSpace):
        self.space = space

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def successors(
        self, state: cython.pointer[State], tick: cython.int, found: cython.pointer[Successor]
    ) -> cython.int:
        """Returns their number."""
        count: cython.int = 0
        move: cython.int
        for move in range(self.space.move_count):
            outcome: cython.pointer[Outcome] = cython.address(found[count].outcome)
            if not make_move(self.space, state, move, outcome, None) and tick <= outcome.latest:
                found[count].tick, found[count].move = tick + outcome.ticks, move
                count += 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_goal(self, state: State) -> cython.bint:
        return is_won(self.space, state)


@cython.cclass
class LowerBound:
    """No move may lower it by more than its own ticks. HORIZON says that there is no way."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def ticks_left(self, state: State) -> cython.int:
        return 0


@cython.cclass
class DeadEnds:
    """It must never call a state dead from which the goal can be reached."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def is_dead(self, state: State) -> cython.int:
        return False


@cython.final
@cython.cclass
class BestFirst:
    def __init__(
        self,
        problem: SearchProblem,
        bound: LowerBound | None = None,
        dead_ends: DeadEnds | None = None,
    ):
        space: StateSpace = problem.space
        self.problem, self.bound, self.dead_ends = problem, bound, dead_ends
        self.queue, self.label_block = RadixHeap(space.budget), Block(space.budget)
        self.counts_breaks = space.breaks >= space.jumps
        self.index, self.tree = StateIndex(space), SearchTree(space)
        self.index.heeds_breaks, self.index.heeds_jumps = not self.counts_breaks, self.counts_breaks

    def route(self):
        """The moves of a shortest route from the world's start, or None."""
        with cython.nogil:
            node: cython.int = self.run(self.problem.space.start, 0)
        return None if node < 0 else self.tree.moves_to(node)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def label_number(self, state: cython.pointer[State]) -> cython.int:
        known: cython.Py_ssize_t = self.index.count
        number: cython.int = number_of(self.index, state)
        if number == known:
            size: cython.Py_ssize_t = (known + 1) * cython.sizeof(Label)
            self.labels = cython.cast(cython.pointer[Label], reserve(self.label_block, size))
            self.labels[number] = Label(NEVER, NEVER, NEVER)
        return number

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(self, arrival: cython.pointer[Successor], parent: cython.int) -> cython.int:
        state: cython.pointer[State] = cython.address(arrival.outcome.last.state)
        number: cython.int = self.label_number(state)
        label: cython.pointer[Label] = self.labels + number
        used: cython.int = state.breaks if self.counts_breaks else state.jumps
        if used >= label.fewest_settled or (used >= label.used and arrival.tick >= label.tick):
            return 0
        label.tick, label.used = arrival.tick, used
        if self.dead_ends is not None and self.dead_ends.is_dead(state[0]):
            return 0
        left: cython.uint = 0 if self.bound is None else self.bound.ticks_left(state[0])
        if left >= HORIZON:
            return 0
        node: cython.int = add_node(self.tree, state, parent, arrival.move)
        if self.bound is None:
            return enqueue(self.queue, arrival.tick, node)
        # Among equals the newest goes first, as it is further along.
        return enqueue_first(self.queue, left + arrival.tick, node)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def run(self, start: State, tick: cython.int) -> cython.int:
        """The first node that is a goal, or -1."""
        found = cython.declare(Successor[MOST_MOVES])
        index: cython.int
        found[0].outcome.last.state, found[0].tick, found[0].move = start, tick, 0
        if tick < deadline_of(self.problem.space, start.cell):
            self.offer(found, -1)
        while self.queue.count:
            node: cython.int = dequeue(self.queue)
            state: State = self.tree.nodes[node].state
            number: cython.int = self.label_number(cython.address(state))
            label: cython.pointer[Label] = self.labels + number
            used: cython.int = state.breaks if self.counts_breaks else state.jumps
            if used >= label.fewest_settled:
                continue
            label.fewest_settled = used
            self.tick = self.queue.rank - (
                0 if self.bound is None else self.bound.ticks_left(state)
            )
            if self.tick >= HORIZON:
                with cython.gil:
                    raise OverflowError
            if self.problem.is_goal(state):
                return node
            for index in range(self.problem.successors(cython.address(state), self.tick, found)):
                self.offer(found + index, node)
            count_work(self.index.budget, 4 * self.problem.space.move_count)
        return -1
