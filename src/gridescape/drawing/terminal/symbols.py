"""The character for each cell of a scene: the legend's own, or a stand-in that is explained."""

from rich.cells import cell_len

from ...model.grid import Position
from ...model.role import Role, floor_of
from ..looks import Look, door_note, name_of
from ..scenes import Scene

_SPARE = "!%^?=+$§¤¶"


class Symbols:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        legend = {
            symbol: role
            for symbol, role in (scene.symbols or scene.level.rules.symbols).items()
            if len(symbol) == 1 and symbol.isprintable() and cell_len(symbol)
        }
        self._of_role = {role: symbol for symbol, role in legend.items()}
        self._taken = set(legend)
        self._walls = [symbol for symbol, role in legend.items() if role.kind == "wall"] or ["#"]
        on_map = scene.layout.counts()
        self._in_use = {
            symbol
            for symbol, role in legend.items()
            if role in on_map or role.kind in ("floor", "wall", "start")
        }
        self._stand_ins: dict[Look, str] = {}
        self._meanings: set[str] = set()
        self.start = self._of_role.get(Role("start"), "@")
        self.floor = self._of_role.get(Role("floor"), ".")

    def key(self) -> list[str]:
        """What those of the symbols given out so far mean that do not speak for themselves."""
        return sorted(self._meanings, key=lambda entry: (entry.lower(), entry))

    def look(self, position: Position, look: Look) -> str:
        if look.design.is_scar:
            return look.design.symbols
        role = self._scene.layout.role(position)
        own = self._of_role.get(role) if role.kind == look.kind else None
        symbol = own or self._stand_in(look)
        has_own_rule = look.kind == "door" and look.name in self._scene.level.rules.doors
        if not own or not look.design.is_familiar or has_own_rule:
            self._meanings.add(f"{symbol} {name_of(look)}{door_note(look)}")
        return symbol

    def cost(self, position: Position) -> str:
        """Nothing for plain floor."""
        cost = self._scene.layout.cost(position)
        if cost == 1:
            return ""
        if symbol := self._of_role.get(floor_of(cost)):
            meaning = "digits are costs" if symbol == str(cost) else f"{symbol} costs {cost}"
        elif cost < 10:
            is_free = str(cost) not in self._taken
            symbol = str(cost) if is_free else "₀₁₂₃₄₅₆₇₈₉"[cost]
            meaning = "digits are costs" if is_free else f"{symbol} costs {cost}"
        else:
            symbol, meaning = "≡", "≡ costs 10 or more"
        self._meanings.add(meaning)
        return symbol

    def wall(self, position: Position) -> tuple[str, str]:
        """The symbol, and what fills the gap to its right.

        A level does not keep its symbols, so walls of lines are drawn anew from their neighbours.
        """
        if not {"-", "|"}.issubset(self._walls):
            return self._walls[-1], " "
        layout, (row, column) = self._scene.layout, position
        up, down, left, right = (
            layout.contains(cell) and layout.role(cell).kind == "wall"
            for cell in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        )
        if (up or down) == (left or right) and "+" in self._walls:
            return "+", "-" if right else " "
        return "-" if left or right else "|", "-" if right else " "

    def _stand_in(self, look: Look) -> str:
        """For what the legend has no symbol for, as on a Tiled map: one that nothing else has."""
        if look not in self._stand_ins:
            choices = _usual_symbol(look) + _SPARE
            symbol = next((choice for choice in choices if choice not in self._in_use), choices[0])
            self._stand_ins[look] = symbol
            self._in_use.add(symbol)
        return self._stand_ins[look]


def _usual_symbol(look: Look) -> str:
    """Nothing if there is none."""
    family, symbols = look.design.family, look.design.symbols
    if look.direction is not None:
        return symbols[look.direction]
    if family == "portal":
        return symbols[min(int(look.label), len(symbols)) - 1]
    if family == "key" and look.label.isalpha():
        return look.label.upper() if look.kind == "door" else look.label
    return symbols
