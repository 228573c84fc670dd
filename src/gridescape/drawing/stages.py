"""Cuts a run into stages, so that a still picture can give each a panel of its own."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ..model.errors import counted
from ..model.grid import Position
from .timeline import Timeline

_MOST_PLAIN = 6  # panels, where the board does not change


class Stage(NamedTuple):
    """The steps after `first`, up to `last`."""

    first: int
    last: int
    caption: str = ""
    shows_board: bool = False  # as it stands at `first`, and not at the start
    shows_walk: bool = True  # or else only where the crates go

    def pushes(self, timeline: Timeline) -> Iterator[list[Position]]:
        for step in range(self.first + 1, self.last + 1):
            yield from timeline.pushes.get(step, ())


def stages_of(timeline: Timeline, most: int = 12) -> list[Stage]:
    """None if one panel does better. Where the board changes, the last shows how it ends."""
    made, ticks, move = timeline.made, timeline.ticks, timeline.move_of
    changes = any(m.event.kind in ("push", "on", "off", "fill") for m in timeline.moments)
    cuts = list(islice(_cuts(timeline, shows_walk=True), most))
    if not changes or most < 2:
        spans = pairwise([0, *cuts, made]) if 0 < len(cuts) < min(most, _MOST_PLAIN) else ()
        return [Stage(a, b, f"ticks {ticks[a]}-{ticks[b]}") for a, b in spans]
    shows_walk = len(cuts) < most - 1 or not timeline.pushes
    if not shows_walk:
        cuts = list(islice(_cuts(timeline, shows_walk), most))
    stages = []
    for a, b in islice(pairwise([0, *cuts, made]), most - 1):
        span = f"move {move(b)}" if move(a + 1) == move(b) else f"moves {move(a + 1)}-{move(b)}"
        stages.append(Stage(a, b, span if shows_walk else f"pushes in {span}", True, shows_walk))
    rest = move(made) - move(stages[-1].last)
    return [
        *stages,
        Stage(made, made, f"the end, {counted(rest, 'move')} later" if rest else "the end", True),
    ]


def _cuts(timeline: Timeline, shows_walk: bool) -> Iterator[int]:
    """Before a line would cross one in its panel, or pass a gate that has changed in it."""
    cells = timeline.numbers(timeline.ends[: timeline.made + 1]).tolist()
    flips = {m.step for m in timeline.moments if m.event.kind in ("on", "off")}
    first, walked, crossed, rests = 0, {cells[0]}, set[Position](), set[Position]()
    for step in range(1, len(cells)):
        ways = timeline.pushes.get(step, [])
        crosses = any(not crossed.isdisjoint(way[1:]) for way in ways)
        if shows_walk:
            is_another = bool(rests and ways) and ways[-1][0] not in rests
            crosses = crosses or is_another or cells[step] in walked or step - 1 in flips
        if crosses and step - 1 > first:
            yield (first := step - 1)
            walked, crossed, rests = {cells[first]}, set(), set()
        walked.add(cells[step])
        crossed.update(*ways)
        rests.update(way[-1] for way in ways)
