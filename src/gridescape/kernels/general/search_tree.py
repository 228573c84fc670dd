"""The states that a search has come to, each with the move that led there."""

import cython
from cython.cimports.gridescape.kernels.containers.memory import Block, fresh_bytes
from cython.cimports.gridescape.kernels.rules.space import StateSpace


@cython.cclass
class SearchTree:
    def __cinit__(self, space: StateSpace):
        self.space = space
        self.block = Block(space.budget)

    @cython.cfunc
    def moves_to(self, node: cython.int) -> str:
        steps: cython.Py_ssize_t = 0
        above: cython.int = self.nodes[node].parent
        while above >= 0:
            steps += 1
            above = self.nodes[above].parent
        result = fresh_bytes(steps)
        letters: cython.p_char = result
        while steps:
            steps -= 1
            letters[steps] = self.space.moves[self.nodes[node].move].letter
            node = self.nodes[node].parent
        return result.decode("ascii")
