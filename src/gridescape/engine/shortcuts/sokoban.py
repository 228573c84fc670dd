"""Levels in which only crates move, and each must end on a plate."""

from array import array
from collections.abc import Iterable
from heapq import heappop, heappush

from ...kernels.containers.memory import Budget
from ..questions import Found
from ..rules.world import World
from ..solver import DeclinedError, Solver

_GLANCE = 1 << 20  # bytes, for a search that is only to find a loss that is plain to see
_MOST_TRIALS = 1000  # each is a search of its own, so past this one of every state may be quicker


def route(world: World, solver: Solver) -> str | None:
    return _search(world, world.grid.crates, world.start, solver.budget, is_greedy=False)


def any_route(world: World, solver: Solver) -> Found | None:
    moves = _search(world, world.grid.crates, world.start, solver.budget, is_greedy=True)
    return None if moves is None else Found(moves, is_shortest=not moves)


def nearest_loss(world: World, solver: Solver) -> str | None:
    found = _loss(world, solver, None)
    return found.moves if found else None


def any_loss(world: World, solver: Solver) -> Found | None:
    tables = 16 * len(world.grid.cells) * (len(world.grid.crates) + 4)
    return _loss(world, solver, tables + _GLANCE)


def _loss(world: World, solver: Solver, glance: int | None) -> Found | None:
    """Walking loses nothing, so it tries the pushes, nearest first.

    With a `glance`, it passes over any that cannot be settled within that many bytes.
    """
    from ...kernels.sokoban.warehouse import Warehouse

    warehouse = Warehouse(world.space(solver.budget))
    waiting, tried = [(0, "", tuple(world.grid.crates), world.start)], set()
    knows_all = True
    while waiting:
        _, moves, crates, player = heappop(waiting)
        if (crates, player) in tried:
            continue
        tried.add((crates, player))
        if len(tried) > _MOST_TRIALS:
            raise DeclinedError
        try:
            with solver.within(glance or solver.budget.left):
                win = _search(world, crates, player, solver.budget, is_greedy=True)
        except MemoryError:
            if not glance:
                raise
            knows_all = False
        else:
            if win is None:
                return Found(moves, knows_all)
            if not win:  # the game is over
                continue
        for more, origin, rest in warehouse.pushes(_packed(crates), player):
            moved = tuple(sorted(rest if crate == origin else crate for crate in crates))
            heappush(waiting, (len(moves + more), moves + more, moved, origin))
    if not knows_all:
        raise DeclinedError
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
