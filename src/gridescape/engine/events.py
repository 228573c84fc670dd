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
    "on",  # the name of some gates went on
    "off",
    "push",  # the crate on this cell
    "press",  # a plate
    "release",
    "fill",  # a crate fell into this hole, and made floor of it
    "sink",  # or left it a hole
    "crumble",  # this cell became a hole
]


class Event(NamedTuple):
    """`name` is that of the role, where the kind of event has one."""

    tick: int
    cell: Position
    kind: EventKind
    name: str
