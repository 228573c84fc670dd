"""A* over (waypoint, bag), for bags of up to 64 bits.

A state is made only where the bag changes: a key is picked up, or a door is paid for. From there
one Dijkstra search over the edges finds the earliest safe arrival at each next change. Arriving
earlier is never worse, and the bound never overshoots, so the first route to reach the goal is a
shortest one. In the worst case there are 2 ** bits states.
"""

import cython
from cython import longlong, p_int
from cython.cimports.gridescape.kernels.binary_heap import Item, pop, push
from cython.cimports.gridescape.kernels.cells import HORIZON, NEVER
from cython.cimports.gridescape.kernels.hash_table import HashTable, value_of
from cython.cimports.gridescape.kernels.memory import Block, Budget, count_work, reserve
from cython.cimports.gridescape.kernels.step import (
    Tile,
    admits,
    bits_of,
    gain,
    meets_quotas,
    part_of_word,
    tile_at,
)
from cython.cimports.gridescape.kernels.tour_bound import TourBound
from cython.cimports.gridescape.kernels.waypoint_graph import Edge, WaypointGraph
from cython.cimports.libc.stdint import uint64_t

# Any bit of `opened_by` lets the player pass with no change, which is quicker to test than the
# entry rule. Only a door that `needs_several` kept keys has no such bits.
Waypoint = cython.struct(tile=cython.pointer[Tile], opened_by=uint64_t, needs_several=cython.bint)
State = cython.struct(bag=uint64_t, node=cython.int, tick=cython.int, parent=cython.int)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_passable(waypoint: cython.pointer[Waypoint], bag: uint64_t) -> cython.bint:
    if waypoint.needs_several:
        return admits(waypoint.tile, cython.address(bag))
    return bag & waypoint.opened_by != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def rank_of(total: longlong, tick: cython.int) -> uint64_t:
    """Among equal totals, the state that is further along goes first."""
    return total << 31 | NEVER - tick


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def tick_of(rank: uint64_t) -> cython.int:
    return NEVER - cython.cast(cython.int, rank & NEVER)


@cython.final
@cython.cclass
class WaypointSearch:
    graph: WaypointGraph
    bound: TourBound
    budget: Budget
    index_of: HashTable
    waypoint_block: Block
    state_block: Block
    open_block: Block
    arrival_block: Block
    nearby_block: Block
    waypoints: cython.pointer[Waypoint]
    states: cython.pointer[State]
    arrival: p_int
    nearby: cython.pointer[Item]
    state_count: cython.Py_ssize_t
    open_count: cython.Py_ssize_t

    def __init__(self, graph: WaypointGraph, bound: TourBound):
        budget: Budget = graph.space.budget
        self.graph, self.bound, self.budget = graph, bound, budget
        self.index_of = HashTable(budget)
        self.waypoint_block, self.state_block = Block(budget), Block(budget)
        self.open_block, self.arrival_block = Block(budget), Block(budget)
        self.nearby_block = Block(budget)
        self.waypoints = cython.cast(
            cython.pointer[Waypoint],
            reserve(self.waypoint_block, (graph.nodes + 1) * cython.sizeof(Waypoint)),
        )
        self.arrival = cython.cast(p_int, reserve(self.arrival_block, 4 * graph.nodes + 4))
        self.nearby = cython.cast(
            cython.pointer[Item],
            reserve(self.nearby_block, (graph.edge_count + 2) * cython.sizeof(Item)),
        )
        node: cython.int
        for node in range(graph.nodes - 1):
            tile: cython.pointer[Tile] = tile_at(graph.space, graph.cells[node])
            if tile.bit >= 0:
                self.waypoints[node] = Waypoint(
                    tile, part_of_word(0, tile.bit, tile.bit + 1), False
                )
            else:
                keys: uint64_t = part_of_word(0, tile.first_key, tile.first_door)
                self.waypoints[node] = Waypoint(tile, keys, tile.price - tile.held > 1)
        self.waypoints[graph.nodes] = Waypoint(cython.NULL, 0, False)  # nothing passes the goal

    def run(self):
        """The (cell, bag) after each change on a shortest route, in order, or None."""
        goal: cython.int = self.graph.nodes
        found: cython.Py_ssize_t = -1
        with cython.nogil:
            self.offer(bits_of(self.graph.space, self.graph.space.start.bag)[0], goal - 1, 0, -1)
            while self.open_count:
                self.open_count -= 1
                item: Item = pop(
                    cython.cast(cython.pointer[Item], self.open_block.data), self.open_count
                )
                if self.states[item.value].tick != tick_of(item.rank):
                    continue
                if self.states[item.value].node == goal:
                    found = item.value
                    break
                self.expand(cython.cast(cython.int, item.value))
        if found < 0:
            return None
        order = []
        found = self.states[found].parent
        while found:
            order.append((self.graph.cells[self.states[found].node], self.states[found].bag))
            found = self.states[found].parent
        return order[::-1]

    def passable(self, bag: uint64_t) -> list:
        """The cells of the waypoints that this bag passes with no change."""
        return [
            self.graph.cells[node]
            for node in range(self.graph.nodes - 1)
            if is_passable(self.waypoints + node, bag)
        ]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(self, index: cython.int) -> cython.int:
        state: State = self.states[index]
        goal: cython.int = self.graph.nodes
        first: p_int = self.graph.first
        arrival: p_int = self.arrival
        node: cython.int
        number: cython.int
        for node in range(goal + 1):
            arrival[node] = NEVER
        arrival[state.node] = state.tick
        push(self.nearby, 0, state.tick, state.node)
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
                edge: Edge = self.graph.edges[number]
                if tick + edge.length < arrival[edge.target] and tick <= edge.latest:
                    arrival[edge.target] = tick + edge.length
                    if is_passable(self.waypoints + edge.target, state.bag):
                        push(self.nearby, count, tick + edge.length, edge.target)
                        count += 1
            count_work(self.budget, first[item.value + 1] - first[item.value])
        for node in range(goal - 1):
            waypoint: cython.pointer[Waypoint] = self.waypoints + node
            if arrival[node] == NEVER or state.bag & waypoint.opened_by or waypoint.tile.bit < 0:
                continue
            bag: uint64_t = state.bag
            if admits(waypoint.tile, cython.address(bag)):
                gain(waypoint.tile, cython.address(bag))
                self.offer(bag, node, arrival[node], index)
        if arrival[goal] != NEVER and meets_quotas(self.graph.space, cython.address(state.bag)):
            self.offer(state.bag, goal, arrival[goal], index)
        return count_work(self.budget, goal)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(
        self, bag: uint64_t, node: cython.int, tick: cython.int, parent: cython.int
    ) -> cython.int:
        count_work(self.budget, 32)
        known: p_int = value_of(self.index_of, bag, node)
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
        self.states[known[0]] = State(bag, node, tick, parent)
        left: longlong = self.bound.least_ticks(bag, node, tick)
        if left < HORIZON and tick + left <= self.bound.closes[self.bound.groups]:
            heap = cython.cast(
                cython.pointer[Item],
                reserve(self.open_block, (self.open_count + 1) * cython.sizeof(Item)),
            )
            push(heap, self.open_count, rank_of(tick + left, tick), known[0])
            self.open_count += 1
        return 0
