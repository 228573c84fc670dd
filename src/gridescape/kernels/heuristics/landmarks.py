"""What the bag surely holds at each waypoint, whichever way the player came: its landmarks.

On a waypoint the bag has that waypoint's bit, and whatever all the waypoints that lead there have
in common. On a door it also has what was sure where the door's keys lay. Each of these facts holds
after a move if all held before it. So it is safe to claim everything, and then to withdraw claims
until the rest support each other (Zhu and Givan). What cannot be reached keeps every bit.
It costs a few passes over the edges, and at most one for each waypoint and bit.
"""

import cython
from cython import bint, declare, pointer
from cython.cimports.gridescape.kernels.containers.memory import Block, count_work, reserve
from cython.cimports.gridescape.kernels.rules.bags import bits_of, count_bits, part_of_word
from cython.cimports.gridescape.kernels.rules.space import Tile, tile_at
from cython.cimports.gridescape.kernels.waypoints.graph import WaypointGraph
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

Bags = cython.typedef(pointer[uint64_t])


def landmarks(graph: WaypointGraph) -> tuple:
    """(the bits that a winning bag has, for each bit those that a bag with that bit has)

    Keys of which there are more than enough are left out, as their bits come without a visit.
    """
    block: Block = Block(graph.space.budget)
    on_arrival = cython.cast(Bags, reserve(block, 8 * graph.nodes + 8))
    with_bit = declare(uint64_t[64])
    at_start: uint64_t = bits_of(graph.space, graph.space.start.bag)[0]
    start: cython.int = graph.nodes - 1
    changed: bint = True
    backwards: bint = False
    index: cython.int
    tile: pointer[Tile]
    with cython.nogil:
        memset(on_arrival, 0xFF, 8 * graph.nodes + 8)
        memset(with_bit, 0xFF, 8 * 64)
        on_arrival[start] = at_start
        while changed:
            changed, backwards = False, not backwards
            for index in range(graph.nodes):
                node: cython.int = start - index if backwards else index
                tile = tile_at(graph.space, graph.cells[node])
                sure: uint64_t = on_arrival[node]
                if tile.bit >= 0 and not tile.plenty:
                    sure |= part_of_word(0, tile.bit, tile.bit + 1)
                if tile.price and node != start:
                    sure |= past_door(tile, sure, at_start, with_bit)
                if tile.bit >= 0:
                    changed |= withdraw(with_bit + tile.bit, sure)
                for edge in graph.edges[graph.first[node] : graph.first[node + 1]]:
                    changed |= withdraw(on_arrival + edge.target, sure)
                count_work(graph.space.budget, 4 + graph.first[node + 1] - graph.first[node])

    winning: uint64_t = on_arrival[graph.nodes]
    for quota in graph.space.quotas[: graph.space.quota_count]:
        winning |= with_keys(quota.first, quota.end, quota.least, with_bit)
    for node in range(start):
        tile = tile_at(graph.space, graph.cells[node])
        if tile.price and tile.bit >= 0:
            winning |= past_door(tile, winning, at_start, with_bit)
    return winning, [with_bit[bit] for bit in range(64)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def withdraw(claims: Bags, sure: uint64_t) -> bint:
    """Keep only the claims that are sure, and say whether any went."""
    unfounded: uint64_t = claims[0] & ~sure
    claims[0] &= sure
    return unfounded != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def past_door(door: pointer[Tile], sure: uint64_t, at_start: uint64_t, with_bit: Bags) -> uint64_t:
    """What follows from passing this door, where the `sure` doors of its name are paid for."""
    paid: cython.int = 1
    if door.bit >= 0:
        if not sure & ~at_start & part_of_word(0, door.first_door, door.end):
            return 0  # a door under the start is paid for with no key
        paid = count_bits(cython.address(sure), door.first_door, door.end)
    return with_keys(door.first_key, door.first_door, paid * door.price - door.held, with_bit)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def with_keys(first: cython.int, end: cython.int, least: cython.int, with_bit: Bags) -> uint64_t:
    """What a bag surely has if it has at `least` so many of the bits from `first` up to `end`."""
    with_all: uint64_t = 0
    with_any: uint64_t = ~with_all
    bit: cython.int
    for bit in range(first, end):
        with_all |= with_bit[bit]
        with_any &= with_bit[bit]
    if least <= 0:
        return 0
    return with_all if least >= end - first else with_any
