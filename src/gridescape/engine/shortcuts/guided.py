"""Routes with costs, other moves or breaks, by A* towards a box around the goal cells."""

from ...kernels.cells import EXIT, OPEN
from ..solver import DeclinedError, Solver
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


def by_cells(world: World, solver: Solver) -> str | None:
    from ...kernels.cell_astar import search_cells

    return search_cells(world.space(solver.budget), _estimate(world))


def with_breaks(world: World, solver: Solver) -> str | None:
    from ...kernels.break_astar import MOST_BREAKS, search_with_breaks

    tables, cells = world.tables, world.grid.cells
    # The general search takes memory only for the states that it reaches.
    if tables.breaks > MOST_BREAKS or len(cells) * (tables.breaks + 1) > solver.budget.left // 2:
        raise DeclinedError
    needed_by_code = bytes(
        tables.tiles[code].takes_break if traits & OPEN else MOST_BREAKS + 1
        for code, traits in enumerate(tables.traits)
    )
    needed = bytearray(cells).translate(needed_by_code)
    return search_with_breaks(world.space(solver.budget), _estimate(world), needed)
