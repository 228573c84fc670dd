"""A* over (stop, what has been used), for many keys or spent ones.

A state is made only where something changes: a key is picked up, or a key is spent on a door.
From there one Dijkstra search over the ways finds the earliest safe arrival at each next change.
Arriving earlier is never worse, and the estimate never overshoots, so the first route to reach the
goal is a shortest one. In the worst case there are 2 ** keys states.
"""

import cython
from cython import longlong, p_int
from cython.cimports.gridescape.kernels.binary_heap import Item, pop, push
from cython.cimports.gridescape.kernels.cells import HORIZON, NEVER
from cython.cimports.gridescape.kernels.hash_table import HashTable, entry
from cython.cimports.gridescape.kernels.memory import Block, Budget, count_work, reserve
from cython.cimports.gridescape.kernels.tour_bound import Estimate
from cython.cimports.gridescape.kernels.waypoint_graph import Way, Ways
from cython.cimports.libc.stdint import uint64_t

# A place is passed freely once `used` has its mark. Entering it before that sets the mark. A lock
# allows this only while `held`, plus the `keys` used, exceeds the `doors` used.
Place = cython.struct(
    mark=uint64_t, keys=uint64_t, doors=uint64_t, held=cython.int, is_lock=cython.bint
)
State = cython.struct(used=uint64_t, place=cython.int, tick=cython.int, parent=cython.int)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bit_count(bits: uint64_t) -> cython.int:
    count: cython.int = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@cython.final
@cython.cclass
class Tour:
    graph: Ways
    estimate: Estimate
    budget: Budget
    index_of: HashTable
    verdicts: HashTable
    accepts: object
    door_marks: uint64_t
    place_block: Block
    state_block: Block
    open_block: Block
    arrival_block: Block
    nearby_block: Block
    places: cython.pointer[Place]
    states: cython.pointer[State]
    arrival: p_int
    nearby: cython.pointer[Item]
    state_count: cython.Py_ssize_t
    open_count: cython.Py_ssize_t

    def __init__(
        self,
        graph: Ways,
        places: list,
        estimate: Estimate,
        budget: Budget,
        accepts=None,
    ):
        """`places` has a (mark, keys, doors, held, is_lock) for each stop and for the start.

        With `accepts`, the goal counts only if that says yes to the marks of the doors opened.
        """
        self.accepts, self.verdicts = accepts, HashTable(budget)
        self.graph, self.estimate, self.budget = graph, estimate, budget
        self.index_of = HashTable(budget)
        self.place_block, self.state_block = Block(budget), Block(budget)
        self.open_block, self.arrival_block = Block(budget), Block(budget)
        self.nearby_block = Block(budget)
        self.places = cython.cast(
            cython.pointer[Place], reserve(self.place_block, graph.places * cython.sizeof(Place))
        )
        self.arrival = cython.cast(p_int, reserve(self.arrival_block, 4 * graph.places + 4))
        self.nearby = cython.cast(
            cython.pointer[Item],
            reserve(self.nearby_block, (graph.first[graph.places] + 2) * cython.sizeof(Item)),
        )
        for index, (mark, keys, doors, held, is_lock) in enumerate(places):
            self.places[index] = Place(mark, keys, doors, held, is_lock)
            self.door_marks |= doors

    def run(self):
        """The places where something changes on a shortest route, in order, or None."""
        goal: cython.int = self.graph.places
        found: cython.Py_ssize_t = -1
        with cython.nogil:
            self.offer(0, goal - 1, 0, -1)
            while self.open_count:
                self.open_count -= 1
                item: Item = pop(
                    cython.cast(cython.pointer[Item], self.open_block.data), self.open_count
                )
                if self.states[item.value].tick != NEVER - cython.cast(
                    cython.int, item.rank & NEVER
                ):
                    continue
                if self.states[item.value].place == goal:
                    found = item.value
                    break
                self.expand(cython.cast(cython.int, item.value))
        if found < 0:
            return None
        order = []
        found = self.states[found].parent
        while found:
            order.append(self.states[found].place)
            found = self.states[found].parent
        return order[::-1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(self, index: cython.int) -> cython.int:
        state: State = self.states[index]
        goal: cython.int = self.graph.places
        first: p_int = self.graph.first
        arrival: p_int = self.arrival
        place: cython.int
        number: cython.int
        for place in range(goal + 1):
            arrival[place] = NEVER
        arrival[state.place] = state.tick
        push(self.nearby, 0, state.tick, state.place)
        count: cython.Py_ssize_t = 1
        while count:
            count -= 1
            item: Item = pop(self.nearby, count)
            tick: cython.int = cython.cast(cython.int, item.rank)
            if tick > arrival[item.value]:
                continue
            if tick >= HORIZON:
                with cython.gil:
                    raise OverflowError
            for number in range(first[item.value], first[item.value + 1]):
                way: Way = self.graph.ways[number]
                if tick + way.length < arrival[way.target] and tick <= way.latest:
                    arrival[way.target] = tick + way.length
                    if way.target != goal and state.used & self.places[way.target].mark:
                        push(self.nearby, count, tick + way.length, way.target)
                        count += 1
            count_work(self.budget, first[item.value + 1] - first[item.value])
        for place in range(goal):
            stop: cython.pointer[Place] = self.places + place
            if arrival[place] == NEVER or state.used & stop.mark or place == goal - 1:
                continue
            if not stop.is_lock or (
                stop.held + bit_count(state.used & stop.keys) > bit_count(state.used & stop.doors)
            ):
                self.offer(state.used | stop.mark, place, arrival[place], index)
        if (
            arrival[goal] != NEVER
            and self.estimate.least_moves(state.used, goal, 0) == 0
            and (self.accepts is None or self.is_accepted(state.used & self.door_marks))
        ):
            self.offer(state.used, goal, arrival[goal], index)
        return count_work(self.budget, goal)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def is_accepted(self, doors: uint64_t) -> cython.int:
        verdict: p_int = entry(self.verdicts, doors, 0)
        if verdict[0] < 0:
            with cython.gil:
                verdict[0] = bool(self.accepts(doors))
        return verdict[0]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(
        self, used: uint64_t, place: cython.int, tick: cython.int, parent: cython.int
    ) -> cython.int:
        count_work(self.budget, 64)
        known: p_int = entry(self.index_of, used, place)
        if known[0] < 0:
            if self.state_count >= NEVER:
                with cython.gil:
                    raise MemoryError
            known[0] = cython.cast(cython.int, self.state_count)
            self.state_count += 1
            self.states = cython.cast(
                cython.pointer[State],
                reserve(self.state_block, self.state_count * cython.sizeof(State)),
            )
        elif self.states[known[0]].tick <= tick:
            return 0
        self.states[known[0]] = State(used, place, tick, parent)
        left: longlong = self.estimate.least_moves(used, place, tick)
        if left < HORIZON and tick + left <= self.estimate.closes[self.estimate.groups]:
            heap = cython.cast(
                cython.pointer[Item],
                reserve(self.open_block, (self.open_count + 1) * cython.sizeof(Item)),
            )
            # Among equals the state that is further along goes first.
            push(heap, self.open_count, (tick + left) << 31 | NEVER - tick, known[0])
            self.open_count += 1
        return 0
