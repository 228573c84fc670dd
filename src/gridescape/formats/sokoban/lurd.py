"""A route as Sokoban programs write it."""

from ...engine.rules.world import World
from ...engine.solver import Solver
from ...engine.trace import Trace


def lurd_of(world: World, moves: str, solver: Solver) -> str:
    """A push is a capital, and any other move a small letter."""
    pushes = {one.move for one in Trace(world, moves, solver).moments if one.event.kind == "push"}
    return "".join(move if at in pushes else move.lower() for at, move in enumerate(moves, 1))
