"""The records that an explanation is made of."""

from typing import NamedTuple

from ..model.grid import Position


class Call(NamedTuple):
    """The player gets to `cell` at `tick`, and `cause` takes it at `deadline`."""

    cell: Position
    tick: int
    deadline: int
    cause: str  # a hazard's name, "the time limit" or "a deadline"


class Region(NamedTuple):
    """How many cells can be reached, and the corners of the box around them."""

    size: int
    top_left: Position
    bottom_right: Position


class Need(NamedTuple):
    """The doors of this name need `keys` keys, and the player can have `at_most` so many."""

    name: str
    keys: int
    at_most: int


class Pit(NamedTuple):
    cell: Position
    name: str
    has_way_round: bool  # deadlines aside


class Evidence(NamedTuple):
    """What an explanation needs for its words, besides its public fields."""

    lacking: str = ""  # when walled off or stuck, a sentence on what cannot be had
    key_cells: tuple[tuple[str, Position], ...] = ()  # when locked, a key of each name
    needs: tuple[Need, ...] = ()
    decoys: frozenset[str] = frozenset()  # names whose keys may be in reach, but lead astray
    pit: Pit | None = None  # when outrun, the first that the best try steps on
    ties: tuple[Call, ...] = ()  # the calls on an exit where the hazard arrives a tick earlier
    repeats: frozenset[Position] = frozenset()  # further cells of a door that is already named
    targets: tuple[Position, ...] = ()  # for each event, where it leads
    cause: str = ""  # when stuck, a sentence on what is at fault
    beside: str = ""  # and one on the holes, gates and crates at the edge of the region

    def need_of(self, name: str) -> Need:
        return next((need for need in self.needs if need.name == name), Need(name, 1, 1))
