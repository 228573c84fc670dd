"""Answers from one flood of the grid."""

from ...kernels.rooms.flood import flood
from ..questions import Reach
from ..rules.world import World
from ..solver import Solver


def reach(world: World, solver: Solver) -> Reach:
    if "keys only gained" not in world.guarantees:
        world = world.viewed(world.view._replace(spends_keys=False))
    return Reach(*flood(world.space(solver.budget)))


def entered(world: World, solver: Solver) -> bytearray:
    return reach(world, solver).cells
