"""The character for each cell of a scene: the legend's own, or a stand-in that is explained."""

from itertools import chain, count

from rich.cells import cell_len

from ...model.grid import Position
from ...model.role import Role, floor_of
from ..looks import START, Look, words_for
from ..scenes import Scene

_SPARE = "!%^?=+$§¤¶"
_ON = {"gate": "'", "open-gate": "‡", "switch": "\\", "plate": "▣", "exit": "⊠"}
_MARKS = dict(zip("↑↓←→⇑⇓⇐⇒▒░∙✗", "⇡⇣⇠⇢⇧⇩⇦⇨▚▞◦✘", strict=True))  # where a legend has the first


class Symbols:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        legend = {
            symbol: role
            for symbol, role in (scene.symbols or scene.level.rules.symbols).items()
            if len(symbol) == 1 and symbol.isprintable() and cell_len(symbol)
        }
        self._of_role = {role: symbol for symbol, role in legend.items()}
        self._of_text = {str(role): symbol for role, symbol in self._of_role.items()}
        self._taken = set(legend)
        self._walls = [symbol for symbol, role in legend.items() if role.kind == "wall"]
        on_map, own = scene.layout.counts(), scene.level.rules.legend
        self._in_use = {
            symbol
            for symbol, role in legend.items()
            if symbol in own or role in on_map or role.kind in ("floor", "wall", "start", "crate")
        }
        self._stand_ins: dict[str, str] = {}
        self._meanings: set[str] = set()
        self.start = self._of_role.get(Role("start")) or self._free("start", "@")
        self.floor = self._of_role.get(Role("floor")) or self._free("floor", ".")
        self._walls = self._walls or [self._free("wall", "#")]

    def key(self) -> list[str]:
        """What those of the symbols given out so far mean that do not speak for themselves."""
        return sorted(self._meanings, key=lambda entry: (entry.lower(), entry))

    def mark(self, usual: str) -> str:
        return self._free(usual, _MARKS.get(usual, "")) if usual in self._taken else usual

    def look(self, look: Look) -> str:
        if look.design.is_scar:
            return self.mark(look.design.symbols)
        role, words = f"{look.kind} {look.name}".strip(), words_for(look)
        if look.bears:
            role = look.bears.kind + f" on {role}" * (look.kind != "floor")
        own = self._of_text.get(role) if look.bears or not look.is_on else None
        symbol = own or self._free(words, _usual_symbol(look))
        has_own_rule = look.kind == "door" and look.name in self._scene.level.rules.doors
        if not own or not look.design.is_familiar or has_own_rule or look.bears:
            self._meanings.add(f"{symbol} {words.replace('start on', 'player on', 1)}")
        return symbol

    def player(self, ground: Look) -> str:
        is_plain = ground.is_bare or ground.is_faded or ground.kind in ("broken", "filled")
        return self.start if is_plain else self.look(ground._replace(bears=START))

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
            symbol, meaning = self.mark("≡"), f"{self.mark('≡')} costs 10 or more"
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

    def _free(self, meaning: str, usual: str) -> str:
        """For what the legend has no symbol for, as on a Tiled map: one that nothing else has."""
        if meaning not in self._stand_ins:
            letters = (c for c in map(chr, count(0xC0)) if c.isalpha() and cell_len(c) == 1)
            symbol = next(c for c in chain(usual, _SPARE, letters) if c not in self._in_use)
            self._stand_ins[meaning] = symbol
            self._in_use.add(symbol)
        return self._stand_ins[meaning]


def _usual_symbol(look: Look) -> str:
    """Nothing if there is none."""
    family, symbols = look.design.family, look.design.symbols
    if look.bears == START:
        return "&"
    if look.bears:
        return look.bears.design.symbols if look.kind == "floor" else "*⊞⊡"
    if look.is_on:
        return _ON[look.kind]
    if look.direction is not None:
        return symbols[look.direction]
    if family == "portal":
        return symbols[min(int(look.label), len(symbols)) - 1]
    if family == "key" and look.label.isalpha():
        return look.label.upper() if look.kind == "door" else look.label
    return symbols
