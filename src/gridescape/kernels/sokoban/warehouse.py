"""The walls and plates of a level: where the player can walk, and where a crate is lost."""

import cython
from cython import Py_ssize_t, cast, p_int
from cython.cimports.gridescape.kernels.arrays.cells import letter_of, offset_of
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, fresh_bytes
from cython.cimports.gridescape.kernels.containers.memory import int32s, reserve
from cython.cimports.gridescape.kernels.rules.space import StateSpace
from cython.cimports.libc.string import memcpy

DEEPEST = cython.declare(cython.int, 6)  # a crate this far into a cluster is taken to be movable


@cython.final
@cython.cclass
class Warehouse:
    """The level must have as many plates as crates."""

    def __init__(self, space: StateSpace):
        self.budget, self.size, self.crate_count = space.budget, space.size, space.crate_count
        self.block = Block(space.budget)
        size: Py_ssize_t = space.size + 1
        self.empty = cast(p_int, reserve(self.block, 4 * (5 * size + self.crate_count)))
        self.to_plate, self.steps = self.empty + size, self.empty + 2 * size
        self.queue, self.scratch = self.empty + 3 * size, self.empty + 4 * size
        self.plates = self.empty + 5 * size
        way: cython.int
        for way in range(4):
            self.offsets[way] = offset_of(way, space.stride)
        found: cython.int = 0
        cell: cython.int
        for cell in range(self.size):
            self.empty[cell] = FIXED if space.tiles[space.cells[cell]].refusal else FAR
            if space.tiles[space.cells[cell]].plate and found < self.crate_count:
                self.plates[found] = cell
                found += 1
        self.count_pushes(self.plates, found, True, self.to_plate)

    def walk(self, crates: p_int, player: cython.int) -> cython.int:
        """A breadth-first search without branches, which could not be predicted."""
        steps: p_int = self.steps
        queue: p_int = self.queue
        memcpy(steps, self.empty, 4 * cast(Py_ssize_t, self.size))
        cell: cython.int
        for cell in crates[: self.crate_count]:
            steps[cell] = CRATE
        stride: cython.int = self.offsets[1]
        head: Py_ssize_t = 0
        tail: Py_ssize_t = 1
        queue[0], steps[player] = player, 0
        while head < tail:
            cell = queue[head]
            head += 1
            further: cython.int = steps[cell] + 1
            way: cython.int
            for way in range(4):
                beside: cython.int = cell + offset_of(way, stride)
                known: cython.int = steps[beside]
                queue[tail], steps[beside] = beside, min(known, further)
                tail += known == FAR
        return count_work(self.budget, 16 + tail // 2 + self.size // 64)

    def way_to(self, cell: cython.int) -> str:
        """The moves to a cell that the last walk reached."""
        moves = fresh_bytes(self.steps[cell])
        letters: cython.p_char = moves
        while self.steps[cell]:
            way: cython.int = 0
            while self.steps[cell - self.offsets[way]] != self.steps[cell] - 1:
                way += 1
            cell -= self.offsets[way]
            letters[self.steps[cell]] = letter_of(way)
        return moves.decode("ascii")

    def pushes(self, crates: bytes, player: cython.int):
        """Each that can be made next: its moves, and the cells from and to which the crate goes."""
        self.walk(int32s(crates), player)
        found = []
        crate: cython.int
        way: cython.int
        for crate in int32s(crates)[: self.crate_count]:
            for way in range(4):
                offset: cython.int = self.offsets[way]
                if is_in_reach(self, crate - offset) and self.steps[crate + offset] >= 0:
                    moves = self.way_to(crate - offset) + chr(letter_of(way))
                    found.append((moves, crate, crate + offset))
        return found

    def count_pushes(
        self, origins: p_int, count: cython.int, pulls: cython.bint, pushes: p_int
    ) -> cython.int:
        """The fewest pushes or pulls that take a lone crate from any origin to each cell."""
        memcpy(pushes, self.empty, 4 * cast(Py_ssize_t, self.size))
        memcpy(self.queue, origins, 4 * count)
        self.spread(count, pulls, pushes)
        return count_work(self.budget, self.size)

    def spread(self, count: cython.int, pulls: cython.bint, pushes: p_int) -> cython.void:
        """From the cells in the queue, over those that are FAR."""
        cell: cython.int
        for cell in self.queue[:count]:
            pushes[cell] = 0
        head: Py_ssize_t = 0
        while head < count:
            cell = self.queue[head]
            head += 1
            offset: cython.int
            for offset in self.offsets:
                rest: cython.int = cell + offset
                if pushes[rest] == FAR and pushes[rest + offset if pulls else cell - offset] >= 0:
                    pushes[rest], self.queue[count] = pushes[cell] + 1, rest
                    count += 1

    def is_deadlock(self, origin: cython.int, rest: cython.int) -> cython.bint:
        """Whether this push, among the crates of the last walk, freezes one where it loses."""
        steps: cython.int = self.steps[rest]
        self.steps[origin], self.steps[rest] = FAR, CRATE
        found: cython.int = self.frozen(rest, 0)
        is_lost: cython.bint = found == FROZEN_OFF_A_PLATE or (found and self.is_plate_cut_off())
        self.steps[origin], self.steps[rest] = CRATE, steps
        return is_lost

    def is_plate_cut_off(self) -> cython.bint:
        """With the frozen crates as walls, whether there is one to which no other can be pushed."""
        count_work(self.budget, self.size)
        memcpy(self.scratch, self.empty, 4 * cast(Py_ssize_t, self.size))
        movable: cython.int = 0
        cell: cython.int
        for cell in range(self.size):
            if self.steps[cell] != CRATE:
                continue
            if not self.to_plate[cell] and self.frozen(cell, 0):
                self.scratch[cell] = FIXED
            else:
                self.queue[movable] = cell
                movable += 1
        self.spread(movable, False, self.scratch)
        for cell in self.plates[: self.crate_count]:
            if self.scratch[cell] == FAR:
                return True
        return False

    def frozen(self, crate: cython.int, depth: cython.int) -> cython.int:
        """Meanwhile it counts as a wall: of crates that hold each other, none can move first."""
        if depth == DEEPEST:
            return MOVABLE
        self.steps[crate] = FIXED
        across: cython.int = self.held_along(crate, 1, depth)
        upright: cython.int = self.held_along(crate, self.offsets[1], depth) if across else MOVABLE
        self.steps[crate] = CRATE
        if not upright:
            return MOVABLE
        return FROZEN_OFF_A_PLATE if self.to_plate[crate] else across | upright

    def held_along(self, crate: cython.int, offset: cython.int, depth: cython.int) -> cython.int:
        before: cython.int = crate - offset
        after: cython.int = crate + offset
        if self.steps[before] == FIXED or self.steps[after] == FIXED:
            return FROZEN_ON_PLATES
        if self.to_plate[before] == FAR and self.to_plate[after] == FAR:
            return FROZEN_ON_PLATES
        held: cython.int = MOVABLE
        if self.steps[before] == CRATE:
            held = self.frozen(before, depth + 1)
        if self.steps[after] == CRATE and held != FROZEN_OFF_A_PLATE:
            held |= self.frozen(after, depth + 1)
        return held
