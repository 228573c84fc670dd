"""A lower bound on the moves that are left, for the search over stops.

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
from cython.cimports.gridescape.kernels.hash_table import HashTable, entry
from cython.cimports.gridescape.kernels.memory import Block, Budget, count_work, reserve
from cython.cimports.gridescape.kernels.waypoint_graph import Ways
from cython.cimports.libc.stdint import uint64_t

TUNING_ROUNDS = cython.declare(cython.int, 80)


@cython.cclass
class Estimate:
    def __init__(self, graph: Ways, group_of: list, marks: list, budget: Budget):
        """`group_of` gives each place's group or -1; `marks` the bits that show a group is had."""
        self.groups = len(marks)
        self.trees = HashTable(budget)
        self.block = Block(budget)
        width: cython.Py_ssize_t = self.groups + 1
        self.away = cython.cast(p_int, reserve(self.block, 4 * width * (graph.places + 1)))
        place: cython.int
        group: cython.int
        other: cython.int
        for group in range(self.groups):
            self.marks[group] = marks[group]
        for place in range(graph.places + 1):
            own: cython.int = group_of[place] if place < graph.places else self.groups
            for group in range(width):
                self.away[place * width + group] = 0 if group == own else HORIZON
        with cython.nogil:
            relax_all(graph, self.away, width, budget)
        for group in range(width):
            for other in range(width):
                self.between[group][other] = HORIZON
        for place in range(graph.places):
            group = group_of[place]
            for other in range(width if group >= 0 else 0):
                least = min(self.between[group][other], self.away[place * width + other])
                self.between[group][other] = self.between[other][group] = least
        for way in graph.ways[: graph.first[graph.places]]:
            group = group_of[way.target] if way.target < graph.places else self.groups
            if group >= 0:
                closes = min(way.latest + cython.cast(longlong, way.length), NEVER)
                self.closes[group] = max(self.closes[group], closes)
        self.tune_tolls(self.away + (graph.places - 1) * width)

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
    def least_moves(self, used: uint64_t, place: cython.int, tick: cython.int) -> cython.int:
        """The bound, or HORIZON or more if something that is needed cannot be reached in time."""
        away: p_int = self.away + place * cython.cast(cython.Py_ssize_t, self.groups + 1)
        left = cython.declare(cython.int[65])
        count: cython.int = 0
        missing: uint64_t = 0
        nearest: cython.int = HORIZON
        farthest: cython.int = away[self.groups]
        group: cython.int
        for group in range(self.groups):
            left[count] = group
            count += not used & self.marks[group]
        if not count:
            return farthest
        for group in range(count):
            if away[left[group]] > self.closes[left[group]] - tick:
                return HORIZON
            missing |= self.marks[left[group]]
            nearest = min(nearest, away[left[group]] + self.tolls[left[group]])
            farthest = max(farthest, away[left[group]])
        tree: p_int = entry(self.trees, missing, 0)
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
        link = cython.declare(longlong[65])  # a length, and in six bits the group that it is from
        tolls: p_int = self.tolls
        total: longlong = 0
        last: longlong = cython.cast(longlong, HORIZON) * 128
        index: cython.int
        group: cython.int
        for index in range(count):
            group = left[index]
            link[index] = cython.cast(longlong, HORIZON) * 128
            total -= 2 * tolls[group]
            length: longlong = self.between[group][self.groups] + tolls[group]
            last = min(last, length * 64 + group)
        total += last >> 6
        self.degrees[last & 63] += 1
        count -= 1
        newest: cython.int = left[count]
        while count:
            best: longlong = cython.cast(longlong, HORIZON) * 256 * 64
            for index in range(count):
                length = self.between[newest][left[index]] + tolls[newest] + tolls[left[index]]
                link[index] = min(link[index], length * 64 + newest)
                best = min(best, link[index] * 64 + index)
            total += best >> 12
            count -= 1
            newest, group = left[best & 63], best >> 6 & 63
            if self.between[newest][group] == HORIZON:
                return HORIZON
            self.degrees[newest] += 1
            self.degrees[group] += 1
            left[best & 63] = left[count]
            link[best & 63] = link[count]
        return cython.cast(cython.int, max(0, min(total, HORIZON // 4)))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def relax_all(graph: Ways, away: p_int, width: cython.Py_ssize_t, budget: Budget) -> cython.int:
    """Bellman-Ford to all groups at once, sweeping the places back and forth."""
    changed: cython.int = True
    backwards: cython.bint = False
    index: cython.int
    way: cython.int
    group: cython.int
    while changed:
        changed = False
        backwards = not backwards
        for index in range(graph.places):
            place: cython.int = graph.places - 1 - index if backwards else index
            here: p_int = away + place * width
            for way in range(graph.first[place], graph.first[place + 1]):
                there: p_int = away + graph.ways[way].target * width
                length: cython.int = graph.ways[way].length
                for group in range(width):
                    changed |= there[group] + length < here[group]
                    here[group] = min(here[group], there[group] + length)
                count_work(budget, width)
    return 0
