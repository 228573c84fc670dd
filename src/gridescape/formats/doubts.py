"""A file that could show two different levels is refused, with all that would settle it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..model.errors import InputError, printable
from ..model.grid import Position
from ..model.level import Level, layout_of
from ..model.map_warning import near_miss, near_misses, rule_line
from ..model.rules import Rules, WarningKind

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_HEADING = (
    "this can be read in more than one way. Settle each place below, by an edit or in the rules "
    "file:"
)
_MOST_PLACES = 8  # that are listed for one doubt


class RuleLine(NamedTuple):
    """A line for the rules file."""

    section: Literal["tiles", "layers"]
    entry: str
    role: str

    def __str__(self) -> str:
        return rule_line(self.entry, self.role)


class Doubt(NamedTuple):
    """A place that can be read in two ways. Its `kind` in `allow` settles it as it was read."""

    kind: WarningKind
    finding: str  # what was seen, and the edit that gives the other reading
    cells: Any = None  # a NumPy index into the map; None if it has no place
    line: RuleLine | None = None  # settles it as the reading that proves nothing false
    is_counted: bool = False  # it matters even where the player cannot go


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
        found = _with_places(found, _cells_that_matter(level, found), corner)
    if found:
        raise refusal(found, rules)


def refusal(doubts: Sequence[Doubt], rules: Rules, heading: str = _HEADING) -> UnsettledError:
    """All but its first line is TOML, so that it can be pasted whole."""
    lines = [(doubt.line, _note(doubt, rules)) for doubt in doubts if doubt.line]
    notes = notes_on((doubt for doubt in doubts if not doubt.line), rules)
    text = "\n".join([heading, *notes, *as_toml(lines)])
    return UnsettledError(text, [doubt._replace(cells=None) for doubt in doubts])


def refusal_beside(
    error: InputError, doubts: Iterable[Doubt], rules: Rules, shape: Sequence[int], corner: Position
) -> InputError:
    """For a map that makes no level. A doubt may be the cause, as with a wall over the start."""
    import numpy as np

    found = [doubt for doubt in doubts if doubt.kind not in rules.allow]
    found = _with_places(found, np.ones(shape, np.bool_), corner)
    return refusal(found, rules, f"{error}. These are in doubt too:") if found else error


def notes_on(doubts: Iterable[Doubt], rules: Rules) -> list[str]:
    notes = (f"# {_note(doubt, rules)}" for doubt in doubts if doubt.kind not in rules.allow)
    return list(dict.fromkeys(map(printable, notes)))


def as_toml(lines: Iterable[tuple[RuleLine, str]]) -> list[str]:
    """Each line with its note, under its section. Of two lines for one entry, the first is kept."""
    sections: dict[str, dict[str, str]] = {"tiles": {}, "layers": {}}
    for line, note in lines:
        sections[line.section].setdefault(line.entry, f"{line}  # {printable(note)}")
    return [
        text
        for section, entries in sections.items()
        if entries
        for text in ("", f"[{section}]", *entries.values())
    ]


def _note(doubt: Doubt, rules: Rules) -> str:
    allowed = ", ".join(f'"{kind}"' for kind in (*rules.allow, doubt.kind))
    return f"{doubt.finding}. If it is meant as it is, put allow = [{allowed}] in the rules."


def _cells_that_matter(level: Level, doubts: Sequence[Doubt]) -> NDArray[np.bool_]:
    """The plates, and where the player, a crate or a hazard can get. A doubtful wall is open."""
    import numpy as np

    from ..analysis.slips import within_flood, within_reach

    is_doubtful = np.zeros(level.shape, np.bool_)
    for doubt in doubts:
        if doubt.cells is not None:
            is_doubtful[doubt.cells] = True
    if not is_doubtful.any():
        return is_doubtful
    layout = layout_of(level)
    is_barrier = layout.mask_array(lambda role: role.kind in ("wall", "one-way"))
    opened = [(row, column) for row, column in np.argwhere(is_doubtful & is_barrier).tolist()]
    reach = np.frombuffer(within_reach(level, opened), np.bool_).reshape(level.shape)
    is_plate = layout.mask_array(lambda role: role.kind == "plate")
    return reach | is_plate | within_flood(level, level.walkable | is_doubtful)


def _with_places(
    doubts: Sequence[Doubt], matters: NDArray[np.bool_], corner: Position
) -> list[Doubt]:
    """Those that matter, each with its cells in words."""
    import numpy as np

    axes, found = np.broadcast_arrays(*np.indices(matters.shape, sparse=True)), []
    for doubt in doubts:
        if doubt.cells is None:
            found.append(doubt)
            continue
        chosen = matters[doubt.cells] | doubt.is_counted
        rows, columns = (axis[doubt.cells][chosen] for axis in axes)
        if len(cells := np.unique(rows * matters.shape[1] + columns)):
            shown = (divmod(cell, matters.shape[1]) for cell in cells[:_MOST_PLACES].tolist())
            places = ", ".join(str((row + corner[0], column + corner[1])) for row, column in shown)
            rest = f" and {len(cells) - _MOST_PLACES:,} more" * (len(cells) > _MOST_PLACES)
            found.append(doubt._replace(finding=f"At {places}{rest}: {doubt.finding}"))
    return found
