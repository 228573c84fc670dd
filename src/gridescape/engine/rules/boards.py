"""Gives each signal and each cell that can change its bits in the board."""

from typing import NamedTuple

from ...model.role import SIGNALLING, Role
from ...model.rules import Rules

_MARKS_A_CELL = {"plate": 1, "hole": 2, "crumbling": 2}
_FEW_SWITCHES = 8  # names; with more, a table of cells for each board would be mostly empty


class BoardRules(NamedTuple):
    push_ticks: int
    chain: bool
    plates_latch: bool
    holes_fill: bool
    mark_words: int
    goal_plates: int  # the signals whose plates the goal asks for


class BoardLayout:
    """`counts` are those of the roles that come in pieces."""

    def __init__(self, roles: list[Role], counts: dict[Role, int], has_crates: bool) -> None:
        self.signals = sorted({role.name for role in roles if role.kind in SIGNALLING})
        self._plates = [role for role in roles if role.kind == "plate"]
        self._marks: dict[Role, range] = {}
        self._mark_count = 0
        for role in roles:
            if role.kind in _MARKS_A_CELL and role in counts:
                first, width = self._mark_count, _MARKS_A_CELL[role.kind]
                self._mark_count += width * counts[role]
                self._marks[role] = range(first, self._mark_count, width)
        switches = sum(role.kind == "switch" for role in roles)
        self.varies_widely = has_crates or bool(self._marks) or switches > _FEW_SWITCHES
        self.is_needed = self.varies_widely or bool(self.signals)

    def signal(self, role: Role) -> int:
        return 1 << self.signals.index(role.name)

    def marks(self, role: Role, number: int) -> dict[str, int]:
        """The fields of the tile of one piece. A role that cannot change has none."""
        if not (marks := self._marks.get(role)):
            return {}
        return {"mark": marks[number], "first_mark": marks.start, "end_mark": marks.stop}

    def rules(self, rules: Rules, push_ticks: int) -> BoardRules:
        return BoardRules(
            push_ticks,
            chain=rules.crates["chain"],
            plates_latch=rules.crates["plates"] == "latch",
            holes_fill=rules.crates["holes"] == "fill",
            mark_words=(self._mark_count + 63) // 64,
            goal_plates=sum(map(self.signal, self._plates)) if rules.goal == "plates" else 0,
        )
