"""Routes with costs, other moves or breaks, by A* towards a box around the goal cells."""

from ...kernels.cells import EXIT, OPEN, OUTSIDE, WALL
from ...kernels.step import SOLID
from ..solver import DeclinedError, Solver
from ..tables import Tile
from ..world import World


def _estimate(world: World) -> dict[str, int]:
    """The fields of kernels/estimate.pxd, with the highest rates that no move beats.

    While the short rate is at most the long one, the estimate obeys the triangle inequality. So no
    move lowers it by more than its own ticks.
    """
    grid = world.grid
    top, left, bottom, right = 0, 0, grid.height - 1, grid.width - 1
    if world.view.goal == "exit" and EXIT in grid.counts:
        top, left, bottom, right = grid.exit_box
    moves = [(*sorted([abs(move.down), abs(move.right)]), move.ticks) for move in world.tables.moves]
    long_rate = min(ticks // longer for _, longer, ticks in moves)
    spare = [(ticks - long_rate * longer) // shorter for shorter, longer, ticks in moves if shorter]
    box = {"top": top + 1, "left": left, "bottom": bottom + 1, "right": right}
    return box | {"long_rate": long_rate, "short_rate": min([long_rate, *spare])}


def _only_walls_refuse(world: World) -> bool:
    """Whether every move is allowed that lands on the map and not in a wall."""
    tables = world.tables
    tiles = [tile for code, tile in tables.tiles.items() if code not in (WALL, OUTSIDE)]
    return (
        "no deadlines" in world.guarantees
        and all(tile._replace(is_goal=False) == Tile() for tile in tiles)
        # A move of two columns could leap the frame.
        and not any(move.barred_by & SOLID or abs(move.right) > 1 for move in tables.moves)
    )


def by_cells(world: World, solver: Solver) -> str | None:
    from ...kernels.cell_astar import search_cells

    return search_cells(world.space(solver.budget), _estimate(world), _only_walls_refuse(world))


def with_breaks(world: World, solver: Solver) -> str | None:
    from ...kernels.break_astar import MOST_BREAKS, MOST_STATES, search_with_breaks

    tables, cells = world.tables, world.grid.cells
    # The general search takes memory only for the states that it reaches.
    most_states = min(MOST_STATES, solver.budget.left // 4)
    if tables.breaks > MOST_BREAKS or len(cells) * (tables.breaks + 1) > most_states:
        raise DeclinedError
    needed_by_code = bytearray([MOST_BREAKS + 1]) * 256
    for code, tile in tables.tiles.items():
        if tables.traits[code] & OPEN:
            needed_by_code[code] = tile.takes_break
    needed = bytearray(cells).translate(needed_by_code)
    return search_with_breaks(world.space(solver.budget), _estimate(world), needed)
