"""The fewest moves over ice, conveyors and switches: breadth-first search with a grid for each
bag and board.

It walks on plain floor and follows plain slides by itself, mostly without a branch. Any move that
touches another cell is left to the rules, so it is right whatever that cell does. A conveyor that
has been ridden counts as seen, since a later ride could only end in the same place, or never.
The time is linear in the cells of the layers. A cell takes 1 byte in each, and a state 8.
"""

import cython
from cython import Py_ssize_t, address, cast, declare, p_int, p_uchar, pointer, sizeof
from cython.cimports.gridescape.kernels.arrays.cells import NEVER, letter_of
from cython.cimports.gridescape.kernels.containers.hash_table import HashTable, value_of
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, fresh_bytes
from cython.cimports.gridescape.kernels.containers.memory import reserve
from cython.cimports.gridescape.kernels.rules.boards import board_at, is_shut
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.move import Outcome, make_move
from cython.cimports.gridescape.kernels.rules.space import State, StateSpace
from cython.cimports.libc.string import memcpy, memset


@cython.final
@cython.cclass
class LayeredSearch:
    """`surfaces` has a byte for each code."""

    def __init__(self, space: StateSpace, surfaces: bytes):
        self.space, self.size, self.stride = space, space.size, space.stride
        memcpy(self.surfaces, cast(cython.p_char, surfaces), 256)
        self.numbers, self.layer_block = HashTable(space.budget), Block(space.budget)
        self.grid_block, self.node_block = Block(space.budget), Block(space.budget)
        self.run_block = Block(space.budget)
        self.nodes = cast(pointer[Node], reserve(self.node_block, sizeof(Node)))
        self.arrive(self.place_of(space.start), 0)
        if UNSEEN | ICE in surfaces:
            self.measure_runs()

    def route(self):
        """The moves of a shortest route, or None."""
        if is_won(self.space, self.space.start):
            return ""
        with cython.nogil:
            has_won: cython.bint = self.run()
        return self.moves_to(self.tail - 1) if has_won else None

    def measure_runs(self) -> cython.int:
        """For each cell and way, how many cells of ice lie straight ahead, up to LONG_RUN."""
        size: Py_ssize_t = self.size
        stride: Py_ssize_t = self.stride
        grid: p_uchar = self.grids
        runs: p_uchar = cast(p_uchar, memset(reserve(self.run_block, 4 * size), 0, 4 * size))
        left: cython.int = 0
        right: cython.int = 0
        cell: Py_ssize_t
        for cell in range(size - stride):
            runs[4 * (cell + stride)] = longer(runs[4 * cell], grid[cell])
            runs[4 * cell + 2], left = left, longer(left, grid[cell])
            mirrored: Py_ssize_t = size - 1 - cell
            runs[4 * (mirrored - stride) + 1] = longer(runs[4 * mirrored + 1], grid[mirrored])
            runs[4 * mirrored + 3], right = right, longer(right, grid[mirrored])
        self.runs = runs
        return count_work(self.space.budget, size // 8)

    def run(self) -> cython.int:
        head: Py_ssize_t = 0
        tick_end: Py_ssize_t = 0
        while head < self.tail:
            tick_end = self.tail if head == tick_end else tick_end
            last: Py_ssize_t = min(tick_end, head + BURST)
            room: Py_ssize_t = (self.tail + 4 * BURST) * sizeof(Node)
            self.nodes = cast(pointer[Node], reserve(self.node_block, room))
            count_work(self.space.budget, last - head)
            put_off: cython.int
            if self.runs:
                count: cython.int = self.move_plainly(head, last, self.runs)
            else:  # a copy of the loop without them
                count = self.move_plainly(head, last, cython.NULL)
            for put_off in range(count):
                if self.ride(self.rides[put_off].place, self.rides[put_off].origin):
                    return True
            head = last
        return False

    def move_plainly(self, first: Py_ssize_t, last: Py_ssize_t, runs: p_uchar) -> cython.int:
        """From these nodes, which are of one tick. Returns how many other moves it has put off."""
        grids: p_uchar = self.grids
        size: cython.uint = self.size
        stride: cython.int = self.stride
        nodes: pointer[Node] = self.nodes
        tail: pointer[Node] = nodes + self.tail
        ride: pointer[Node] = self.rides
        head: Py_ssize_t
        way: cython.int
        for head in range(first, last):
            place: cython.int = nodes[head].place
            cell: cython.int = place % size if runs else 0
            is_special: cython.bint = grids[place] & (CONVEYS | SPECIAL)
            for way in range(4):
                if is_special:
                    ride[0] = Node(-1, 4 * head + way)
                    ride += 1
                    continue
                end: cython.int = end_of_run(grids, place, runs, cell, way, stride)
                surface: cython.int = grids[end]
                tail[0] = ride[0] = Node(end, 4 * head + way)
                is_plain: cython.int = surface & (CONVEYS | SPECIAL) == 0  # 1, as UNSEEN is
                tail, ride = tail + (surface & is_plain), ride + (1 - is_plain)
                grids[end] = surface & ~is_plain
        self.tail = tail - nodes
        return ride - self.rides

    def ride(self, place: cython.int, origin: cython.int) -> cython.int:
        """Goes on from a conveyor, and leaves anything else to the rules. True if it wins."""
        while place >= 0 and self.grids[place] & CONVEYS:
            cell: cython.int = cast(cython.uint, place) % self.size
            way: cython.int = self.space.tiles[self.space.cells[cell]].carries
            end: cython.int = end_of_run(self.grids, place, self.runs, cell, way, self.stride)
            if not self.grids[end] & SPECIAL:
                self.grids[place] &= UNSEEN if end == place else 0
            place = end
        if place >= 0 and not self.grids[place] & SPECIAL:
            self.arrive(place, origin)
            return False
        place = self.nodes[origin // 4].place
        state: State = self.layers[place // self.size]
        state.cell = place % self.size
        outcome = declare(Outcome)
        if make_move(self.space, address(state), origin % 4, address(outcome), None):
            return False
        state = outcome.last.state
        is_new: cython.bint = self.arrive(self.place_of(state), origin)
        return is_new and is_won(self.space, state)

    def arrive(self, place: cython.int, origin: cython.int) -> cython.bint:
        """Returns whether the state is new."""
        surface: cython.int = self.grids[place]
        tail: Py_ssize_t = self.tail
        self.nodes[tail] = Node(place, origin)
        self.tail = tail + (surface & UNSEEN)
        self.grids[place] = surface & ~UNSEEN
        return surface & UNSEEN

    def place_of(self, state: State) -> cython.int:
        layer: p_int = value_of(self.numbers, state.board, state.bag)
        if layer[0] < 0:
            layer[0] = self.numbers.count - 1
            self.add_layer(layer[0], state)
        return layer[0] * self.size + state.cell

    def add_layer(self, layer: Py_ssize_t, state: State) -> cython.int:
        if (layer + 1) * self.size > NEVER // 4:  # a node's origin must fit 32 bits
            with cython.gil:
                raise MemoryError
        self.layers = cast(pointer[State], reserve(self.layer_block, (layer + 1) * sizeof(State)))
        self.layers[layer] = state
        surfaces: cython.uchar[256] = self.surfaces
        code: cython.int
        for code in range(256):
            if surfaces[code] == GATE:
                shut = is_shut(board_at(self.space, state.board), self.space.tiles + code)
                surfaces[code] = BLOCKED if shut else UNSEEN
        self.grids = cast(p_uchar, reserve(self.grid_block, (layer + 1) * self.size))
        grid: p_uchar = self.grids + layer * self.size
        cells: p_uchar = self.space.cells
        cell: Py_ssize_t
        for cell in range(self.size):
            grid[cell] = surfaces[cells[cell]]
        return count_work(self.space.budget, self.size // 16)

    def moves_to(self, last: Py_ssize_t) -> str:
        count: Py_ssize_t = 0
        node: Py_ssize_t = last
        while node:
            node, count = self.nodes[node].origin // 4, count + 1
        moves = fresh_bytes(count)
        letters: cython.p_char = moves
        while count:
            count -= 1
            letters[count] = letter_of(self.nodes[last].origin % 4)
            last = self.nodes[last].origin // 4
        return moves.decode("ascii")
