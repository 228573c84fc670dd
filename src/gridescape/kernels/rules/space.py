"""A world's tables in the form that the rules read."""

import cython
from cython.cimports.gridescape.kernels.containers.hash_table import Registry, record_at
from cython.cimports.gridescape.kernels.containers.memory import Budget, int32s
from cython.cimports.gridescape.kernels.rules.bags import bag_with, number_of_bag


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
            move.is_straight = abs(rule.down) + abs(rule.right) == 1
        self.turn_ticks, self.breaks, self.jumps = tables.turn_ticks, tables.breaks, tables.jumps
        self.bit_count, self.has_costs = tables.bit_count, tables.has_costs
        self.slide_ticks, self.has_slides = tables.slide_ticks, tables.has_slides
        self.has_boards, self.has_many_boards = tables.has_boards, tables.has_many_boards
        self.edge_is_goal = tables.view.goal == "edge"


@cython.cclass
class StateSpace:
    """The tables laid over one grid, and the bags and boards that searches have made so far."""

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
        self.slide_ticks, self.has_slides = tables.slide_ticks, tables.has_slides
        self.moves, self.move_count = tables.moves, tables.move_count
        number: cython.int
        for number in range(self.move_count):
            move: cython.pointer[Move] = self.moves + number
            move.offset = move.down * self.stride + move.right
            move.beside[0] = self.stride if move.down > 0 else -self.stride
            move.beside[1] = 1 if move.right > 0 else -1

        self.words = max(1, (tables.bit_count + 63) // 64)
        self.bags = Registry(self.words + 1, budget)
        self.start = State(start, number_of_bag(self, record_at(self.bags, 0)), 0, 0, 0, 0)
        if start >= 0 and tile_at(self, start).bit >= 0:
            self.start.bag = bag_with(self, self.start.bag, tile_at(self, start))
        self.has_many_boards = tables.has_many_boards
        if tables.has_boards:
            self.boards = Registry(1, budget)
            self.boards.number_of_draft()
