"""Each peer's quickest way from a boolean array to the same answer."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

Walkable = NDArray[np.bool_]
Cell = tuple[int, int]

_WALL = 1e9  # for peers that have costs but no walls


def _costs(walkable: Walkable, wall: float) -> NDArray[np.float32]:
    return np.where(walkable, np.float32(1), np.float32(wall))


def _graph(walkable: Walkable) -> Any:
    from scipy.sparse import csr_array

    index = np.arange(walkable.size, dtype=np.int32).reshape(walkable.shape)
    right = index[:, :-1][walkable[:, :-1] & walkable[:, 1:]]
    down = index[:-1][walkable[:-1] & walkable[1:]]
    ends = np.concatenate([right, down]), np.concatenate([right + 1, down + walkable.shape[1]])
    return csr_array((np.ones(len(ends[0])), ends), shape=(walkable.size,) * 2)


def dijkstra3d_field(walkable: Walkable, sources: list[Cell]) -> NDArray[Any]:
    import dijkstra3d

    # It works in Fortran order, so the transpose saves it a copy.
    costs, turned = _costs(walkable, np.inf).T, [source[::-1] for source in sources]
    return dijkstra3d.distance_field(costs, turned, connectivity=4).T


def dijkstra3d_rs_field(walkable: Walkable, sources: list[Cell]) -> NDArray[Any]:
    import dijkstra3d_rs

    costs, turned = _costs(walkable, _WALL).T[:, :, None], [(c, r, 0) for r, c in sources]
    return dijkstra3d_rs.distance_field(costs, turned, connectivity=6)[:, :, 0].T


def tcod_field(walkable: Walkable, sources: list[Cell]) -> NDArray[Any]:
    import tcod.path

    field = tcod.path.maxarray(walkable.shape)
    field[tuple(np.transpose(sources))] = 0
    return tcod.path.dijkstra2d(field, walkable.view(np.int8), 1, None, out=field)


def scipy_field(walkable: Walkable, sources: list[Cell]) -> NDArray[Any]:
    from scipy.sparse.csgraph import dijkstra

    indices = np.ravel_multi_index(np.transpose(sources), walkable.shape)
    return dijkstra(_graph(walkable), False, indices, min_only=True).reshape(walkable.shape)


def nano_astar_route(walkable: Walkable, start: Cell, goal: Cell) -> int:
    import nano_astar

    walls = (~walkable).view(np.uint8)
    return len(nano_astar.astar(walls, start, goal, "manhattan", diagonal=False)[0]) - 1


def pyastar2d_route(walkable: Walkable, start: Cell, goal: Cell) -> int:
    import pyastar2d

    return len(pyastar2d.astar_path(_costs(walkable, np.inf), start, goal)) - 1


def dijkstra3d_route(walkable: Walkable, start: Cell, goal: Cell) -> int:
    import dijkstra3d

    costs = _costs(walkable, np.inf).T
    return (
        len(dijkstra3d.dijkstra(costs, start[::-1], goal[::-1], connectivity=4, compass=True)) - 1
    )


def dijkstra3d_rs_route(walkable: Walkable, start: Cell, goal: Cell) -> int:
    import dijkstra3d_rs

    costs, ends = _costs(walkable, _WALL).T[:, :, None], ((*start[::-1], 0), (*goal[::-1], 0))
    return len(dijkstra3d_rs.dijkstra(costs, *ends, connectivity=6, compass=True)) - 1


def tcod_route(walkable: Walkable, start: Cell, goal: Cell) -> int:
    import tcod.path

    graph = tcod.path.SimpleGraph(cost=walkable.view(np.int8), cardinal=1, diagonal=0)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return len(finder.path_to(goal)) - 1


def scipy_route(walkable: Walkable, start: Cell, goal: Cell) -> int:
    from scipy.sparse.csgraph import breadth_first_order

    first, cell = np.ravel_multi_index(np.transpose([start, goal]), walkable.shape)
    before, steps = breadth_first_order(_graph(walkable), first, directed=False)[1], 0
    while cell != first:
        cell, steps = before[cell], steps + 1
    return steps


def installed(job: str) -> dict[str, Callable[..., Any]]:
    """The peers that are installed and can do this job: "field" or "route"."""
    found = {
        name.removesuffix(f"_{job}"): f for name, f in globals().items() if name.endswith(f"_{job}")
    }
    return {name.replace("_", "-"): function for name, function in found.items() if find_spec(name)}
