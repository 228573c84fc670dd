"""The records that today's code departs from on purpose. Each needs its step in CHANGELOG.md.

A key is a record's id, as a failing test shows it: the release's number, the part and the name.
Records are never edited. An entry that is not needed, or that names no record, fails a test.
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


def _allowing(*kinds):
    return Settled(f"allow = {list(kinds)}")


_WARNED = ["forgotten-symbol", "one-of-many", "blank-columns", "title-row", "catch-all-name"]
_WARNED += ["covered-role", "empty-cells", "large-tile", "turned-tile"]

CHANGES: dict[str, Settled | Reread | Revised] = {
    "1/files/space-as-floor": _allowing("blank-columns"),
    "1/files/tab-as-floor": _allowing("blank-columns"),
    "1/files/role-order": _allowing("covered-role"),
    "1/files/offset-and-tall-sprite": _allowing("large-start"),
    "1/files/classes-under-catch-all": Reread(
        "a class that is a role is that role, and a lone portal needs an entry",
        ["start, floor, floor 2, exit", "floor, floor, floor, hazard water"],
        line='"portal blue" = "floor"',
        under="tiles",
    ),
    **{
        f"1/levels/{name}": _allowing("forgotten-symbol", "one-of-many")
        for name in ("one-way-16", "hazards-35", "mixed-1")
    },
    **{
        f"2/files/{kind}": _allowing(kind)
        for kind in (
            *("forgotten-symbol", "one-of-many", "blank-columns", "title-row", "thin-wall"),
            *("large-start", "covered-role", "empty-cells", "large-tile", "shifting-id"),
        )
    },
    "2/files/title-row-of-numbers": _allowing("title-row"),
    "2/files/pattern-in-another-case": _allowing("near-miss"),
    "2/files/unused-entry-nearly": _allowing("near-miss"),
    "2/files/one-way-over-wall": _allowing("one-way-on-wall"),
    "2/files/catch-all-name": _allowing("catch-all"),
    "2/files/class-before-name": Reread("a name comes before a class", ["start, floor 3, exit"], 4),
    "2/files/name-before-property": Reread(
        "an object's own property comes before its name", ["start, floor 2, exit"], 3
    ),
    "2/files/drawing-offset": Reread(
        "a tile lies where it is drawn", ["start, floor, exit", "floor, wall, floor"], 2
    ),
    "2/files/floor-layer": Reread("solid is solid", ["start, wall, exit"]),
    "2/files/catch-all-property": Reread("solid is solid", ["start, wall, exit"]),
    "2/files/catch-all-class": Reread("the class is a role", ["start, floor 3, exit"], 4),
    "2/files/covered-wall": Reread("a wall stays a wall under floor", ["start, wall, exit"]),
    "2/files/turned-tile": Reread("it points where it is drawn", ["start, one-way left, exit"]),
    **{
        f"2/pickles/level-{name}-protocol4": Revised(
            "a level that may have been misread does not pass", {"passed": "false"}
        )
        for name in _WARNED
    },
}
