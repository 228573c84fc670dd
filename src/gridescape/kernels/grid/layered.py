"""The fewest moves over ice, conveyors and switches: a breadth-first search with a grid for each
bag and board.

It walks on plain floor and follows plain slides by itself. Any move that touches another cell is
left to the rules, so it is right whatever that cell does. A slide marks the cells that it passes
with its way. One that meets such a mark could only end where an earlier one did, or never, so it
is dropped. The time is then linear in the cells of the layers, at 1 byte each and 12 a state.
"""

import cython
from cython import Py_ssize_t, address, cast, declare, p_int, p_uchar, pointer, sizeof
from cython.cimports.gridescape.kernels.arrays.cells import NEVER, letter_of, offset_of
from cython.cimports.gridescape.kernels.containers.hash_table import HashTable, value_of
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, fresh_bytes
from cython.cimports.gridescape.kernels.containers.memory import reserve
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.move import Outcome, make_move
from cython.cimports.gridescape.kernels.rules.space import State, StateSpace
from cython.cimports.libc.string import memcpy


@cython.final
@cython.cclass
class LayeredSearch:
    """`surfaces` has a byte for each cell. The four straight moves must be numbered as ways."""

    def __init__(self, space: StateSpace, surfaces: bytes):
        self.space, self.surfaces, self.blank = space, surfaces, surfaces
        self.numbers, self.layer_block = HashTable(space.budget), Block(space.budget)
        self.grid_block, self.node_block = Block(space.budget), Block(space.budget)

    def route(self):
        """The moves of a shortest route, or None."""
        if is_won(self.space, self.space.start):
            return ""
        with cython.nogil:
            has_won: cython.bint = self.run()
        return self.moves_to(self.tail - 1) if has_won else None

    def run(self) -> cython.int:
        stride: cython.int = self.space.stride
        self.nodes = cast(pointer[Node], reserve(self.node_block, sizeof(Node)))
        self.arrive(self.layer_of(self.space.start), self.space.start.cell, 0)
        head: Py_ssize_t = 0
        while head < self.tail:
            if not head & BURST - 1:
                if self.tail >= NEVER // 4 - 4 * BURST:  # a node's origin must fit 32 bits
                    with cython.gil:
                        raise MemoryError
                room: Py_ssize_t = (self.tail + 4 * BURST) * sizeof(Node)
                self.nodes = cast(pointer[Node], reserve(self.node_block, room))
                count_work(self.space.budget, BURST)
            node: Node = self.nodes[head]
            grid: p_uchar = self.grid_of(node.layer)
            near: cython.int = grid[node.cell - 1] | grid[node.cell + 1]
            near |= grid[node.cell] | grid[node.cell - stride] | grid[node.cell + stride]
            way: cython.int
            if near & (MOVING | SPECIAL):
                for way in range(4):
                    if self.move(node, way, 4 * head + way):
                        return True
            else:
                tail: pointer[Node] = self.nodes + self.tail
                for way in range(4):  # without branches, which could not be predicted
                    cell: cython.int = node.cell + offset_of(way, stride)
                    surface: cython.int = grid[cell]
                    tail.cell, tail.layer, tail.origin = cell, node.layer, 4 * head + way
                    grid[cell] = surface & ~UNSEEN
                    tail += surface & UNSEEN
                self.tail = tail - self.nodes
            head += 1
        return False

    def move(self, node: Node, first_way: cython.int, origin: cython.int) -> cython.int:
        """Returns whether it wins."""
        grid: p_uchar = self.grid_of(node.layer)
        cell: cython.int = node.cell
        way: cython.int = first_way
        while not grid[cell] & SPECIAL:
            ahead: cython.int = cell + offset_of(way, self.space.stride)
            surface: cython.int = grid[ahead]
            if surface & SPECIAL:
                break
            if not surface & MOVING:
                self.arrive(node.layer, cell if surface & BLOCKED else ahead, origin)
                return False
            if surface & PASSED << way:
                return False
            grid[ahead], cell = surface | PASSED << way, ahead
            if surface & CONVEYS:
                way = self.space.tiles[self.space.cells[cell]].carries
        state: State = self.layers[node.layer]
        state.cell = node.cell
        outcome = declare(Outcome)
        if make_move(self.space, address(state), first_way, address(outcome), None):
            return False
        state = outcome.last.state
        is_new: cython.bint = self.arrive(self.layer_of(state), state.cell, origin)
        return is_new and is_won(self.space, state)

    def arrive(self, layer: cython.int, cell: cython.int, origin: cython.int) -> cython.bint:
        """Returns whether the state is new."""
        surface: p_uchar = self.grid_of(layer) + cell
        is_new: cython.bint = surface[0] & UNSEEN
        surface[0] &= ~UNSEEN
        self.nodes[self.tail] = Node(cell, layer, origin)
        self.tail += is_new
        return is_new

    def grid_of(self, layer: Py_ssize_t) -> p_uchar:
        """Valid until the next layer is made."""
        return cast(p_uchar, self.grid_block.data) + layer * self.space.size

    def layer_of(self, state: State) -> cython.int:
        number: p_int = value_of(self.numbers, state.board, state.bag)
        if number[0] < 0:
            count: Py_ssize_t = self.numbers.count
            number[0] = count - 1
            self.layers = cast(pointer[State], reserve(self.layer_block, count * sizeof(State)))
            self.layers[count - 1] = state
            reserve(self.grid_block, count * self.space.size)
            memcpy(self.grid_of(count - 1), self.blank, self.space.size)
            count_work(self.space.budget, self.space.size // 64)
        return number[0]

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
