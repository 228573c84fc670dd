"""A world's tables in the form that `step` reads. `step` itself is in step.pxd."""

import cython
from cython.cimports.gridescape.kernels.hash_table import HashTable, value_of
from cython.cimports.gridescape.kernels.memory import (
    Block,
    Budget,
    count_work,
    int32s,
    reserve,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp, memcpy, memmove, memset


@cython.cclass
class PackedTables:
    """A copy of an `engine.tables.Tables` as C structs."""

    def __init__(self, tables):
        self.tiles = bytes((max(tables.tiles) + 1) * cython.sizeof(Tile))
        for number, tile in tables.tiles.items():
            cython.cast(cython.pointer[Tile], int32s(self.tiles))[number] = tile._asdict()
        self.quotas = bytes(len(tables.quotas) * cython.sizeof(Quota))
        for number, quota in enumerate(tables.quotas):
            cython.cast(cython.pointer[Quota], int32s(self.quotas))[number] = quota._asdict()
        self.move_count = len(tables.moves)
        for number, rule in enumerate(tables.moves):
            move: cython.pointer[Move] = self.moves + cython.cast(cython.int, number)
            move.letter, move.down, move.right = ord(rule.letter), rule.down, rule.right
            move.ticks, move.barred_by = rule.ticks, rule.barred_by
            move.takes_jump, move.opposite = rule.takes_jump, rule.opposite
        self.turn_ticks, self.breaks, self.jumps = tables.turn_ticks, tables.breaks, tables.jumps
        self.bit_count, self.has_costs = tables.bit_count, tables.has_costs
        self.edge_is_goal = tables.view.goal == "edge"


@cython.cclass
class StateSpace:
    """The tables laid over one grid, and the bags that searches have made so far."""

    def __init__(
        self, tables: PackedTables, grid, pieces, start: cython.int, deadline_ticks, budget: Budget
    ):
        self.budget = budget
        self.buffers = tables, grid, pieces, deadline_ticks
        self.cells = grid.cells
        if tables.has_costs:
            self.costs = grid.costs
        self.deadlines = int32s(deadline_ticks)
        self.size, self.stride = len(grid.cells), grid.stride
        self.tiles = cython.cast(cython.pointer[Tile], int32s(tables.tiles))
        self.piece_cells, self.piece_numbers = (
            int32s(pieces.packed_cells),
            int32s(pieces.packed_numbers),
        )
        self.piece_cell_count = len(pieces.number_at)
        self.quotas = cython.cast(cython.pointer[Quota], int32s(tables.quotas))
        self.quota_count = len(tables.quotas) // cython.sizeof(Quota)
        self.edge_is_goal = tables.edge_is_goal
        self.turn_ticks, self.breaks, self.jumps = tables.turn_ticks, tables.breaks, tables.jumps
        self.moves, self.move_count = tables.moves, tables.move_count
        number: cython.int
        for number in range(self.move_count):
            move: cython.pointer[Move] = self.moves + number
            move.offset = move.down * self.stride + move.right
            move.beside[0] = self.stride if move.down > 0 else -self.stride
            move.beside[1] = 1 if move.right > 0 else -1

        self.words = max(1, (tables.bit_count + 63) // 64)
        self.bag_block, self.complete_block = Block(budget), Block(budget)
        self.bag_numbers = HashTable(budget)
        memset(reserve(self.bag_block, 16 * self.words), 0, 8 * self.words)
        empty: cython.int = self.number_of_bag(bits_of(self, 0))
        self.start = State(start, empty, 0, 0, 0)
        if start >= 0 and tile_at(self, start).bit >= 0:
            self.start.bag = self.bag_after(empty, tile_at(self, start))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def number_of_bag(self, bits: cython.pointer[uint64_t]) -> cython.int:
        """The same bits always get the same number. There is room for one bag past the last."""
        digest: uint64_t = 0
        word: cython.int
        for word in range(self.words):
            digest = (digest ^ digest >> 29) * cython.cast(uint64_t, 0x5851F42D4C957F2D) + bits[
                word
            ]
        count_work(self.budget, 8 + self.words)
        collisions: cython.int = 0
        known: cython.p_int = value_of(self.bag_numbers, digest, 0)
        while known[0] >= 0 and memcmp(bits_of(self, known[0]), bits, 8 * self.words):
            collisions += 1
            known = value_of(self.bag_numbers, digest, collisions)
        if known[0] < 0:
            known[0] = self.bag_count
            memmove(bits_of(self, known[0]), bits, 8 * self.words)
            self.bag_count += 1
            reserve(
                self.bag_block,
                (self.bag_count + cython.cast(cython.Py_ssize_t, 1)) * 8 * self.words,
            )
            reserve(self.complete_block, self.bag_count)
            self.complete_block.data[known[0]] = meets_quotas(self, bits_of(self, known[0]))
        return known[0]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def bag_after(self, bag: cython.int, tile: cython.pointer[Tile]) -> cython.int:
        draft: cython.pointer[uint64_t] = bits_of(self, self.bag_count)
        memcpy(draft, bits_of(self, bag), 8 * self.words)
        gain(tile, draft)
        return self.number_of_bag(draft)
