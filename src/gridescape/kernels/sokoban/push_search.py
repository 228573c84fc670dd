"""The quickest way to put every crate on a plate: pushes from the start meet pulls from the goal.

A label is an arrangement of the crates, with the player where a push or a pull has left them. Its
successors are a walk and one more. Two labels of opposite sides meet if they have one arrangement
and the player can walk between them. Of two on one side, that to which the other can walk in time
is dropped. So is a push that freezes a crate off the plates, or where it cuts a plate off.

This is BAE*. With `ahead` and `behind` as the matching bounds to the two ends, each side takes its
labels in the order of 2 * ticks + ahead - behind. That is Dijkstra's search from both ends on one
graph of reduced costs, so no route beats half the sum of the two least ranks.

A greedy search ranks by `ahead` alone, counts no ticks, heeds corrals, and stops at a meeting.
Either takes about 100 bytes a label, and their number can grow exponentially with the crates.
"""

import cython
from cython import Py_ssize_t, cast, declare, longlong, p_int, pointer, sizeof
from cython.cimports.gridescape.kernels.arrays.cells import NEVER, letter_of
from cython.cimports.gridescape.kernels.containers.binary_heap import Item, pop, push
from cython.cimports.gridescape.kernels.containers.hash_table import Registry, draft_from, record_at
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, int32s, reserve
from cython.cimports.gridescape.kernels.rules.crates import replace_in_order
from cython.cimports.gridescape.kernels.rules.space import StateSpace, deadline_of
from cython.cimports.gridescape.kernels.sokoban.corrals import Corrals
from cython.cimports.gridescape.kernels.sokoban.matching import Matching
from cython.cimports.gridescape.kernels.sokoban.warehouse import FAR, Warehouse, is_in_reach
from cython.cimports.libc.string import memcpy

NO_LIMIT = declare(longlong, 1 << 61)


@cython.final
@cython.cclass
class PushSearch:
    """From these `crates`, which are in order, and this cell of the `player`."""

    def __init__(self, space: StateSpace, crates: bytes, player: cython.int, is_greedy: bool):
        self.warehouse = Warehouse(space)
        plates = cast(cython.p_char, self.warehouse.plates)[: len(crates)]
        self.to_goal = Matching(self.warehouse, plates, True)
        self.from_start = Matching(self.warehouse, crates, False)
        if is_greedy:
            self.corrals = Corrals(self.warehouse)
        else:
            self.step_ticks = space.moves[0].ticks
            self.push_ticks = self.step_ticks + space.board.push_ticks
        self.best = NO_LIMIT if deadline_of(space, player) == NEVER else deadline_of(space, player)
        self.meeting[0] = -1
        self.registry = Registry((space.crate_count + 1) // 2, space.budget)
        self.arrangement_block, self.label_block = Block(space.budget), Block(space.budget)
        self.push_block, self.pull_block = Block(space.budget), Block(space.budget)
        self.crate_block = Block(space.budget)
        reserve(self.crate_block, len(crates))
        self.add_ends(int32s(crates), player)

    def add_ends(self, crates: p_int, player: cython.int) -> cython.int:
        """The last push leaves the player beside a plate."""
        warehouse: Warehouse = self.warehouse
        pushes: cython.int = self.to_goal.match(crates)
        if pushes == FAR:
            return 0
        memcpy(record_at(self.registry, 0), crates, 4 * warehouse.crate_count)
        self.add_arrangement(self.registry.number_of_draft(), pushes, 0)
        self.offer(Label(0, 0, player, -1, -1, 0, False, False))
        if not pushes:
            return self.offer(Label(0, 0, player, -1, -1, 0, True, False))
        memcpy(draft_from(self.registry, 0), warehouse.plates, 4 * warehouse.crate_count)
        self.add_arrangement(self.registry.number_of_draft(), 0, pushes)
        plate: cython.int
        offset: cython.int
        for plate in warehouse.plates[: warehouse.crate_count]:
            for offset in warehouse.offsets:
                if warehouse.to_plate[plate + offset] > 0:
                    self.offer(Label(0, 1, plate + offset, -1, -1, 0, True, False))
        return 0

    def route(self):
        """The moves, or None. Greedy sides take turns, and else the one with fewer labels goes."""
        side: cython.int = 1
        with cython.nogil:
            while self.waiting[0] and self.waiting[1] and not self.is_settled():
                side = self.waiting[1] < self.waiting[0] if self.corrals is None else not side
                self.waiting[side] -= 1
                number: cython.int = pop(self.heaps[side], self.waiting[side]).value
                if not self.labels[number].is_closed:
                    self.expand(number)
        return None if self.meeting[0] < 0 else self.moves()

    def is_settled(self) -> cython.bint:
        if self.corrals is not None:
            return self.meeting[0] >= 0
        return cast(longlong, self.heaps[0].rank + self.heaps[1].rank) > 2 * (self.best - 1)

    def expand(self, number: cython.int) -> cython.int:
        label: Label = self.labels[number]
        self.labels[number].is_closed, self.is_matched = True, False
        count: cython.int = self.warehouse.crate_count
        crates = cast(p_int, self.crate_block.data)
        memcpy(crates, self.crates_of(label.arrangement), 4 * count)
        self.warehouse.walk(crates, label.player)
        if not self.compare_with_others(number):
            return 0
        if self.corrals is not None and not label.is_pull:
            count = self.corrals.narrow(crates)
        crate: cython.int
        way: cython.int
        for crate in crates[:count]:
            for way in range(4):
                if is_in_reach(self.warehouse, crate - self.warehouse.offsets[way]):
                    self.try_move(number, crate, way)
        return 0

    def compare_with_others(self, number: cython.int) -> cython.bint:
        """After the walk from this label. Returns whether it is still worth expanding."""
        label: pointer[Label] = self.labels + number
        is_useful: cython.bint = True
        at: cython.int = self.arrangements[label.arrangement].last_label
        while at >= 0:
            other: pointer[Label] = self.labels + at
            if at != number and is_in_reach(self.warehouse, other.player):
                there: longlong = label.ticks + self.warehouse.steps[other.player] * self.step_ticks
                if other.is_pull != label.is_pull:
                    if there + other.ticks < self.best:
                        self.best = there + other.ticks
                        self.meeting[label.is_pull], self.meeting[other.is_pull] = number, at
                elif other.is_closed and other.ticks + (there - label.ticks) <= label.ticks:
                    is_useful = False
                elif there <= other.ticks:
                    other.is_closed = True
            at = other.earlier
        return is_useful

    def try_move(self, parent: cython.int, crate: cython.int, way: cython.int) -> cython.int:
        """The player walks to the crate, facing this way, and pushes or pulls."""
        label: Label = self.labels[parent]
        steps: p_int = self.warehouse.steps
        offset: cython.int = self.warehouse.offsets[way]
        rest: cython.int = crate - offset if label.is_pull else crate + offset
        label.player, label.parent, label.way, label.is_closed = rest - offset, parent, way, False
        if label.is_pull:
            if steps[label.player] < 0 or self.from_start.nearest[rest] == FAR:
                return 0
        elif (
            steps[rest] < 0
            or self.to_goal.nearest[rest] == FAR
            or self.warehouse.is_deadlock(crate, rest)
        ):
            return 0
        label.arrangement = self.arrangement_after(label.arrangement, crate, rest)
        label.ticks += steps[crate - offset] * self.step_ticks + self.push_ticks
        count_work(self.warehouse.budget, 16)
        return self.offer(label)

    def crates_of(self, arrangement: cython.int) -> p_int:
        return cast(p_int, record_at(self.registry, arrangement))

    def arrangement_after(
        self, before: cython.int, crate: cython.int, rest: cython.int
    ) -> cython.int:
        known: cython.int = self.registry.count
        draft = cast(p_int, draft_from(self.registry, before))
        replace_in_order(draft, self.warehouse.crate_count, crate, rest)
        number: cython.int = self.registry.number_of_draft()
        if number == known:
            if not self.is_matched:
                self.to_goal.match(self.crates_of(before))
                self.from_start.match(self.crates_of(before))
                self.is_matched = True
            to_goal: cython.int = self.to_goal.total_after(crate, rest)
            self.add_arrangement(number, to_goal, self.from_start.total_after(crate, rest))
        return number

    def add_arrangement(
        self, number: Py_ssize_t, to_goal: cython.int, from_start: cython.int
    ) -> cython.int:
        size: Py_ssize_t = (number + 1) * sizeof(Arrangement)
        self.arrangements = cast(pointer[Arrangement], reserve(self.arrangement_block, size))
        self.arrangements[number] = Arrangement(to_goal, from_start, -1)
        return 0

    def offer(self, label: Label) -> cython.int:
        arrangement: pointer[Arrangement] = self.arrangements + label.arrangement
        ahead: longlong = arrangement.from_start if label.is_pull else arrangement.to_goal
        behind: longlong = arrangement.to_goal if label.is_pull else arrangement.from_start
        if ahead == FAR or label.ticks + ahead * self.push_ticks >= self.best:
            return 0
        number: cython.int = arrangement.last_label
        while number >= 0 and (
            self.labels[number].player != label.player
            or self.labels[number].is_pull != label.is_pull
        ):
            number = self.labels[number].earlier
        if number < 0:
            number = self.new_label()
            label.earlier, arrangement.last_label = arrangement.last_label, number
        elif label.ticks < self.labels[number].ticks:
            label.earlier = self.labels[number].earlier
        else:
            return 0
        self.labels[number] = label
        if self.corrals is not None:  # among equals the newest goes first
            return self.enqueue(label.is_pull, ahead << 32 | NEVER - number, number)
        rank: longlong = 2 * label.ticks + (ahead - behind) * self.push_ticks
        return self.enqueue(label.is_pull, rank, number)

    def new_label(self) -> cython.int:
        if self.label_count == NEVER:
            with cython.gil:
                raise MemoryError
        size: Py_ssize_t = (self.label_count + cast(Py_ssize_t, 1)) * sizeof(Label)
        self.labels = cast(pointer[Label], reserve(self.label_block, size))
        self.label_count += 1
        return self.label_count - 1

    def enqueue(self, side: cython.int, rank: longlong, number: cython.int) -> cython.int:
        size: Py_ssize_t = (self.waiting[side] + 2) * sizeof(Item)
        heap = reserve(self.pull_block, size) if side else reserve(self.push_block, size)
        self.heaps[side] = cast(pointer[Item], heap)
        push(self.heaps[side], self.waiting[side], rank, number)
        self.waiting[side] += 1
        return 0

    def moves(self) -> str:
        """Each label but an end stands for one push, and the walks between are found again."""
        parts = []
        player: cython.int = self.labels[0].player
        for number in self.line_from(self.meeting[0])[::-1] + self.line_from(self.meeting[1]):
            label: Label = self.labels[number]
            offset: cython.int = self.warehouse.offsets[label.way]
            before = label.arrangement if label.is_pull else self.labels[label.parent].arrangement
            stand: cython.int = label.player if label.is_pull else label.player - offset
            self.warehouse.walk(self.crates_of(before), player)
            parts += self.warehouse.way_to(stand), chr(letter_of(label.way))
            player = stand + offset
        return "".join(parts)

    def line_from(self, number: cython.int) -> list:
        line = []
        while self.labels[number].parent >= 0:
            line.append(number)
            number = self.labels[number].parent
        return line
