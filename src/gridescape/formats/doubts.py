"""A file that could show two different levels is refused, with all that would settle it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..model.errors import InputError, printable
from ..model.grid import Position
from ..model.level import Level, layout_of
from ..model.rules import Rules, WarningKind
from ..model.warnings import near_miss, near_misses, rule_line

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Line(NamedTuple):
    """A line for the rules file."""

    section: Literal["tiles", "layers"]
    entry: str
    role: str


class Doubt(NamedTuple):
    """A place that can be read in two ways. Its `kind` in `allow` settles it as it was read."""

    kind: WarningKind
    finding: str  # what was seen, and the edit that gives the other reading
    cells: Any = None  # a NumPy index into the map; None if it matters wherever the player is
    line: Line | None = None  # settles it as the reading that proves nothing false


class UnsettledError(InputError):
    """The file is a map, but it needs a line of rules or an edit before it can be read."""

    def __init__(self, message: str, doubts: Sequence[Doubt] = ()) -> None:
        super().__init__(message)
        self.doubts = doubts


def refuse_doubts(level: Level, doubts: Iterable[Doubt] = (), corner: Position = (0, 0)) -> None:
    """A reader's last check. `corner` is where the file has the level's (0, 0)."""
    rules = level.rules
    slips = near_misses(layout_of(level).counts(), rules)
    found = [*doubts, *(Doubt("near-miss", near_miss(*slip)) for slip in slips.items())]
    found = [doubt for doubt in found if doubt.kind not in rules.allow]
    if any(doubt.cells is not None for doubt in found):
        found = _within_reach(level, found, corner)
    if found:
        raise refusal(found, rules)


def refusal(doubts: Sequence[Doubt], rules: Rules) -> UnsettledError:
    """All but its first line is TOML, so that it can be pasted whole."""
    notes, lines = [], []
    for doubt in doubts:
        allowed = ", ".join(f'"{kind}"' for kind in (*rules.allow, doubt.kind))
        note = f"{doubt.finding}. If it is meant as it is, put allow = [{allowed}] in the rules."
        if doubt.line:
            lines.append((doubt.line, note))
        else:
            notes.append(f"# {printable(note)}")
    how = "Settle each place below, by an edit or in the rules file:"
    text = [f"this can be read in more than one way. {how}", *dict.fromkeys(notes), *as_toml(lines)]
    return UnsettledError("\n".join(text), [doubt._replace(cells=None) for doubt in doubts])


def as_toml(lines: Iterable[tuple[Line, str]]) -> list[str]:
    """Each line with its note, under its section. Of two lines for one entry, the first is kept."""
    sections: dict[str, dict[str, str]] = {"tiles": {}, "layers": {}}
    for (section, entry, role), note in lines:
        sections[section].setdefault(entry, f"{rule_line(entry, role)}  # {printable(note)}")
    return [
        text
        for section, entries in sections.items()
        if entries
        for text in ("", f"[{section}]", *entries.values())
    ]


def _within_reach(level: Level, doubts: Sequence[Doubt], corner: Position) -> list[Doubt]:
    """Those that matter. A doubtful wall is opened first, so that it hides no other doubt."""
    import numpy as np

    from ..analysis.slips import within_reach

    is_doubtful = np.zeros(level.shape, np.bool_)
    for doubt in doubts:
        if doubt.cells is not None:
            is_doubtful[doubt.cells] = True
    walls = [(row, column) for row, column in np.argwhere(is_doubtful & ~level.walkable).tolist()]
    reach = np.frombuffer(within_reach(level, walls), np.bool_).reshape(level.shape)
    found = (_placed(doubt, reach, corner) for doubt in doubts)
    return [doubt for doubt in found if doubt]


def _placed(doubt: Doubt, reach: NDArray[np.bool_], corner: Position) -> Doubt | None:
    """The doubt with the first of its cells that is within reach, if any is."""
    import numpy as np

    if doubt.cells is None:
        return doubt
    is_reached = reach[doubt.cells].ravel()
    if not is_reached.any():
        return None
    axes = np.broadcast_arrays(*np.indices(reach.shape, sparse=True))
    row, column = (int(axis[doubt.cells].flat[is_reached.argmax()]) for axis in axes)
    return doubt._replace(finding=f"At {row + corner[0], column + corner[1]}: {doubt.finding}")
