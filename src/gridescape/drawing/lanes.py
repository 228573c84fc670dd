"""Where the line of a route runs within its cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .timeline import Timeline

_LANE = 0.17  # of a cell
JUMP_BOW = 0.3  # how far a jump's arc is pulled to the right, as a share of its length


class Lanes(NamedTuple):
    """For each step, its line starts and ends so far (down, right) of the cells' centres."""

    tail_shifts: NDArray[np.float64]
    tip_shifts: NDArray[np.float64]
    is_new: NDArray[np.bool_]  # no earlier step has drawn the same line


def lanes_of(timeline: Timeline) -> Lanes:
    """A stretch that is walked both ways keeps to the right, so there and back are two lines."""
    tails, tips = timeline.numbers(timeline.ends[:-1]), timeline.numbers(timeline.enters[1:])
    there, back = tails << 32 | tips, tips << 32 | tails
    is_new = np.zeros(len(there), np.bool_)
    is_new[np.unique(there, return_index=True)[1]] = True
    both_ways = np.isin(back, there[: timeline.made]) & ~timeline.is_jump
    both_ways[timeline.made :] = False
    shifts = timeline.offsets[:, ::-1] * (_LANE, -_LANE) * both_ways[:, None]
    shifts /= np.hypot(*timeline.offsets.T)[:, None]
    # At a right angle the two lines meet in one point, so that neither overshoots.
    before, after = timeline.offsets[:-1], timeline.offsets[1:]
    corners = np.flatnonzero(((before * after).sum(axis=1) == 0) & ~timeline.is_jump[1:])
    tail_shifts, tip_shifts = shifts.copy(), shifts.copy()
    tip_shifts[corners] = tail_shifts[corners + 1] = shifts[corners] + shifts[corners + 1]
    return Lanes(tail_shifts, tip_shifts, is_new)
