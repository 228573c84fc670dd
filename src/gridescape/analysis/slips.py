"""Which doubts about a level matter: one about cells that the player can never reach does not."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..engine.distances import distances
from ..engine.limits import Limits
from ..engine.questions import REACH
from ..engine.rules.view import Locks
from ..engine.rules.world import World
from ..model.errors import LimitError
from ..model.grid import Position
from ..model.level import Level, layout_of, with_roles
from ..model.map_warning import MapWarning
from ..model.role import Role

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ..model.moves import MoveKind


def within_reach(level: Level, opened: Iterable[Position] = ()) -> bytes:
    """A byte for each cell, row by row: 1 where the player or a crate could go, with doors open.

    The walls on the `opened` cells are taken away first.
    """
    everywhere = b"\1" * (level.shape[0] * level.shape[1])
    changes = dict.fromkeys(opened, Role("floor"))
    level = with_roles(level, changes) if changes else level
    world = World(level)
    if world.tables.outreaches_still_level:
        return everywhere
    world = world.avoiding_pits().still()
    world = world.viewed(world.view._replace(locks=Locks(), goal=None))
    try:
        with Limits() as solver:
            reach = world.grid.without_frame(solver.ask(REACH, world).cells)
    except LimitError:
        return everywhere
    return _with_pushes(level, reach)


def _with_pushes(level: Level, reach: bytes) -> bytes:
    """A crate can pass a pit or a one-way cell, where the player cannot follow."""
    height, width = level.shape
    crates = [(r, c) for r, c in layout_of(level).crates() if reach[r * width + c]]
    if not crates:
        return reach
    pushed = distances(level.walkable, crates) < height * width
    return (int.from_bytes(reach) | int.from_bytes(pushed.tobytes())).to_bytes(len(reach))


def slips_of(level: Level) -> list[MapWarning]:
    """The warnings that keep a level from passing its audit."""
    found = [warning for warning in level.warnings if warning.kind != "unused-entry"]
    if not any(warning.role for warning in found):
        return found
    reach, layout = within_reach(level), layout_of(level)

    def is_reached(role: Role) -> bool:
        return any(reach[row * layout.width + column] for row, column in layout.find(role))

    return [warning for warning in found if not warning.role or is_reached(warning.role)]


def within_flood(level: Level, is_open: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The open cells that a hazard could spread to, and so where a wall could matter to it."""
    hazards = level.rules.hazards
    on_map = (role.name for role in layout_of(level).counts() if role.kind == "hazard")
    names = {n for n in on_map if hazards[n].speed and "walls" not in hazards[n].crosses}
    sources = layout_of(level).mask_array(lambda role: role.kind == "hazard" and role.name in names)
    if not sources.any():
        return sources
    is_diagonal = any(hazards[name].diagonal for name in names)
    moves: list[MoveKind] = ["straight", "diagonal"] if is_diagonal else ["straight"]
    steps = distances(is_open, sources, moves=moves, corners="cut")
    return steps < is_open.size
