"""The route of a level that reacts but has few boards, by one grid for each bag and board."""

from ...kernels.rules.space import ALLOWED, FATAL, NOWHERE, ONWARD
from ..rules.tables import Tile
from ..rules.world import World
from ..solver import Solver

_MOST_BYTES = 1 << 28  # for all the layers that there could be


def route(world: World, solver: Solver) -> str | None:
    from ...kernels.grid.layered import LayeredSearch

    surfaces = bytearray(256)
    # A goal that holds on every cell can be met only by a change of the bag or the board.
    plain = Tile(is_goal=world.view.goal == "anywhere")
    for code, tile in world.tables.tiles.items():
        if code < len(surfaces):
            surfaces[code] = _surface_of(tile, plain)
    cells = bytes(world.grid.cells).translate(surfaces)
    return LayeredSearch(world.space(solver.budget), cells).route()


def has_few_layers(world: World) -> bool:
    tables = world.tables
    layers = 1 << (tables.bit_count + len(tables.signals))
    return (
        world.reacts and not tables.has_many_boards and layers * len(world.grid.cells) < _MOST_BYTES
    )


def _surface_of(tile: Tile, plain: Tile) -> int:
    from ...kernels.grid.layered import BLOCKED, CONVEYS, MOVING, SPECIAL, UNSEEN

    if ALLOWED < tile.refusal < FATAL:
        return BLOCKED
    if tile._replace(carries=NOWHERE) != plain:
        return UNSEEN | SPECIAL
    return UNSEEN | {NOWHERE: 0, ONWARD: MOVING}.get(tile.carries, MOVING | CONVEYS)
