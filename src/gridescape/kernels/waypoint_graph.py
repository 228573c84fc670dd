"""Reduces a grid to the edges between its waypoints (key and door cells), its start and its goal.

An edge passes no other waypoint, so using it needs no key. Under deadlines the shortest way may
close before a longer one, so every way that allows a later departure than all shorter ones is
kept: the search re-enters a cell whenever it gets there with more time to spare.
It costs one search of the grid for each waypoint.
"""

import cython
from cython import p_int, p_uchar
from cython.cimports.gridescape.kernels.cells import (
    BARRED,
    DOOR,
    GOAL,
    HORIZON,
    KEY,
    NEVER,
    offset_of,
)
from cython.cimports.gridescape.kernels.memory import Block, count_work, fill, int32s, reserve
from cython.cimports.gridescape.kernels.radix_heap import RadixHeap, dequeue, enqueue
from cython.cimports.gridescape.kernels.step import (
    ALLOWED,
    StateSpace,
    Step,
    deadline_of,
    is_goal_cell,
    is_waypoint,
    position_among,
    tile_at,
    travel,
)
from cython.cimports.libc.string import memmove

Arrival = cython.struct(cell=cython.int, latest=cython.int)


@cython.cclass
class WaypointGraph:
    def __init__(self, space: StateSpace, cells: bytes):
        """`cells` holds the waypoints in ascending order, then the start, as int32."""
        self.space, self.cell_buffer = space, cells
        self.cells, self.nodes = int32s(cells), len(cells) // 4
        self.first_block, self.edge_block = Block(space.budget), Block(space.budget)
        self.latest_block, self.recorded_block = Block(space.budget), Block(space.budget)
        self.first = cython.cast(p_int, reserve(self.first_block, 4 * self.nodes + 8))
        self.recorded = cython.cast(p_int, reserve(self.recorded_block, 4 * self.nodes + 4))
        self.latest = cython.cast(
            p_int, reserve(self.latest_block, 4 * cython.cast(cython.Py_ssize_t, space.size))
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def begin(self, node: cython.int) -> cython.int:
        self.first[node] = self.edge_count
        fill(self.recorded, self.nodes + 1, -1, self.space.budget)
        return fill(self.latest, self.space.size, -1, self.space.budget)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def record(self, target: cython.int, length: cython.int, latest: cython.int) -> cython.int:
        if latest > self.recorded[target]:
            self.recorded[target] = latest
            size: cython.Py_ssize_t = self.edge_count * cython.sizeof(Edge) + cython.sizeof(Edge)
            self.edges = cython.cast(cython.pointer[Edge], reserve(self.edge_block, size))
            self.edges[self.edge_count] = Edge(target, length, latest)
            self.edge_count += 1
            self.longest_edge = max(self.longest_edge, length)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def finish(self) -> cython.void:
        self.first[self.nodes] = self.first[self.nodes + 1] = self.edge_count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def latest_to_arrive(deadline: cython.int, length: cython.int) -> cython.int:
    return NEVER if deadline == NEVER else deadline - 1 - length


def connect(graph: WaypointGraph) -> None:
    """Find the edges by Dijkstra's search, for any moves whose ticks depend on the map alone."""
    space: StateSpace = graph.space
    arrival_block: Block = Block(space.budget)
    result = cython.declare(Step)
    node: cython.int
    move: cython.int
    for node in range(graph.nodes):
        queue: RadixHeap = RadixHeap(space.budget)
        with cython.nogil:
            graph.begin(node)
            arrivals = cython.cast(cython.pointer[Arrival], reserve(arrival_block, 8))
            source: cython.int = graph.cells[node]
            arrivals[0] = Arrival(source, latest_to_arrive(deadline_of(space, source), 0))
            count: cython.Py_ssize_t = 1
            enqueue(queue, 0, 0)
            while queue.count:
                here: Arrival = arrivals[dequeue(queue)]
                if here.latest <= graph.latest[here.cell]:
                    continue
                graph.latest[here.cell] = here.latest
                length: cython.int = queue.rank
                if length >= HORIZON:
                    graph.longest_edge = HORIZON
                    break
                if here.cell != source and is_waypoint(tile_at(space, here.cell)):
                    target: cython.int = position_among(graph.cells, graph.nodes - 1, here.cell)
                    graph.record(target, length, here.latest)
                    continue
                if is_goal_cell(space, here.cell):
                    graph.record(graph.nodes, length, here.latest)
                arrivals = cython.cast(
                    cython.pointer[Arrival], reserve(arrival_block, 8 * (count + space.move_count))
                )
                for move in range(space.move_count):
                    if travel(space, here.cell, move, cython.address(result)) == ALLOWED:
                        latest: cython.int = latest_to_arrive(
                            result.deadline, length + result.ticks
                        )
                        if min(latest, here.latest) > graph.latest[result.state.cell]:
                            arrivals[count] = Arrival(result.state.cell, min(latest, here.latest))
                            enqueue(queue, length + result.ticks, cython.cast(cython.int, count))
                            count += 1
                count_work(space.budget, space.move_count)
    graph.finish()


def connect_straight(graph: WaypointGraph, open_ground: bytearray) -> None:
    """Find the edges breadth first, for the four straight moves of one tick each."""
    ground: p_uchar = open_ground
    deadlines: p_int = graph.space.deadlines
    stride: cython.int = graph.space.stride
    latest: p_int = graph.latest
    queued: Block = Block(graph.space.budget)
    node: cython.int
    direction: cython.int
    index: cython.Py_ssize_t
    with cython.nogil:
        for node in range(graph.nodes):
            graph.begin(node)
            queue: p_int = cython.cast(p_int, reserve(queued, 4))
            queue[0] = graph.cells[node]
            latest[queue[0]] = deadlines[queue[0]] - 1 if deadlines else NEVER
            count: cython.Py_ssize_t = latest[queue[0]] >= 0
            length: cython.int = 0
            while count:
                queue = cython.cast(p_int, reserve(queued, 20 * count + 4))
                end: cython.Py_ssize_t = count
                for index in range(count):
                    # Neighbours differ in parity, so no later layer has touched this label.
                    cell: cython.int = queue[index]
                    spare: cython.int = latest[cell]
                    here: cython.int = ground[cell]
                    if here & (KEY | DOOR) and length:
                        graph.record(
                            position_among(graph.cells, graph.nodes - 1, cell), length, spare
                        )
                        continue
                    if here & GOAL:
                        graph.record(graph.nodes, length, spare)
                    for direction in range(4):
                        beside: cython.int = cell + offset_of(direction, stride)
                        left: cython.int = spare
                        if deadlines:
                            left = min(spare, deadlines[beside] - length - 2)
                        # No branches: in a maze they could not be predicted.
                        better: cython.bint = (
                            (ground[beside] != 0)
                            & (here & BARRED << direction == 0)
                            & (left > latest[beside])
                        )
                        latest[beside] += better * (
                            left - cython.cast(cython.longlong, latest[beside])
                        )
                        queue[end] = beside
                        end += better
                count_work(graph.space.budget, count)
                memmove(queue, queue + count, 4 * (end - count))
                count = end - count
                length += 1
        graph.finish()


def fill_dead_ends(
    open_ground: bytearray, stride: cython.int, start: cython.int, sought: cython.int
) -> None:
    """Wall up the blind alleys that hold neither the start nor a `sought` trait. Linear time.

    A route that enters one must come back the same way, later and with nothing gained.
    """
    ground: p_uchar = open_ground
    size: cython.int = len(open_ground)
    tip: cython.int
    with cython.nogil:
        for tip in range(stride, size - stride):
            cell: cython.int = tip
            while ground[cell]:
                up: cython.int = ground[cell - stride] != 0
                down: cython.int = ground[cell + stride] != 0
                left: cython.int = ground[cell - 1] != 0
                right: cython.int = ground[cell + 1] != 0
                if up + down + left + right > 1 or ground[cell] & sought or cell == start:
                    break
                ground[cell] = 0
                cell += (down - up) * stride + right - left
