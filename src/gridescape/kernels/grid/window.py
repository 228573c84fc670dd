"""The shortest way to a goal cell near the start: breadth-first search within a window round it.

It reads only the cells that it reaches, so its time does not grow with the map. It stops before it
leaves the window, and until then it is the search of the whole map.
"""

import cython
from cython import bint, declare, p_uchar, sizeof, uchar
from cython.cimports.gridescape.kernels.arrays.cells import BARRED, GOAL, OPEN, letter_of, offset_of
from cython.cimports.libc.string import memset

SIDE = declare(cython.const[cython.int], 64)
MIDDLE = declare(cython.const[cython.int], 32 * 64 + 32)
ENTERED = declare(cython.const[cython.int], 4)  # the two bits below it hold the direction

# A cell of the map, and its place in the window.
Spot = cython.struct(cell=cython.int, place=cython.int)


def search_window(grid: bytes, traits_by_code: bytes, stride: cython.int, start: cython.int):
    """The moves of a shortest route. None if there is none, or if the window is too small."""
    cells: p_uchar = grid
    traits: p_uchar = traits_by_code
    marks = declare(uchar[4096])
    queue = declare(Spot[4096])
    memset(marks, 0, sizeof(marks))
    queue[0], marks[MIDDLE] = Spot(start, MIDDLE), ENTERED
    head: cython.int = 0
    tail: cython.int = 1
    # As in neighbours.pxd, so that both searches choose the same of several shortest routes.
    order = declare(cython.int[4], [0, 2, 3, 1])
    turn: cython.int
    while head < tail:
        here: Spot = queue[head]
        head += 1
        own_traits: cython.int = traits[cells[here.cell]]
        if own_traits & GOAL:
            return retrace(marks, here.place)
        if not (0 < here.place // SIDE < SIDE - 1 and 0 < here.place % SIDE < SIDE - 1):
            break
        for turn in range(4):
            direction: cython.int = order[turn]
            cell: cython.int = here.cell + offset_of(direction, stride)
            place: cython.int = here.place + offset_of(direction, SIDE)
            is_open: bint = traits[cells[cell]] & OPEN
            if is_open and not marks[place] and not own_traits & BARRED << direction:
                marks[place] = ENTERED | direction
                queue[tail] = Spot(cell, place)
                tail += 1
    return None


@cython.cfunc
def retrace(marks: p_uchar, place: cython.int) -> str:
    moves = declare(cython.char[4096])
    first: cython.int = sizeof(moves)
    while place != MIDDLE:
        direction: cython.int = marks[place] - ENTERED
        first -= 1
        moves[first] = letter_of(direction)
        place -= offset_of(direction, SIDE)
    return moves[first : sizeof(moves)].decode("ascii")
