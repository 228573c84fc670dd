"""Latest departures and margins from searches backwards from the goal."""

from functools import cache
from math import inf

from ...kernels.cells import DOOR, GOAL, HORIZON, KEY, NEVER, OPEN, ground_of
from ..hazards import LAST_TICK
from ..playing import route_of
from ..questions import MARGIN, ROUTE
from ..solver import DeclinedError, Solver
from ..world import World

_FEW_NAMES = 6  # with more, a search for each key set costs more than trying departures


def has_few_key_sets(world: World) -> bool:
    tables = world.tables
    keys = sum(world.grid.counts[c] for c in tables.waypoint_codes if tables.tiles[c].bit >= 0)
    return 1 << tables.bit_count <= min(1 + 16 * keys, 1024)


def has_few_names_and_a_hazard(world: World) -> bool:
    return world.threats.vary_by_cell and world.tables.bit_count <= _FEW_NAMES


def _search(world: World, bag: int, seeds: dict[int, int], solver: Solver) -> bytearray:
    """One search with these bits had, from the goal and from the `seeds`, where the bag changes."""
    from ...kernels.backward import search_backward

    grid, tables = world.grid, world.tables
    solver.budget.add_work(2000)  # on a small map, setting up is most of the work
    traits = bytearray(tables.traits)
    for code in tables.waypoint_codes:
        if bag >> tables.tiles[code].first_key & 1:
            traits[code] = traits[code] & ~(KEY | DOOR) | OPEN
    is_complete = all(bag >> quota.first & 1 for quota in tables.quotas)
    if not is_complete:
        traits = bytearray(trait & ~GOAL for trait in traits)
    edge_is_goal = is_complete and world.view.goal == "edge"
    ground = ground_of(grid.cells, grid.stride, bytes(traits), edge_is_goal)
    deadlines = world.deadlines(solver.budget)
    return search_backward(ground, grid.stride, deadlines, seeds, solver.budget)


def by_key_sets(world: World, solver: Solver) -> bytearray:
    """A key's cell is worth what it is with that key in hand."""
    bits = {cell: bit for cell in world.waypoints() if (bit := world.tile_at(cell).bit) >= 0}

    def search(bag: int) -> bytearray:
        missing = [(cell, bit) for cell, bit in bits.items() if not bag >> bit & 1]
        seeds = {cell: at_keys(bag | 1 << bit)[cell] for cell, bit in missing}
        return _search(world, bag, seeds, solver)

    @cache
    def at_keys(bag: int) -> dict[int, int]:
        values = memoryview(search(bag)).cast("i")
        return {cell: values[cell] for cell, bit in bits.items() if bag >> bit & 1}

    return search(0)


def from_waypoints(world: World, solver: Solver) -> bytearray:
    """One search, from the margin of each key or door that can be the first to be entered."""
    seeds = {}
    for cell in world.waypoints():
        tile = world.tile_at(cell)
        if tile.held >= tile.price:
            margin = solver.ask(MARGIN, world.starting_on(cell))
            if isinstance(margin, float):
                seeds[cell] = NEVER if margin > 0 else -NEVER
            else:
                seeds[cell] = max(-HORIZON, min(margin - (world.departure or 0), LAST_TICK))
    return _search(world, 0, seeds, solver)


def margin_by_key_sets(world: World, solver: Solver) -> float:
    origin = world.threats.before_every_deadline()
    value = memoryview(by_key_sets(world.departing_at(origin), solver)).cast("i")[world.start]
    if abs(value) == NEVER:
        return value * inf
    if value >= HORIZON:
        raise DeclinedError
    return origin + value


def margin_of_time_limit(world: World, solver: Solver) -> float:
    """Where every cell has the same deadline, the shortest route has the most time to spare."""
    if world.threats.vary_by_cell or world.rules.time_limit is None:
        raise DeclinedError
    calm = world.departing_at(None)
    moves = solver.ask(ROUTE, calm)
    return -inf if moves is None else world.rules.time_limit - route_of(calm, moves, solver).ticks
