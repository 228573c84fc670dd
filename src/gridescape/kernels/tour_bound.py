"""A lower bound on the ticks that are left, for the search over waypoints.

The rest of any route goes to a first missing key, joins all the missing keys, and goes from the
last to the goal. With doors open and deadlines ignored, those parts are at least the way to the
nearest, a minimum spanning tree, and the shortest way from any of them to the goal.

A route enters and leaves each key once, so a toll on both, refunded at the end, leaves its length
as it was. Any tolls therefore give a valid bound, and good ones make the tree more like a route
and the bound tighter (Held and Karp). They are tuned once, for the start.
"""

import cython
from cython import longlong, p_int
from cython.cimports.gridescape.kernels.cells import HORIZON, NEVER
from cython.cimports.gridescape.kernels.hash_table import HashTable, value_of
from cython.cimports.gridescape.kernels.memory import Block, Budget, count_work, reserve
from cython.cimports.gridescape.kernels.waypoint_graph import WaypointGraph
from cython.cimports.libc.stdint import uint64_t

TUNING_ROUNDS = cython.declare(cython.int, 80)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def tagged(value: longlong, tag: cython.int) -> longlong:
    """A value with a number below 64 under it, so that a plain `min` also says whose it was."""
    return value * 64 + tag


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def untagged(both: longlong) -> longlong:
    return both >> 6


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def tag_of(both: longlong) -> cython.int:
    return both & 63


@cython.cclass
class TourBound:
    def __init__(self, graph: WaypointGraph, group_of: list, masks: list):
        """A group is the cells of one key that must be had, of which any will do.

        `group_of` gives each node's group or -1; `masks` the bits that show that a group is had.
        """
        budget: Budget = graph.space.budget
        self.groups = len(masks)
        self.trees = HashTable(budget)
        self.block = Block(budget)
        width: cython.Py_ssize_t = self.groups + 1
        self.away = cython.cast(p_int, reserve(self.block, 4 * width * (graph.nodes + 1)))
        node: cython.int
        group: cython.int
        other: cython.int
        for group in range(self.groups):
            self.masks[group] = masks[group]
        for node in range(graph.nodes + 1):
            own: cython.int = group_of[node] if node < graph.nodes else self.groups
            for group in range(width):
                self.away[node * width + group] = 0 if group == own else HORIZON
        with cython.nogil:
            relax_all(graph, self.away, width, budget)
        for group in range(width):
            for other in range(width):
                self.between[group][other] = HORIZON
        for node in range(graph.nodes):
            group = group_of[node]
            for other in range(width if group >= 0 else 0):
                least = min(self.between[group][other], self.away[node * width + other])
                self.between[group][other] = self.between[other][group] = least
        for edge in graph.edges[: graph.first[graph.nodes]]:
            group = group_of[edge.target] if edge.target < graph.nodes else self.groups
            if group >= 0:
                closes = min(edge.latest + cython.cast(longlong, edge.length), NEVER)
                self.closes[group] = max(self.closes[group], closes)
        self.tune_tolls(self.away + (graph.nodes - 1) * width)

    @cython.cfunc
    @cython.exceptval(check=False)
    def tune_tolls(self, away: p_int) -> cython.void:
        """Make keys dearer where the tree branches, and cheaper where it ends."""
        left = cython.declare(cython.int[65])
        best_tolls = cython.declare(cython.int[64], self.tolls)
        best: cython.int = 0
        step: cython.double = 0
        group: cython.int
        for _ in range(TUNING_ROUNDS if self.groups > 2 else 0):
            first: cython.int = 0
            for group in range(self.groups):
                left[group], self.degrees[group] = group, 0
                if away[group] + self.tolls[group] < away[first] + self.tolls[first]:
                    first = group
            self.degrees[first] = 1
            tree: cython.int = self.tree_length(left, self.groups)
            if tree >= HORIZON // 4 or away[first] >= HORIZON // 4:
                break
            if away[first] + self.tolls[first] + tree > best:
                best, best_tolls = away[first] + self.tolls[first] + tree, self.tolls
            step = 0.94 * step if step else min(best / 4.0 / self.groups, 1e4)
            dearest: cython.int = -HORIZON
            for group in range(self.groups):
                excess: cython.int = cython.cast(cython.int, self.degrees[group]) - 2
                self.tolls[group] += cython.cast(cython.int, step + 1) * excess
                dearest = max(dearest, self.tolls[group])
            for group in range(self.groups):
                self.tolls[group] -= dearest
        self.tolls = best_tolls

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def least_ticks(self, bag: uint64_t, node: cython.int, tick: cython.int) -> cython.int:
        """The bound, or HORIZON or more if something that is needed cannot be reached in time."""
        away: p_int = self.away + node * cython.cast(cython.Py_ssize_t, self.groups + 1)
        left = cython.declare(cython.int[65])
        count: cython.int = 0
        missing: uint64_t = 0
        nearest: cython.int = HORIZON
        farthest: cython.int = away[self.groups]
        group: cython.int
        for group in range(self.groups):
            left[count] = group
            count += not bag & self.masks[group]  # a branch could not be predicted
        if not count:
            return farthest
        for group in range(count):
            if away[left[group]] > self.closes[left[group]] - tick:
                return HORIZON
            missing |= self.masks[left[group]]
            nearest = min(nearest, away[left[group]] + self.tolls[left[group]])
            farthest = max(farthest, away[left[group]])
        tree: p_int = value_of(self.trees, missing, 0)
        if tree[0] < 0:
            tree[0] = self.tree_length(left, count)
        return max(farthest, min(nearest, HORIZON // 2) + tree[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def tree_length(self, left: p_int, count: cython.int) -> cython.int:
        """Prim's algorithm, plus the shortest way on to the goal, less the refund.

        No toll is above 0, so raising a negative result to 0 keeps the bound valid.
        """
        link = cython.declare(longlong[65])  # the least length to the tree, tagged with its group
        tolls: p_int = self.tolls
        total: longlong = 0
        last: longlong = tagged(2 * cython.cast(longlong, HORIZON), 0)
        index: cython.int
        group: cython.int
        for index in range(count):
            group = left[index]
            link[index] = tagged(2 * cython.cast(longlong, HORIZON), 0)
            total -= 2 * tolls[group]
            length: longlong = self.between[group][self.groups] + tolls[group]
            last = min(last, tagged(length, group))
        total += untagged(last)
        self.degrees[tag_of(last)] += 1
        count -= 1
        newest: cython.int = left[count]
        while count:
            best: longlong = tagged(tagged(4 * cython.cast(longlong, HORIZON), 0), 0)
            for index in range(count):
                length = self.between[newest][left[index]] + tolls[newest] + tolls[left[index]]
                link[index] = min(link[index], tagged(length, newest))
                best = min(best, tagged(link[index], index))
            total += untagged(untagged(best))
            count -= 1
            newest, group = left[tag_of(best)], tag_of(untagged(best))
            if self.between[newest][group] == HORIZON:
                return HORIZON
            self.degrees[newest] += 1
            self.degrees[group] += 1
            left[tag_of(best)] = left[count]
            link[tag_of(best)] = link[count]
        return cython.cast(cython.int, max(0, min(total, HORIZON // 4)))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def relax_all(
    graph: WaypointGraph, away: p_int, width: cython.Py_ssize_t, budget: Budget
) -> cython.int:
    """Bellman-Ford to all groups at once, sweeping the nodes back and forth."""
    changed: cython.int = True
    backwards: cython.bint = False
    index: cython.int
    edge: cython.int
    group: cython.int
    while changed:
        changed = False
        backwards = not backwards
        for index in range(graph.nodes):
            node: cython.int = graph.nodes - 1 - index if backwards else index
            here: p_int = away + node * width
            for edge in range(graph.first[node], graph.first[node + 1]):
                there: p_int = away + graph.edges[edge].target * width
                length: cython.int = graph.edges[edge].length
                for group in range(width):
                    changed |= there[group] + length < here[group]
                    here[group] = min(here[group], there[group] + length)
                count_work(budget, width)
    return 0
