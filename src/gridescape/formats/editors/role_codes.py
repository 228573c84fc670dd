"""Numbers the roles on a map, and says what happens where one is drawn over another."""

import numpy as np
from numpy.typing import NDArray

from ...model.role import (
    CLEAR,
    GATES,
    NO_PLACE_FOR,
    REACTING,
    Role,
    RoleTable,
    read_role,
    standing_on,
)
from ...model.rules import Rules, WarningKind

# These have fixed numbers. THIN is a wall that fills only a sliver of its cell.
EMPTY, FLOOR, CLEARED, THIN, WALL, START = range(6)
# Every other role stacks as one of these two. The start and crates are SPECIAL.
SPECIAL, COSTLY = START, START + 1

# Whether the role of the row is replaced by that of the column.
REPLACES = np.array(
    [
        # EMPTY, FLOOR, CLEARED, THIN, WALL, SPECIAL, COSTLY
        [0, 1, 1, 1, 1, 1, 1],  # EMPTY
        [0, 0, 1, 1, 1, 1, 1],  # FLOOR
        [0, 0, 1, 1, 1, 1, 1],  # CLEARED
        [0, 0, 1, 1, 1, 1, 0],  # THIN
        [0, 0, 1, 0, 1, 1, 0],  # WALL
        [0, 0, 1, 1, 1, 1, 1],  # SPECIAL
        [0, 0, 1, 1, 1, 1, 1],  # COSTLY
    ],
    np.bool_,
)


class RoleCodes:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.roles = [*[Role("floor")] * 3, Role("wall"), Role("wall"), Role("start")]
        self._numbers = {"floor": FLOOR, CLEAR: CLEARED, "wall": WALL, "start": START}

    def number(self, text: str) -> int:
        if text not in self._numbers:
            role = read_role(text, self._rules.hazards)
            if str(role) not in self._numbers:
                self._numbers[str(role)] = len(self.roles)
                self.roles.append(role)
                RoleTable(self.roles)  # refuses too many names
            self._numbers[text] = self._numbers[str(role)]
        return self._numbers[text]

    def stacking(self) -> NDArray[np.uint8]:
        """For each role, its row and column in REPLACES."""
        rest = [COSTLY if role.kind == "floor" else SPECIAL for role in self.roles[START:]]
        return np.array([*range(START), *rest], np.uint8)

    def joint(self, lower: int, upper: int) -> int | None:
        """The start or a crate stands on the cell's other role, whichever is drawn on top."""
        pair = self.roles[lower], self.roles[upper]
        standing = [role.kind for role in pair if role.kind in NO_PLACE_FOR]
        below, above = (role.ground for role in pair)
        if len(standing) != 1 or upper == CLEARED:
            return None
        if below.kind != "floor" and above != Role("floor") and self.clash(below, above):
            return None
        kind, ground = standing[0], below if above == Role("floor") else above
        if "wall" in (below.kind, above.kind) or ground.kind in NO_PLACE_FOR[kind]:
            return None
        # A start on an exit would win at once, which is hardly what the game does.
        hides_ground = ground.kind == "exit" or "covered-role" in self._rules.allow
        if kind == "start" and hides_ground and ground.kind not in ("floor", *REACTING):
            return None
        return self.number(str(standing_on(kind, ground)))

    def clash(self, lower: Role, upper: Role) -> WarningKind | None:
        """The doubt, if the game may well have both roles on the cell."""
        if lower.kind == "floor":
            return None
        if lower.kind == upper.kind == "crate":
            return "covered-role"
        if lower == upper and (
            lower.kind not in ("key", "door") or not self._rules.counts_one_by_one(lower.name)
        ):
            return None
        if lower.kind == upper.kind == "key":
            return "stacked-keys"
        if (lower.kind, upper.kind) == ("wall", "one-way"):
            return "one-way-on-wall"
        if lower.kind == "wall" and upper.kind == "hazard":
            is_lost = self._rules.hazards[upper.name].delay > 0  # until then, it could be crossed
        elif lower.kind == "wall":
            is_lost = upper.kind not in ("door", "exit", "portal", *GATES)  # these make a doorway
        elif upper.kind == "wall" and lower.kind == "hazard":
            is_lost = self._rules.hazards[lower.name].speed > 0
        else:
            is_lost = upper.kind != "wall" or lower.kind in ("key", "start", "crate", "plate")
        return "covered-role" if is_lost else None
