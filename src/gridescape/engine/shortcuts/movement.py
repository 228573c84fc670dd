"""Routes with costs, other moves or breaks, where there are no keys to keep track of."""

from array import array

from ...kernels.arrays.cells import EXIT, FLOOR, HORIZON, NEVER, OPEN, WALL
from ...model.role import Role
from ..frame import Motion
from ..rules.world import World
from ..solver import DeclinedError, Solver

_SAMPLES = 500
_CLUTTERED = 0.08  # the share of walls past which A* seldom keeps to a narrow band


def _estimate(world: World) -> dict[str, int]:
    """The fields of kernels/grid/estimate.pxd, with the highest rates that no move beats.

    While the short rate is at most the long one, the estimate obeys the triangle inequality. So no
    move lowers it by more than its own ticks.
    """
    grid = world.grid
    top, left, bottom, right = 0, 0, grid.height - 1, grid.width - 1
    if world.view.goal == "exit" and EXIT in grid.counts:
        top, left, bottom, right = grid.exit_box
    moves = [
        (*sorted([abs(move.down), abs(move.right)]), move.ticks) for move in world.tables.moves
    ]
    long_rate = min(ticks // longer for _, longer, ticks in moves)
    spare = [(ticks - long_rate * longer) // shorter for shorter, longer, ticks in moves if shorter]
    box = {"top": top + 1, "left": left, "bottom": bottom + 1, "right": right}
    return box | {"long_rate": long_rate, "short_rate": min([long_rate, *spare])}


def _require_room(size: int, solver: Solver) -> None:
    """The general search may still fit, as most of its memory is for the states that it reaches."""
    if size > solver.budget.left // 2:
        raise DeclinedError


def by_cells(world: World, solver: Solver) -> str | None:
    from ...kernels.grid.cell_astar import search_cells

    _require_room(5 * len(world.grid.cells), solver)
    only_walls_refuse = world.guarantees >= {"only walls refuse", "no deadlines"}
    return search_cells(world.space(solver.budget), _estimate(world), only_walls_refuse)


def has_many_walls(world: World) -> bool:
    grid = world.grid
    sample = grid.cells[:: len(grid.cells) // _SAMPLES | 1]
    return sample.count(WALL) > _CLUTTERED * len(sample)


def by_king_wave(world: World, solver: Solver) -> str | None:
    from ...kernels.grid.king_wave import search_king_moves

    grid, tables = world.grid, world.tables
    _require_room(48 * (grid.height // 8 + 3) * (grid.width // 8 + 3), solver)
    return search_king_moves(grid.cells, tables.traits, grid.stride, world.start, solver.budget)


def has_rough_ground(world: World) -> bool:
    """Whether most floor costs far more than the cheapest, and the field can stop at one exit."""
    grid = world.grid
    if grid.costs is None or not world.tables.has_costs or grid.counts[EXIT] > 1:
        return False
    spacing = len(grid.cells) // _SAMPLES | 1
    sample = zip(grid.cells[::spacing], grid.costs[::spacing], strict=True)
    costs = sorted(cost for code, cost in sample if code == FLOOR)
    return bool(costs) and costs[len(costs) // 2] > 2 * costs[0]


def by_field(world: World, solver: Solver) -> str:
    """Spread distances from the start up to the exit. A cell takes half as long as in A*."""
    from ...kernels.fields.dijkstra import UNTOUCHED, fill_field
    from ...kernels.fields.spread import uniform_ticks
    from ...kernels.grid.descent import moves_to

    grid, tables, budget = world.grid, world.tables, solver.budget
    _require_room(6 * len(grid.cells), solver)
    costs = bytearray(grid.costs) if grid.costs and tables.has_costs else None
    exits = grid.find(Role("exit"))
    field = memoryview(uniform_ticks(len(grid.cells), NEVER, budget)).cast("i")
    ground = bytearray(grid.cells).translate(bytes(UNTOUCHED * (t & OPEN) for t in tables.traits))
    motions = [Motion(move.down * grid.stride + move.right, move.ticks) for move in tables.moves]
    sources, values = memoryview(array("i", [world.start])), memoryview(array("i", [0]))
    last = exits[0] if len(exits) == 1 else -1
    fill_field(field, ground, costs, motions, sources, values, 0, budget, last)
    goal = min(exits, key=field.__getitem__)
    if field[goal] >= HORIZON:
        raise DeclinedError  # another search tells no route from one that is too long
    return moves_to(world.space(budget), field, goal)


def with_breaks(world: World, solver: Solver) -> str | None:
    from ...kernels.grid.break_astar import MOST_BREAKS, MOST_STATES, search_with_breaks

    tables, cells = world.tables, world.grid.cells
    states = len(cells) * (tables.breaks + 1)
    if states > MOST_STATES:
        raise DeclinedError
    _require_room(2 * states, solver)
    needed_by_code = bytearray([MOST_BREAKS + 1]) * 256
    for code in (WALL, FLOOR, *world.grid.counts):
        if tables.traits[code] & OPEN:
            needed_by_code[code] = tables.tiles[code].takes_break
    needed = bytearray(cells).translate(needed_by_code)
    needed[world.start] = 0  # it may be a cell that cannot be entered
    return search_with_breaks(world.space(solver.budget), _estimate(world), needed)
