"""Routes that are planned from one key or door to the next, and then walked leg by leg."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from ...kernels.breadth_first import search_breadth_first
from ...kernels.cells import GOAL, HORIZON, OPEN
from ...kernels.dijkstra import route_through
from ..solver import DeclinedError, Solver
from ..world import World

if TYPE_CHECKING:
    from ...kernels.waypoint_astar import WaypointSearch

_NO_GOALS = bytes(traits & ~GOAL for traits in range(256))


def has_waypoints(world: World) -> bool:
    return world.tables.bit_count > 0


def by_waypoints(world: World, solver: Solver) -> str | None:
    from ...kernels.tour_bound import TourBound
    from ...kernels.waypoint_astar import WaypointSearch
    from ...kernels.waypoint_graph import WaypointGraph, connect, connect_straight

    space, cells = world.space(solver.budget), world.waypoints()
    graph = WaypointGraph(space, array("i", [*cells, world.start]).tobytes())
    is_straight = world.guarantees >= {"four neighbours", "unit ticks"}
    if is_straight:
        connect_straight(graph, world.ground())
    else:
        connect(graph)
        if graph.longest_edge * (len(cells) + 2) >= HORIZON // 4:
            raise DeclinedError  # the bound would take a long way for none
    masks = _needed_masks(world)
    group_of_bit = {
        bit: group
        for group, mask in enumerate(masks)
        for bit in range((mask & -mask).bit_length() - 1, mask.bit_length())
    }
    groups = [group_of_bit.get(world.tile_at(cell).bit, -1) for cell in cells]
    search = WaypointSearch(graph, TourBound(graph, [*groups, -1], masks))
    plan = search.run()
    if plan is None:
        return None
    if is_straight:
        return _walk(world, search, plan, solver)
    return route_through(space, [cell for cell, _ in plan])


def _needed_masks(world: World) -> list[int]:
    """For each key that the goal asks for, the bits of which any one will do."""
    masks = []
    for quota in world.tables.quotas:
        bits = [1 << bit for bit in range(quota.first, quota.end)]
        masks += bits if quota.least == len(bits) else [sum(bits)]
    return masks


def _walk(world: World, search: WaypointSearch, plan: list[tuple[int, int]], solver: Solver) -> str:
    stride, deadlines = world.grid.stride, world.deadlines(solver.budget)
    with_goals = world.ground()
    ground = with_goals.translate(_NO_GOALS)
    start_bit = world.tile_at(world.start).bit
    moves, here, bag = "", world.start, 0 if start_bit < 0 else 1 << start_bit
    for waypoint, next_bag in plan:
        for cell in search.passable(bag):
            ground[cell] = OPEN
        leg_ground = ground.copy()
        leg_ground[waypoint] = OPEN | GOAL
        leg = search_breadth_first(leg_ground, stride, deadlines, here, len(moves), solver.budget)
        assert leg is not None
        moves, here, bag = moves + leg, waypoint, next_bag
    for cell in search.passable(bag):
        with_goals[cell] = OPEN | with_goals[cell] & GOAL
    leg = search_breadth_first(with_goals, stride, deadlines, here, len(moves), solver.budget)
    assert leg is not None
    return moves + leg
