"""Levels in which only crates move, and each must end on a plate."""

from array import array
from collections.abc import Iterable
from heapq import heappop, heappush

from ...kernels.containers.memory import Budget
from ..questions import Found
from ..rules.world import World
from ..solver import DeclinedError, Solver

_MOST_TRIALS = 1000  # each is a search of its own, so past this one of every state may be quicker


def route(world: World, solver: Solver) -> str | None:
    return _search(world, world.grid.crates, world.start, solver.budget, is_greedy=False)


def any_route(world: World, solver: Solver) -> Found | None:
    moves = _search(world, world.grid.crates, world.start, solver.budget, is_greedy=True)
    return None if moves is None else Found(moves, is_shortest=not moves)


def nearest_loss(world: World, solver: Solver) -> str | None:
    """Walking loses nothing, so it tries the pushes, nearest first."""
    from ...kernels.sokoban.warehouse import Warehouse

    warehouse = Warehouse(world.space(solver.budget))
    waiting, tried = [(0, "", world.grid.crates, world.start)], set()
    while waiting:
        _, moves, crates, player = heappop(waiting)
        if (crates, player) in tried:
            continue
        tried.add((crates, player))
        if len(tried) > _MOST_TRIALS:
            raise DeclinedError
        win = _search(world, crates, player, solver.budget, is_greedy=True)
        if win is None:
            return moves
        for more, origin, rest in warehouse.pushes(_packed(crates), player) if win else ():
            moved = tuple(sorted(rest if crate == origin else crate for crate in crates))
            heappush(waiting, (len(moves + more), moves + more, moved, origin))
    return None


def _search(
    world: World, crates: Iterable[int], player: int, budget: Budget, is_greedy: bool
) -> str | None:
    from ...kernels.sokoban.push_search import PushSearch

    if len(world.grid.crates) < world.tables.contents.plate_count:
        return None
    return PushSearch(world.space(budget), _packed(crates), player, is_greedy).route()


def _packed(crates: Iterable[int]) -> bytes:
    return bytes(array("i", crates))
