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
]


class Event(NamedTuple):
    """`name` is that of the key, door or portal, and empty for a break or a jump."""

    tick: int
    cell: Position
    kind: EventKind
    name: str
