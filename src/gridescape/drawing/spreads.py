"""When each hazard gets to each cell."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.answers import hazard_arrivals
from ..engine.rules.hazards import LAST_TICK, NEVER
from ..model.level import Level, layout_of
from . import style
from .looks import Look

# Each spread holds a number for every cell, so on a large map only so many are kept apart.
_MOST_NUMBERS, _FEWEST_APART = 4_000_000, 4
_SUPPLIED = Look("hazard", "deadline", colour=style.BLUE)
_OTHERS = Look("hazard", "other hazards", colour=style.MUTED, texture=5)


class Spread(NamedTuple):
    look: Look
    arrival: NDArray[np.int32]
    allows_tie: bool = False  # on an exit


class Onset(NamedTuple):
    """For each cell, the first tick at which it is taken, and which of `causes` takes it."""

    arrival: NDArray[np.int32]
    cause: NDArray[np.uint8]
    causes: list[Look]


def spreads_of(level: Level, looks: Iterable[Look]) -> list[Spread]:
    layout, spreads = layout_of(level), []
    if (supplied := layout.deadline_array()) is not None:
        spreads.append(Spread(_SUPPLIED, supplied))
    most = max(_FEWEST_APART, _MOST_NUMBERS // (layout.height * layout.width))
    for look in (look for look in looks if look.kind == "hazard"):
        arrival = hazard_arrivals(level, look.name)
        allows_tie = level.rules.hazards[look.name].exit == "tie"
        if allows_tie:  # the engine gives the deadline, which is then a tick after the arrival
            exits = layout.mask_array(lambda role: role.kind == "exit")
            arrival = arrival - (exits & (arrival < LAST_TICK))
        if len(spreads) < most:
            spreads.append(Spread(look, arrival, allows_tie))
        else:
            spreads[-1] = Spread(_OTHERS, np.minimum(spreads[-1].arrival, arrival))
    return spreads


def onset_of(shape: tuple[int, int], spreads: list[Spread]) -> Onset:
    arrival, cause = np.full(shape, NEVER, np.int32), np.zeros(shape, np.uint8)
    for number, spread in enumerate(spreads):
        cause[spread.arrival < arrival] = number
        np.minimum(arrival, spread.arrival, out=arrival)
    return Onset(arrival, cause, [spread.look for spread in spreads])
