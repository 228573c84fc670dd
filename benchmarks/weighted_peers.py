"""Each peer's quickest way to the same answer on a grid with costs or diagonals.

An adapter is named for its peer and its job, such as `tcod_field`, and takes a Terrain first.
"""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .peers import Cell, Walkable

_WALL = 1e9  # for a peer that takes no infinite cost


class Terrain(NamedTuple):
    walkable: Walkable
    costs: NDArray[np.uint8] | None = None
    straight: int = 1
    diagonal: int | None = None
    corners: str = "cut"

    def movement(self) -> dict[str, Any]:
        """The settings of `distances` and `Rules`."""
        ticks = {"straight": self.straight}
        if self.diagonal is not None:
            ticks["diagonal"] = self.diagonal
        return {"moves": list(ticks), "ticks": ticks, "corners": self.corners}


class Unsupported(Exception):
    """A peer cannot express this terrain."""


def _float_costs(terrain: Terrain, wall: float) -> NDArray[np.float32]:
    """For the peers in which every move takes the cost of its cell, and corners are cut."""
    if terrain.straight != 1 or terrain.diagonal not in (None, 1) or terrain.corners != "cut":
        raise Unsupported
    costs = np.float32(1) if terrain.costs is None else terrain.costs
    return np.where(terrain.walkable, costs, np.float32(wall))


def _tcod_costs(terrain: Terrain) -> NDArray[np.uint8]:
    if terrain.corners != "cut":
        raise Unsupported
    floor = terrain.walkable.view(np.uint8)
    return floor if terrain.costs is None else floor * terrain.costs


def _graph(terrain: Terrain) -> Any:
    """Built row by row, which spares SciPy a sort."""
    from scipy.sparse import csr_array

    height, width = terrain.walkable.shape
    framed = np.pad(terrain.walkable, 1)
    moves = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    if terrain.diagonal is None:
        moves = [move for move in moves if not all(move)]

    def floor_at(down: int, right: int) -> Walkable:
        return framed[1 + down : 1 + down + height, 1 + right : 1 + right + width]

    allowed = np.empty((height, width, len(moves)), bool)
    starts = np.zeros(height * width + 1, np.int32)
    for number, (down, right) in enumerate(moves):
        is_open = terrain.walkable & floor_at(down, right)
        if down and right and terrain.corners == "solid":
            is_open &= floor_at(down, 0) & floor_at(0, right)
        allowed[..., number] = is_open
        starts[1:] += is_open.ravel()
    offsets = np.array([down * width + right for down, right in moves], np.int32)
    ticks = np.array([terrain.diagonal if all(move) else terrain.straight for move in moves], float)
    targets = (np.arange(height * width, dtype=np.int32).reshape(height, width, 1) + offsets)[
        allowed
    ]
    weights = np.broadcast_to(ticks, allowed.shape)[allowed]
    if terrain.costs is not None:
        weights *= terrain.costs.take(targets)
    return csr_array((weights, targets, starts.cumsum(dtype=np.int32)), shape=(height * width,) * 2)


def dijkstra3d_field(terrain: Terrain, sources: list[Cell]) -> NDArray[Any]:
    import dijkstra3d

    # It works in Fortran order, so the transpose saves it a copy.
    costs, turned = _float_costs(terrain, np.inf).T, [source[::-1] for source in sources]
    return dijkstra3d.distance_field(costs, turned, connectivity=8 if terrain.diagonal else 4).T


def dijkstra3d_rs_field(terrain: Terrain, sources: list[Cell]) -> NDArray[Any]:
    import dijkstra3d_rs

    costs, turned = _float_costs(terrain, _WALL).T[:, :, None], [(c, r, 0) for r, c in sources]
    connectivity = 18 if terrain.diagonal else 6
    return dijkstra3d_rs.distance_field(costs, turned, connectivity=connectivity)[:, :, 0].T


def tcod_field(terrain: Terrain, sources: list[Cell]) -> NDArray[Any]:
    import tcod.path

    costs, field = _tcod_costs(terrain), tcod.path.maxarray(terrain.walkable.shape)
    field[tuple(np.transpose(sources))] = 0
    return tcod.path.dijkstra2d(field, costs, terrain.straight, terrain.diagonal, out=field)


def scipy_field(terrain: Terrain, sources: list[Cell]) -> NDArray[Any]:
    from scipy.sparse.csgraph import dijkstra

    shape = terrain.walkable.shape
    indices = np.ravel_multi_index(np.transpose(sources), shape)
    return dijkstra(_graph(terrain), True, indices, min_only=True).reshape(shape)


def _ticks(terrain: Terrain, path: Any) -> int:
    """The time that a path of (row, column) takes."""
    cells = np.asarray(path, np.int32)
    is_diagonal = (cells[1:] != cells[:-1]).all(axis=1)
    ticks = np.where(is_diagonal, terrain.diagonal or 0, terrain.straight)
    return int(
        (ticks if terrain.costs is None else ticks * terrain.costs[tuple(cells[1:].T)]).sum()
    )


def dijkstra3d_route(terrain: Terrain, start: Cell, goal: Cell, **mode: bool) -> int:
    import dijkstra3d

    costs, connectivity = _float_costs(terrain, np.inf).T, 8 if terrain.diagonal else 4
    path = dijkstra3d.dijkstra(costs, start[::-1], goal[::-1], connectivity=connectivity, **mode)
    return _ticks(terrain, path[:, 1::-1])


def dijkstra3d_rs_route(terrain: Terrain, start: Cell, goal: Cell, **mode: bool) -> int:
    import dijkstra3d_rs

    costs, ends = _float_costs(terrain, _WALL).T[:, :, None], ((*start[::-1], 0), (*goal[::-1], 0))
    path = dijkstra3d_rs.dijkstra(costs, *ends, connectivity=18 if terrain.diagonal else 6, **mode)
    return _ticks(terrain, np.asarray(path)[:, 1::-1])


def pyastar2d_route(terrain: Terrain, start: Cell, goal: Cell) -> int:
    import pyastar2d

    costs = _float_costs(terrain, np.inf)
    return _ticks(terrain, pyastar2d.astar_path(costs, start, goal, bool(terrain.diagonal)))


def tcod_route(terrain: Terrain, start: Cell, goal: Cell) -> int:
    import tcod.path

    graph = tcod.path.SimpleGraph(
        cost=_tcod_costs(terrain), cardinal=terrain.straight, diagonal=terrain.diagonal or 0
    )
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return _ticks(terrain, finder.path_to(goal))


def scipy_route(terrain: Terrain, start: Cell, goal: Cell) -> int:
    from scipy.sparse.csgraph import dijkstra

    first, last = np.ravel_multi_index(np.transpose([start, goal]), terrain.walkable.shape)
    return int(dijkstra(_graph(terrain), True, first, return_predecessors=True)[0][last])


def route_finders() -> dict[str, Callable[..., int]]:
    """The installed peers, in each of their modes. A compass does not always find the shortest."""
    finders = installed("route")
    for peer in sorted({"dijkstra3d", "dijkstra3d-rs"}.intersection(finders)):
        for mode in ("compass", "bidirectional"):
            finders[f"{peer}, {mode}"] = partial(finders[peer], **{mode: True})
    return finders


def installed(job: str) -> dict[str, Callable[..., Any]]:
    """The peers that are installed and have an adapter for this job."""
    found = {
        name.removesuffix(f"_{job}"): f for name, f in globals().items() if name.endswith(f"_{job}")
    }
    return {name.replace("_", "-"): function for name, function in found.items() if find_spec(name)}
