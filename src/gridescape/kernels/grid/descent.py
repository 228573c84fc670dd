"""The route that a field of distances from the start holds, found by walking down from its end.

Every move must take time, and be refused only by a wall. Then a cell's distance is that of some
neighbour plus the move from there, so the walk ends at the start. Linear in the moves.
"""

import cython
from cython.cimports.gridescape.kernels.containers.memory import count_work
from cython.cimports.gridescape.kernels.rules.space import Move, StateSpace


def moves_to(space: StateSpace, field: cython.int[::1], cell: cython.int) -> str:
    letters: bytearray = bytearray()
    while field[cell]:
        cost: cython.int = space.costs[cell] if space.costs else 1
        move: cython.pointer[Move] = space.moves
        while field[cell - move.offset] != field[cell] - move.ticks * cost:
            move += 1
        letters.append(move.letter)
        cell -= move.offset
        count_work(space.budget, 2)
    return letters[::-1].decode("ascii")
