"""Every cell that can be reached if no key is ever spent, for any number of keys.

One flood carries one bag, parks at locked doors, and tries them again when it has found more keys.
If every move can be undone, the player can fetch each key and walk back, so this is exact.
Otherwise it holds all that can be reached and perhaps more. Linear time, and 2 bytes a cell.
"""

import cython
from cython import Py_ssize_t, address, bint, cast, declare, p_int, p_uchar, pointer
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, fresh_bytearray
from cython.cimports.gridescape.kernels.containers.memory import reserve
from cython.cimports.gridescape.kernels.rules.bags import admits, changes_bag, gain, meets_quotas
from cython.cimports.gridescape.kernels.rules.goal import is_goal_cell
from cython.cimports.gridescape.kernels.rules.space import ALLOWED, MOST_MOVES, StateSpace, Tile
from cython.cimports.gridescape.kernels.rules.space import tile_at
from cython.cimports.gridescape.kernels.rules.step import Step, travel
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

# A portal can be entered without being stood on, and stood on without being entered.
ENTERED = declare(cython.int, 1)
STOOD_ON = declare(cython.int, 2)


def flood(space: StateSpace):
    """(1 for each cell that is reached, whether the goal is)"""
    output = fresh_bytearray(space.size)
    seen: p_uchar = output
    pending: Block = Block(space.budget)
    parking: Block = Block(space.budget)
    bag: Block = Block(space.budget)
    bits = cast(pointer[uint64_t], reserve(bag, 8 * space.words))
    stack = cast(p_int, reserve(pending, 4))
    parked: p_int = cython.NULL
    height: Py_ssize_t = 1
    parked_count: Py_ssize_t = 0
    found_keys: bint = False
    at_goal: bint = False
    result = declare(Step)
    move: cython.int
    index: Py_ssize_t
    with cython.nogil:
        memset(seen, 0, space.size)
        memset(bits, 0, 8 * space.words)
        stack[0] = space.start.cell
        seen[space.start.cell] = STOOD_ON
        while height or (found_keys and parked_count):
            if not height:
                stack = cast(p_int, reserve(pending, 4 * parked_count))
                for index in range(parked_count):
                    stack[index] = parked[index]
                height, parked_count, found_keys = parked_count, 0, False
            height -= 1
            cell: cython.int = stack[height]
            count_work(space.budget, 1)
            tile: pointer[Tile] = tile_at(space, cell)
            if not admits(tile, bits):
                parked = cast(p_int, reserve(parking, 4 * parked_count + 4))
                parked[parked_count] = cell
                parked_count += 1
                continue
            if is_goal_cell(space, cell):
                at_goal = True
                if not space.quota_count:
                    continue
            if changes_bag(tile, bits):
                gain(tile, bits)
                found_keys = True
            stack = cast(p_int, reserve(pending, 4 * (height + MOST_MOVES)))
            for move in range(space.move_count):
                # Most cells have been seen. A move that nothing bars cannot overshoot the frame.
                if (
                    not space.moves[move].barred_by
                    and seen[cell + space.moves[move].offset] & ENTERED
                ):
                    continue
                if travel(space, cell, move, address(result)) == ALLOWED:
                    seen[result.entered] |= ENTERED
                    if not seen[result.state.cell] & STOOD_ON:
                        seen[result.state.cell] |= STOOD_ON
                        stack[height] = result.state.cell
                        height += 1
        for index in range(parked_count):
            seen[parked[index]] = 0
        for index in range(space.size):
            seen[index] = seen[index] != 0
    return output, at_goal and meets_quotas(space, bits)
