"""What can happen along a route."""

from typing import Literal, NamedTuple

from ..model.grid import Position

EventKind = Literal[
    "key",  # picked up
    "door",  # passed for the first time
    "unlock",  # keys were spent on the door
    "break",  # a wall was entered
    "jump",  # one of a limited number of knight moves was made
    "portal",  # entered
    "switch",  # flipped
    "on",  # a name of switches and gates went on
    "off",
]


class Event(NamedTuple):
    """`name` is that of the role, and empty for a break or a jump."""

    tick: int
    cell: Position
    kind: EventKind
    name: str
