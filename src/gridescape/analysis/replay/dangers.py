"""Which arrivals come too late."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ...model.errors import counted, printable
from ...model.grid import Position
from ...model.hazard import Hazard
from ...model.layout import Layout
from ...model.level import Level, layout_of
from ...model.role import GATES, Role

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
_CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class Arrival(NamedTuple):
    move: int
    cell: Position
    tick: int


def dangers(level: Level, arrivals: list[Arrival]) -> Iterator[tuple[int, str]]:
    """The move and the cause of each arrival that is too late."""
    layout, limit = layout_of(level), level.rules.time_limit
    taken = {
        role.name: _hazard_ticks(layout, role, level.rules.hazards[role.name], arrivals)
        for role in layout.counts()
        if role.kind == "hazard"
    }
    for move, cell, tick in arrivals:
        for name, ticks in taken.items():
            if ticks.get(cell, tick + 1) <= tick:
                words = f"{printable(name)} takes {cell} at tick {ticks[cell]}"
                if level.rules.hazards[name].exit != "tie" or layout.role(cell).kind != "exit":
                    yield move, words
                elif ticks[cell] < tick:
                    yield move, f"{words}, and tick {tick} is too late for a tie"
        if limit is not None and tick > limit:
            yield move, f"the time limit is {counted(limit, 'tick')}"
        if (deadline := layout.deadline(cell)) is not None and deadline <= tick:
            yield move, f"the deadline of {cell} is tick {deadline}"


def _hazard_ticks(
    layout: Layout, source: Role, hazard: Hazard, arrivals: list[Arrival]
) -> dict[Position, int]:
    """The tick at which a hazard takes each cell of a run, as far as it gets in that time."""
    stops = {"wall", "door"} - {kind.removesuffix("s") for kind in hazard.crosses}
    stops |= set(GATES) if "door" in stops else set()
    stops |= {"exit"} if hazard.exit == "dry" else set()
    rows = layout.mask(lambda role: role.kind not in stops and role != source)
    # A closed border round the map saves a range check for each neighbour.
    stride, starts = layout.width + 2, range(0, len(rows), layout.width)
    edge = bytes(stride + 1)
    free = bytearray(edge + b"\0\0".join(rows[at : at + layout.width] for at in starts) + edge)

    def index(position: Position) -> int:
        return (position[0] + 1) * stride + position[1] + 1

    watched = {index(arrival.cell): arrival.cell for arrival in arrivals}
    ways = SIDES + _CORNERS if hazard.diagonal else SIDES
    offsets = [down * stride + right for down, right in ways]
    layer, steps, ticks = list(map(index, layout.find(source))), 0, {}
    while layer and steps <= (arrivals[-1].tick - hazard.delay) * hazard.speed:
        for cell in map(watched.__getitem__, watched.keys() & layer):
            ticks[cell] = hazard.delay + (steps and ceil(steps / hazard.speed))
        following = []
        for at in layer:
            for offset in offsets:
                if free[at + offset]:
                    free[at + offset] = False
                    following.append(at + offset)
        layer, steps = following, steps + 1
    return ticks
