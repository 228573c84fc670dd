"""The records that today's code departs from on purpose. Each needs its step in CHANGELOG.md.

A key is a record's id, as a failing test shows it: the release's number, the part and the name.
Records are never edited. An entry that is not needed, or that names no record, fails a test.

    "2/files/catch-all-name": Settled('stone_wall = "floor"', under="tiles"),
    "1/levels/mixed-1": Settled('allow = ["one-of-many"]'),
    "2/files/turned-tile": Reread("it points where it is drawn", ["start, one-way left, exit"]),
    "2/pickles/level-one-of-many-protocol4": Revised("a slip never passes", {"passed": False}),
"""

from typing import NamedTuple


class Settled(NamedTuple):
    """A file or level that could be misread. With this line of rules it gives the released answers.

    Without the line it must be refused, or an audit must be unsure of it.
    """

    line: str
    under: str = ""  # the table that the line belongs in, such as "tiles"


class Reread(NamedTuple):
    """A file that the release read wrongly, and the roles that it has today, row by row."""

    why: str
    cells: list[str]
    ticks: int | None = None  # of a shortest route, if there is one
    warnings: tuple[str, ...] = ()
    line: str = ""  # if it also needs a line of rules, as in Settled
    under: str = ""


class Revised(NamedTuple):
    """Any record of which some fields have another value today, wherever in it they stand."""

    why: str
    fields: dict[str, object]


CHANGES: dict[str, Settled | Reread | Revised] = {}
