"""Plays moves in a world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..model.route import Landing, Route, played_route
from .solver import Solver
from .world import World

if TYPE_CHECKING:
    from ..kernels.play import Play

_PLAIN_MOVES = frozenset(["unit ticks", "four neighbours"])


def play(world: World, moves: str, solver: Solver, forces_doors: bool = False) -> Play:
    from ..kernels.play import Play

    return Play(world.space(solver.budget), moves.encode(), forces_doors)


def route_of(world: World, moves: str, solver: Solver) -> Route:
    """The Route that these legal moves make."""
    grid = world.grid
    if world.tables.guarantees >= _PLAIN_MOVES:
        return played_route(grid.position(world.start), moves, len(moves))
    played = play(world, moves, solver)
    landings = tuple(
        Landing(entry.step, grid.position(played.cells[entry.step]))
        for entry in played.notable
        if played.cells[entry.step] != entry.cell
    )
    return played_route(grid.position(world.start), moves, played.ticks[-1], landings)


def forced_doors(world: World, moves: str, solver: Solver) -> list[int]:
    """The doors that these moves go through without their keys, if nothing else stops them."""
    notable = play(world, moves, solver, forces_doors=True).notable
    return [entry.cell for entry in notable if entry.is_forced]
