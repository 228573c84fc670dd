"""A scene as text, in the map's own symbols."""

from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from ..model.grid import Position
from ..model.roles import Role
from . import style
from .scene import Scene, Thing, name_of
from .shading import Shading

_ARROWS = {"U": "↑", "D": "↓", "L": "←", "R": "→", "DU": "↕", "LR": "↔"}
_ONE_WAYS = {"up": "▲", "down": "▼", "left": "◀", "right": "▶"}
_MOST_PANELS = 6


def as_text(scene: Scene, advice: str, columns: int = 200, rows: int = 200) -> Text:
    """The map with the route on it, or a summary and advice if it needs more room than this."""
    height, width = scene.level.shape
    if width > columns or height > rows:
        return Text(f"The map is {height:,} x {width:,}, too large to show here. {advice}")
    painter = _Painter(scene, spaced=2 * width <= columns)
    stages = _stages(scene)
    across = max(1, (min(columns, 100) + 3) // (max(width * (1 + painter.spaced), 16) + 3))
    if len(stages) == 1 or len(stages) > _MOST_PANELS or -(-len(stages) // across) * height > rows:
        lines = painter.panel(0, len(scene.moves))
    else:
        panels = [[Text(f"ticks {a}-{b}"), *painter.panel(a, b)] for a, b in stages]
        lines = []
        for first in range(0, len(panels), across):
            lines += [Text()] * bool(first) + _side_by_side(panels[first : first + across])
    for line in lines:
        line.rstrip()
    key = [words for mark, words in _MEANINGS.items() if mark in painter.marks]
    key += sorted(painter.stand_ins.values(), key=str.lower)
    return Text("\n").join(lines + [Text("   ".join(key))] * bool(key))


_MEANINGS = {
    "↔": "↔ both ways",
    "↕": "↕ both ways",
    "┼": "┼ several ways",
    "✗": "✗ lost here",
    "∙": "∙ the rest of the way",
    "░": "░ can be reached",
}


def _stages(scene: Scene) -> list[tuple[int, int]]:
    """Cut the route wherever it would come back to a cell, so that no panel overdraws itself."""
    stages, first, visited = [], 0, set()
    for tick, cell in enumerate(scene.path):
        if cell in visited:
            stages.append((first, tick - 1))
            first, visited = tick - 1, {scene.path[tick - 1]}
        visited.add(cell)
    return [*stages, (first, len(scene.moves))]


def _side_by_side(panels: list[list[Text]]) -> list[Text]:
    for panel in panels:
        widest = max(line.cell_len for line in panel)
        for line in panel:
            line.pad_right(widest - line.cell_len)
    return [Text("   ").join(lines) for lines in zip_longest(*panels)]


class _Painter:
    def __init__(self, scene: Scene, spaced: bool) -> None:
        self.scene, self.spaced = scene, spaced
        self.shading = Shading(scene)
        self.marks: set[str] = set()
        self.stand_ins: dict[Thing, str] = {}
        symbols = scene.symbols or scene.level.rules._symbols
        self.symbol_of = {role: symbol for symbol, role in symbols.items() if symbol.isprintable()}

    def panel(self, first: int, last: int) -> list[Text]:
        scene = self.scene
        ways: dict[Position, set[str]] = {}
        moves = scene.moves[first:last] + scene.plan[:1] * (last == len(scene.moves))
        for tick, move in enumerate(moves, first):
            ways.setdefault(scene.path[tick], set()).add(move)
        marks = {cell: _ARROWS.get("".join(sorted(out)), "┼") for cell, out in ways.items()}
        if last == len(scene.moves):
            marks = dict.fromkeys(scene.planned_path[1:], "∙") | marks
            marks |= {scene.crash: "✗"} if scene.crash else {}
        height, width = scene.level.shape
        return [
            Text.assemble(*(self._cell((row, column), marks) for column in range(width)))
            for row in range(height)
        ]

    def _stand_in(self, thing: Thing) -> str:
        """For what the legend has no symbol for, as on a Tiled map."""
        letter = thing.label if thing.label.isalpha() else "?"
        symbols = {"key": letter, "door": letter.upper(), "hazard": "!", "exit": ">"}
        symbol = symbols.get(thing.kind) or _ONE_WAYS[thing.name]
        self.stand_ins[thing] = f"{symbol} {name_of(thing)}"
        return symbol

    def _cell(self, position: Position, marks: dict[Position, str]) -> tuple[str, str]:
        scene = self.scene
        code, mark = int(scene.codes[position]), marks.get(position)
        kind = scene.layout.role(position).kind
        paper = self.shading.palette[self.shading.after[position]]
        ink, weight, gap = style.INK, "bold ", " "
        if position == scene.level.start:
            symbol, ink = self.symbol_of.get(Role("start"), "@"), style.ROUTE
        elif code in scene.things:
            thing = scene.things[code]
            symbol = self.symbol_of.get(scene.layout.role(position)) or self._stand_in(thing)
            paper, ink = thing.colour, style.ink_on(thing.colour)
        elif kind == "floor" and mark:
            symbol, ink = mark, style.ROUTE
        elif kind == "floor" and scene.in_region is not None and scene.in_region[position]:
            symbol, ink, weight = "░", style.blend(paper, style.INK, 0.2), ""
        else:
            symbol = self.symbol_of.get(Role(kind), "?")
            ink, weight = style.blend(paper, style.ink_on(paper), 0.3), ""
        if mark == "✗" and symbol != mark:
            symbol, gap = (symbol, mark) if self.spaced else (mark, gap)
        self.marks |= {symbol, gap}
        text = symbol + gap * (self.spaced and cell_len(symbol) < 2)
        return text, f"{weight}{style.css(ink)} on {style.css(paper)}"
