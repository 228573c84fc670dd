"""Plays moves in a world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..model.route import Landing, Route, played_route
from .rules.world import World
from .solver import Solver

if TYPE_CHECKING:
    from ..kernels.rules.play import Play

_PLAIN_MOVES = frozenset(["unit ticks", "four neighbours", "single steps"])


def play(world: World, moves: str, solver: Solver) -> Play:
    from ..kernels.rules.play import Play

    return Play(world.space(solver.budget), moves.encode())


def route_of(world: World, moves: str, solver: Solver) -> Route:
    """The Route that these legal moves make."""
    grid = world.grid
    if world.tables.guarantees >= _PLAIN_MOVES:
        return played_route(grid.position(world.start), moves, len(moves))
    played = play(world, moves, solver)
    landings = tuple(Landing(move, grid.position(cell)) for move, cell in played.landings)
    return played_route(grid.position(world.start), moves, played.ticks, landings)


def forced_doors(world: World, moves: str, solver: Solver) -> list[int]:
    """The doors of a still world that these moves go through without their keys."""
    from ..kernels.rules import play

    return play.forced_doors(world.space(solver.budget), moves.encode())
