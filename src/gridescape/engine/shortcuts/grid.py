"""Routes by the tuned searches of the grid, for the four straight moves of one tick each."""

from ...kernels.grid.bitboard_astar import search_bitboards
from ...kernels.grid.breadth_first import search_breadth_first
from ...kernels.grid.key_sets import search_key_sets
from ...kernels.grid.window import search_window
from ..rules.world import World
from ..solver import DeclinedError, Solver

_NEAR = 16  # rows and columns; half of what the window allows, to leave room for going round walls
_WIDE = 32  # cells; a narrower row leaves most of a bitboard empty
_CELLS_PER_VISIT = 2  # with more visits, a bitboard search is slower than one of every cell
_FEW_STATES = 1 << 15  # cheaper to search than to reason about
_FEW_NAMES = 3  # the sets of so few are seldom subsets of earlier ones
_FEW_BITS = 8  # with more, deadlines may be what keeps the search small
_LARGE = 1 << 18  # cells
_MOST_WAYPOINTS = 4096  # the edges between more cost more than they can save


def has_near_exit(world: World) -> bool:
    if len(world.grid.cells) <= _NEAR * _NEAR:  # trying takes no longer than asking
        return True
    top, left, bottom, right = world.grid.exit_box
    row, column = world.grid.position(world.start)
    return top - _NEAR <= row <= bottom + _NEAR and left - _NEAR <= column <= right + _NEAR


def in_window(world: World, solver: Solver) -> str:
    moves = search_window(world.grid.cells, world.tables.traits, world.grid.stride, world.start)
    if moves is None:
        raise DeclinedError
    return moves


def _aim(world: World) -> tuple[int, int, int]:
    """The row and column in the middle of the exits, and how far the farthest can be."""
    top, left, bottom, right = world.grid.exit_box
    row, column = (top + bottom) // 2, (left + right) // 2
    return row, column, bottom - row + right - column


def has_one_far_goal(world: World) -> bool:
    if world.grid.width < _WIDE:
        return False
    (row, column, radius), start = _aim(world), world.grid.position(world.start)
    return 4 * radius <= abs(start[0] - row) + abs(start[1] - column)


def by_bitboards(world: World, solver: Solver) -> str:
    grid, (row, column, radius) = world.grid, _aim(world)
    aim, most_visits = grid.cell((row, column)), len(grid.cells) // _CELLS_PER_VISIT
    cells, traits = grid.cells, world.tables.traits
    moves = search_bitboards(
        cells, traits, grid.stride, world.start, aim, radius, most_visits, solver.budget
    )
    if moves is None:
        raise DeclinedError
    return moves


def breadth_first(world: World, solver: Solver) -> str | None:
    deadlines = world.deadlines(solver.budget)
    return search_breadth_first(
        world.ground(), world.grid.stride, deadlines, world.start, 0, solver.budget
    )


def has_many_states(world: World) -> bool:
    bits = world.tables.bit_count
    return bits > 0 and len(world.grid.cells) << bits > _FEW_STATES


def is_large_with_hazard_and_few_keys(world: World) -> bool:
    tables = world.tables
    is_large = len(world.grid.cells) > _LARGE
    has_hazard = world.departure is not None and bool(tables.hazards)
    return is_large and has_hazard and 0 < tables.bit_count <= _FEW_BITS


def has_few_key_sets(world: World) -> bool:
    """Whether one pass over the grid for each key set costs less than one for each waypoint."""
    if not has_many_states(world):
        return True
    waypoints = world.waypoint_count()
    # The search for waypoints also pays for the edges between them, and more so on demand.
    pairs_a_pass = 8 if is_large_with_hazard_and_few_keys(world) else 256
    passes = max(waypoints, waypoints**2 // pairs_a_pass)
    return 1 << world.tables.bit_count <= passes or waypoints > _MOST_WAYPOINTS


def by_key_sets(world: World, solver: Solver) -> str | None:
    tables, start_bit = world.tables, world.tile_at(world.start).bit
    return search_key_sets(
        world.grid.cells,
        tables.first_key_bits,
        world.ground(),
        world.grid.stride,
        world.deadlines(solver.budget),
        world.start,
        0 if start_bit < 0 else 1 << start_bit,
        tables.bag.wanted_mask,
        tables.bit_count > _FEW_NAMES,
        solver.budget,
    )
