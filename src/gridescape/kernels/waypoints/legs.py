"""Walks a plan with the general search, one leg from each waypoint to the next."""

import cython
from cython.cimports.gridescape.kernels.general.best_first import BestFirst, DeadEnds, SearchProblem
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.space import State, StateSpace


@cython.final
@cython.cclass
class Leg(SearchProblem):
    waypoint: cython.int

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_goal(self, state: State) -> cython.bint:
        return state.cell == self.waypoint or is_won(self.space, state)


@cython.final
@cython.cclass
class OffPlan(DeadEnds):
    """On the way to a waypoint, nothing else is picked up or paid for."""

    waypoint: cython.int
    bag: cython.int

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def is_dead(self, state: State) -> cython.int:
        return state.bag != self.bag and state.cell != self.waypoint


def route_through(space: StateSpace, waypoints: list):
    """The moves that take these waypoints in order and then win, or None."""
    state: State = space.start
    tick: cython.int = 0
    legs = []
    for waypoint in [*waypoints, -1]:
        leg, off_plan = Leg(space), OffPlan()
        leg.waypoint = off_plan.waypoint = waypoint
        off_plan.bag = state.bag
        search: BestFirst = BestFirst(leg, None, None if waypoint < 0 else off_plan)
        with cython.nogil:
            node: cython.int = search.run(state, tick)
        if node < 0:
            return None
        legs.append(search.tree.moves_to(node))
        state, tick = search.tree.nodes[node].state, search.tick
        # With moves that take no time, the goal may come before the last waypoint.
        if is_won(space, state):
            break
    return "".join(legs)
