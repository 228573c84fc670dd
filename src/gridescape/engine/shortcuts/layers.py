"""The route of a level that reacts but has few boards, by one grid for each bag and board."""

from functools import lru_cache

from ...kernels.rules.space import ALLOWED, FATAL, NOWHERE, ONWARD
from ..rules.tables import Tables, Tile
from ..rules.world import World
from ..solver import Solver

_MOST_CELLS = 1 << 28  # in all the layers that there could be


def route(world: World, solver: Solver) -> str | None:
    from ...kernels.grid.layered import LayeredSearch

    return LayeredSearch(world.space(solver.budget), _surfaces_of(world.tables)).route()


def has_few_layers(world: World) -> bool:
    tables = world.tables
    cells = len(world.grid.cells) << (tables.bit_count + len(tables.signals))
    return world.reacts and not tables.has_many_boards and cells < _MOST_CELLS


@lru_cache(maxsize=32)
def _surfaces_of(tables: Tables) -> bytes:
    # A goal that holds on every cell can be met only by a change of the bag or the board.
    plain = Tile(is_goal=tables.view.goal == "anywhere")
    tiles = tables.tiles
    return bytes(_surface_of(tiles[code], plain) if code in tiles else 0 for code in range(256))


def _surface_of(tile: Tile, plain: Tile) -> int:
    from ...kernels.grid.layered import BLOCKED, CONVEYS, GATE, ICE, SPECIAL, UNSEEN

    if ALLOWED < tile.refusal < FATAL:
        return BLOCKED
    if tile.gate and tile._replace(gate=0, open_at=0, bars=0) == plain:
        return GATE
    if tile._replace(carries=NOWHERE) != plain:
        return UNSEEN | SPECIAL
    if tile.carries >= 0:  # a move's number, which the kernel uses as an index
        return UNSEEN | CONVEYS
    return UNSEEN | {NOWHERE: 0, ONWARD: ICE}.get(tile.carries, SPECIAL)
