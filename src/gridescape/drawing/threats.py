"""When each hazard gets to each cell."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.answers import hazard_arrivals
from ..engine.rules.hazards import LAST_TICK, NEVER
from ..model.level import Level, layout_of
from . import style
from .things import Thing

# Each spread holds a number for every cell, so on a large map only so many are kept apart.
_MOST_NUMBERS, _FEWEST_APART = 4_000_000, 4
_SUPPLIED = Thing("hazard", "deadline", colour=style.BLUE)
_OTHERS = Thing("hazard", "other hazards", colour=style.MUTED, texture=5)


class Spread(NamedTuple):
    thing: Thing
    arrival: NDArray[np.int32]
    allows_tie: bool = False  # on an exit


class Threats(NamedTuple):
    """For each cell, the first tick at which it is taken, and which of `causes` takes it."""

    arrival: NDArray[np.int32]
    cause: NDArray[np.uint8]
    causes: list[Thing]


def spreads_of(level: Level, things: Iterable[Thing]) -> list[Spread]:
    layout, spreads = layout_of(level), []
    if (supplied := layout.deadline_array()) is not None:
        spreads.append(Spread(_SUPPLIED, supplied))
    most = max(_FEWEST_APART, _MOST_NUMBERS // (layout.height * layout.width))
    for thing in (thing for thing in things if thing.kind == "hazard"):
        arrival = hazard_arrivals(level, thing.name)
        allows_tie = level.rules.hazards[thing.name].exit == "tie"
        if allows_tie:  # the engine gives the deadline, which is then a tick after the arrival
            exits = layout.mask_array(lambda role: role.kind == "exit")
            arrival = arrival - (exits & (arrival < LAST_TICK))
        if len(spreads) < most:
            spreads.append(Spread(thing, arrival, allows_tie))
        else:
            spreads[-1] = Spread(_OTHERS, np.minimum(spreads[-1].arrival, arrival))
    return spreads


def first_threats(shape: tuple[int, int], spreads: list[Spread]) -> Threats:
    arrival, cause = np.full(shape, NEVER, np.int32), np.zeros(shape, np.uint8)
    for number, spread in enumerate(spreads):
        cause[spread.arrival < arrival] = number
        np.minimum(arrival, spread.arrival, out=arrival)
    return Threats(arrival, cause, [spread.thing for spread in spreads])
