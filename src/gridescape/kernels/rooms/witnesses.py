"""Turns what the search over rooms knows into moves: a route, or a way to lose the level.

Each search here is breadth first and enters a cell once, with the bag of its first arrival.
"""

import cython
from cython import address, bint, cast, declare, p_int, pointer, sizeof
from cython.cimports.gridescape.kernels.containers.memory import count_work, fill, reserve
from cython.cimports.gridescape.kernels.general.search_tree import add_node
from cython.cimports.gridescape.kernels.rooms.graph import Room
from cython.cimports.gridescape.kernels.rooms.search import DEAD_END, WIN
from cython.cimports.gridescape.kernels.rules.bags import bits_of, is_harmless, is_waypoint
from cython.cimports.gridescape.kernels.rules.goal import is_won
from cython.cimports.gridescape.kernels.rules.space import ALLOWED
from cython.cimports.gridescape.kernels.rules.step import leads_back, step, travel


class Walker:
    def __init__(self, search: RoomSearch):
        self.search, self.graph, self.space = search, search.graph, search.space
        self.tree, self.block = SearchTree(self.space), Block(self.space.budget)
        self.node_at = cast(p_int, reserve(self.block, self.space.size * sizeof(cython.int)))
        fill(self.node_at, self.space.size, 0, self.space.budget)

    def finds(self, state: State, sought: cython.int) -> cython.int:
        return self.search.finds(self.graph.room_of[state.cell], state.bag, sought)

    def next_change(self, start: State, sought: cython.int) -> cython.int:
        """The nearest node that wins or changes the bag, and keeps what is sought in reach."""
        result = declare(Step)
        move: cython.int
        node: cython.int = begin(self, start)
        while node < self.tree.count:
            state: State = self.tree.nodes[node].state
            for move in range(self.space.move_count):
                if not leads_on(self, state.cell, move, address(result)):
                    continue
                if step(self.space, address(state), move, True, address(result), None) != ALLOWED:
                    continue
                needs_proof: bint = is_risky(self, state, move, address(result))
                if needs_proof and not self.finds(result.state, sought):
                    continue
                child: cython.int = add(self, address(result.state), node, move)
                if result.state.bag != state.bag or is_won(self.space, result.state):
                    return child
            node += 1
        return -1

    def walk(self, sought: cython.int) -> str:
        state: State = self.space.start
        legs = []
        while not is_won(self.space, state) and (sought == WIN or self.finds(state, WIN)):
            node: cython.int = self.next_change(state, sought)
            assert node >= 0
            legs.append(self.tree.moves_to(node))
            state = self.tree.nodes[node].state
        return "".join(legs)

    def winning_moves(self) -> str:
        """A route, in a level that can be won. It always makes for the nearest safe change."""
        return self.walk(WIN)

    def moves_towards_dead_end(self) -> str:
        """Moves that lose a level with a dead end and harmless ledges."""
        return self.walk(DEAD_END)

    def careless_moves(self):
        """Moves that lose the level by going straight to some cell, or None if none do."""
        result = declare(Step)
        move: cython.int
        node: cython.int = begin(self, self.space.start)
        while node < self.tree.count:
            state: State = self.tree.nodes[node].state
            for move in range(0 if is_won(self.space, state) else self.space.move_count):
                if not leads_on(self, state.cell, move, address(result)):
                    continue
                if step(self.space, address(state), move, True, address(result), None) != ALLOWED:
                    continue
                child: cython.int = add(self, address(result.state), node, move)
                needs_proof: bint = is_risky(self, state, move, address(result))
                if needs_proof and not self.finds(result.state, WIN):
                    return self.tree.moves_to(child)
            node += 1
        return None

    def spread_to_waypoints(self, source: cython.int, goal_ends_run: bint) -> cython.int:
        """Grow the tree from a cell as far as the next waypoints, whatever the bag."""
        result = declare(Step)
        result.state = State(source, 0, 0, 0, 0, 0)
        move: cython.int
        node: cython.int = begin(self, result.state)
        while node < self.tree.count:
            cell: cython.int = self.tree.nodes[node].state.cell
            room: pointer[Room] = self.graph.rooms + self.graph.room_of[cell]
            if not (node and is_waypoint(room.tile)) and not (goal_ends_run and room.is_goal):
                for move in range(self.space.move_count):
                    if leads_on(self, cell, move, address(result)):
                        add(self, address(result.state), node, move)
            node += 1
        return 0


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def begin(walker: Walker, state: State) -> cython.int:
    walker.tree.count = 0
    return add(walker, address(state), -1, 0)


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def add(walker: Walker, state: pointer[State], parent: cython.int, move: cython.int) -> cython.int:
    walker.node_at[state.cell] = add_node(walker.tree, state, parent, move)
    count_work(walker.space.budget, walker.space.move_count)
    return walker.node_at[state.cell]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def has_reached(walker: Walker, cell: cython.int) -> bint:
    node: cython.int = walker.node_at[cell]
    return node < walker.tree.count and walker.tree.nodes[node].state.cell == cell


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_risky(walker: Walker, state: State, move: cython.int, result: pointer[Step]) -> bint:
    """Whether a step may leave the player worse off, so that the search must be asked."""
    if walker.graph.room_of[state.cell] == walker.graph.room_of[result.state.cell]:
        return False
    if result.state.bag != state.bag and not is_harmless(
        result.tile, bits_of(walker.space, state.bag)
    ):
        return True
    return not leads_back(walker.space, state.cell, move, result.state.cell)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def leads_on(walker: Walker, cell: cython.int, move: cython.int, result: pointer[Step]) -> bint:
    """Whether the map lets a move reach a new cell. That rules most out before a whole step."""
    is_allowed: bint = travel(walker.space, cell, move, result) == ALLOWED
    return is_allowed and not has_reached(walker, result.state.cell)
