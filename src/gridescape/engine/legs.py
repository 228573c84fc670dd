"""Routes as legs: a walk to the goal, or a tour that walks from one key or door to the next."""

from array import array
from collections.abc import Callable

from ..kernels.bitboard_astar import dash
from ..kernels.breadth_first import walk
from ..kernels.cells import FIRST_DOOR, FIRST_KEY, GOAL, OPEN
from ..kernels.memory import Budget
from ..kernels.tour_bound import Estimate
from ..kernels.waypoint_astar import Tour
from ..kernels.waypoint_graph import Ways
from ..model.grid import members
from ..model.level import Level
from .ground import Locks, ground_of, has_one_way_cells, stops_of, traits_of

Place = tuple[int, int, int, int, bool]  # see the tour kernel

_NO_GOALS = bytes(traits & ~GOAL for traits in range(256))
_WIDE = 32  # cells; a narrower row leaves most of a dash's word empty
_CELLS_PER_VISIT = 8  # a dash that needs more visits is in a maze, where walking is quicker


def direct_moves(level: Level, locks: Locks, ticks: bytearray | None, budget: Budget) -> str | None:
    """A route that needs no key. Where the exits lie together and far off, try a dash first."""
    grid, goal = level._grid, level.rules.goal
    to_exit = goal in ("exit", "keys-then-exit")
    if to_exit and ticks is None and grid.width >= _WIDE and not has_one_way_cells(level):
        top, left, bottom, right = grid.exit_box
        row, column = (top + bottom) // 2, (left + right) // 2
        radius = bottom - row + right - column
        if 0 <= 4 * radius <= abs(level.start[0] - row) + abs(level.start[1] - column):
            aim, patience = grid.cell((row, column)), len(grid.cells) // _CELLS_PER_VISIT
            traits = traits_of(locks, goal)
            if moves := dash(
                grid.cells, traits, grid.stride, level._start, aim, radius, patience, budget
            ):
                return moves
    return walk(ground_of(level, locks, goal), grid.stride, ticks, level._start, 0, budget)


def tour_moves(
    level: Level,
    locks: Locks,
    goal_ground: bytearray,
    ticks: bytearray | None,
    budget: Budget,
    accepts: Callable[[int], bool] | None = None,
) -> str | None:
    """Find the best order of keys and doors, then walk it. Uses up the ground."""
    grid = level._grid
    stops = stops_of(level, locks)
    places = places_of(level, locks, stops)
    ways = Ways(
        goal_ground, grid.stride, ticks, array("i", [*stops, level._start]).tobytes(), budget
    )
    groups = {FIRST_KEY + name: group for group, name in enumerate(members(locks.wanted))}
    group_of = [groups.get(grid.cells[cell], -1) for cell in stops]
    marks = [0] * len(groups)
    for group, place in zip(group_of, places, strict=True):
        if group >= 0:
            marks[group] |= place[0]
    estimate = Estimate(ways, [*group_of, -1], marks, budget)
    order = Tour(ways, [*places, (0, 0, 0, 0, False)], estimate, budget, accepts).run()
    if order is None:
        return None

    ground = goal_ground.translate(_NO_GOALS)
    moves, here = "", level._start
    for stop in order:
        leg_ground = ground.copy()
        leg_ground[stops[stop]] = OPEN | GOAL
        leg = walk(leg_ground, grid.stride, ticks, here, len(moves), budget)
        assert leg is not None
        moves, here = moves + leg, stops[stop]
        for cell, place in zip(stops, places, strict=True):
            if place[0] == places[stop][0]:
                ground[cell] = OPEN
                goal_ground[cell] = OPEN | goal_ground[cell] & GOAL
    leg = walk(goal_ground, grid.stride, ticks, here, len(moves), budget)
    assert leg is not None
    return moves + leg


def places_of(level: Level, locks: Locks, stops: list[int]) -> list[Place]:
    """Give each stop the bit that marks it as used, and each door what it takes to open it.

    Kept keys and their doors share one bit for each name. Spent ones have a bit for each cell.
    """
    grid = level._grid
    codes = [grid.cells[cell] for cell in stops]
    counted = locks.locked if level.rules.keys == "spent" else 0
    bits: dict[object, int] = {}
    marks, of_code = [], dict.fromkeys(codes, 0)
    for cell, code in zip(stops, codes, strict=True):
        name = code - (FIRST_KEY if code < FIRST_DOOR else FIRST_DOOR)
        owner = cell if counted >> name & 1 else grid.palette.keys[name]
        marks.append(bits.setdefault(owner, 1 << len(bits)))
        of_code[code] |= marks[-1]
    places = []
    for mark, code in zip(marks, codes, strict=True):
        if code < FIRST_DOOR:
            places.append((mark, 0, 0, 0, False))
        else:
            name = code - FIRST_DOOR
            held = level.rules.holding.count(grid.palette.keys[name])
            places.append((mark, of_code.get(FIRST_KEY + name, 0), of_code[code], held, True))
    return places
