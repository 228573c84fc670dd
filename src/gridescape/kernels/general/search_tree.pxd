from gridescape.kernels.containers.memory cimport Block, reserve
from gridescape.kernels.rules.space cimport State, StateSpace

ctypedef struct Node:
    State state
    int parent  # -1 at the root
    int move


cdef class SearchTree:
    cdef StateSpace space
    cdef Block block
    cdef Node* nodes
    cdef int count
    cdef str moves_to(self, int node)


cdef inline int add_node(SearchTree tree, State* state, int parent, int move) except -1 nogil:
    if tree.count == 0x7FFFFFFF:
        with gil:
            raise MemoryError
    tree.nodes = <Node*>reserve(tree.block, (<Py_ssize_t>tree.count + 1) * sizeof(Node))
    tree.nodes[tree.count].state = state[0]
    tree.nodes[tree.count].parent = parent
    tree.nodes[tree.count].move = move
    tree.count += 1
    return tree.count - 1
