"""The doors between a region and what lies beyond it, by one search backwards from there."""

from collections.abc import Iterator

from ...kernels.arrays.cells import BARRED, GOAL, NEVER
from ...model.role import Role
from ..rules.view import Locks
from ..rules.world import World
from ..solver import Solver


def doors_beyond(world: World, solver: Solver, region: bytearray, key: str | None) -> Iterator[int]:
    """Those on a shortest way from each door at the region's frontier."""
    import numpy as np

    from ...kernels.fields.departures import search_backward
    from ...kernels.fields.spread import uniform_ticks

    grid, inside = world.grid, np.frombuffer(region, np.bool_)
    goal = world.view.goal if key is None and world.view.goal != "anywhere" else None
    ground = world.viewed(world.view._replace(locks=Locks(), goal=goal)).ground()
    traits = np.frombuffer(ground, np.uint8)
    if (traits[inside] & GOAL).any():
        return
    if key is not None:
        traits[grid.find(Role("key", key))] |= GOAL
    traits[inside] = 0
    # With every deadline at tick 1, a cell's latest departure is minus its distance.
    deadlines = uniform_ticks(len(ground), 1, solver.budget)
    values = memoryview(search_backward(ground.copy(), grid.stride, deadlines, {}, solver.budget))
    values = values.cast("i")
    offsets = [-grid.stride, grid.stride, -1, 1]
    doors = [grid.find(role) for role in grid.roles().values() if role.kind == "door"]
    walked = set()
    for cell in sorted(cell for cells in doors for cell in cells):
        solver.budget.add_work(100)
        if values[cell] == -NEVER or not any(inside[cell + offset] for offset in offsets):
            continue
        while cell not in walked:
            solver.budget.add_work(100)
            walked.add(cell)
            if grid.role(cell).kind == "door":
                yield cell
            ways = (cell + o for d, o in enumerate(offsets) if not ground[cell] & BARRED << d)
            cell = next((way for way in ways if values[way] > values[cell]), cell)
