"""Reads Tiled's CSV export. A cell is a tile's id within its tileset, or its property `name`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...model.errors import InputError, fault, quoted
from ...model.map_warning import rule_line
from ...model.role import ARGUMENTS, BLANK, CLEAR, Role, read_role
from ...model.rules import Rules
from ..doubts import Doubt, RuleLine
from ..flips import ID_BITS, as_drawn
from .legend import Legend, plain_spelling
from .passages import Passage

_EMPTY = "-1"
_ID = re.compile("-?[0-9]{1,11}")


def is_export(passage: Passage, rules: Rules) -> bool:
    """One line of tiles is enough, so that an error points to the stray cell and not to a tile."""
    if not rules.tiles or passage.is_list or any(re.search(r"[\[{]", s) for s in passage.lines):
        return False
    for line in passage.lines:
        cells = list(filter(None, _cells_of(line)))
        own = [cell for cell in cells if plain_spelling(cell) not in rules.legend]
        tiles = sum(bool(_ID.fullmatch(plain_spelling(c)) or _named(c, rules)) for c in own)
        if cells[1:] and 0 < tiles >= len(own) - tiles:
            return True
    return False


class Export:
    def __init__(self, passage: Passage, rules: Rules) -> None:
        self._passage, self._rules = passage, rules
        self._by_id, self._idle = _entries_by_id(rules)
        self._caught: dict[str, str] = {}  # the tile in each cell that only "*" makes floor
        cells = dict.fromkeys(cell for line in passage.lines for cell in _cells_of(line))
        self._roles = {cell: self._role(cell) for cell in cells if cell or "" in rules.legend}
        self._idle = [name for name in self._idle if name.removeprefix("name=") not in cells]
        self.legend = Legend(self._roles, is_editable=True, is_ragged=rules.ragged)

    def doubts(self) -> Iterator[Doubt]:
        """About what the map had, and an export leaves out."""
        caught = self._caught if self._idle and "catch-all" not in self._rules.allow else {}
        pointing = (c for c, r in self._roles.items() if ARGUMENTS[r.ground.kind] == "DIRECTION")
        arrows = {cell: cell for cell in pointing if not _ID.fullmatch(plain_spelling(cell))}
        for tile, cells in self._places(caught).items():
            finding = (
                f"A CSV export holds no classes or properties, so the entry {quoted(self._idle[0])}"
                f' cannot apply, and "*" made floor of tile {tile}. Give its role here, or use the '
                ".tmx file"
            )
            yield Doubt("catch-all", finding, cells, RuleLine("tiles", tile, "wall"))
        for name, cells in self._places(arrows).items():
            finding = (
                f"A CSV export does not say whether a tile with a name, such as {quoted(name)}, is "
                "flipped to point another way. If any is, use the .tmx file"
            )
            yield Doubt("turned-tile", finding, cells)

    def _places(self, tiles: dict[str, str]) -> dict[str, tuple[list[int], list[int]]]:
        places: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for row, line in enumerate(self._passage.lines if tiles else ()):
            for column, cell in enumerate(c for c in _cells_of(line) if c in self._roles):
                if cell in tiles:
                    places[tiles[cell]][0].append(row)
                    places[tiles[cell]][1].append(column)
        return places

    def _role(self, cell: str) -> Role:
        rules, number = self._rules, plain_spelling(cell)
        is_id = _ID.fullmatch(number) is not None
        tile = _unflipped(int(number)) if is_id else cell
        own = rules.legend.get(cell) or rules.legend.get(number)
        listed = self._by_id.get(number) or self._by_id.get(tile) if is_id else _named(cell, rules)
        if own and listed and own != listed:
            raise self._fault(cell, "has one role in [legend] and another in [tiles]. Keep one")
        short = re.fullmatch(r"-?[0-9]\.?([0-9]*)[eE]\+?([0-9]{1,2})", cell)
        if short and not own and len(short[1]) < int(short[2]):
            raise self._fault(cell, "may have lost digits in a spreadsheet. Write it out in full")
        # A name is left to no catch-all, since it could as well be a title or a header.
        role = own or listed or ("floor" if tile == _EMPTY else is_id and self._by_id.get("*"))
        if not role or re.search(BLANK, role):
            line = rule_line(tile[:30], "wall")
            raise self._fault(cell, f"has no role. Give it one in [tiles] or [legend], as {line}")
        found = Role("floor") if role == CLEAR else read_role(role, rules.hazards)
        if not (own or listed or tile == _EMPTY) and found.kind == "floor":
            self._caught[cell] = tile
        is_flipped = is_id and not own and number not in self._by_id and tile != number
        if is_flipped and "turned-tile" not in rules.allow:
            return as_drawn(found, int(number))
        return found

    def _fault(self, cell: str, message: str) -> InputError:
        lines = zip(self._passage.numbers, self._passage.lines, strict=True)
        number, line = next(pair for pair in lines if cell in _cells_of(pair[1]))
        found = re.search(rf'(?<![^\s,;"]){re.escape(cell)}(?![^\s,;"])', line)
        return fault(f"tile {quoted(cell)} {message}", number, found.start() + 1 if found else 1)


def _cells_of(line: str) -> list[str]:
    cells = re.split("[,;\t]", line) if re.search("[,;\t]", line.strip()) else line.split()
    return [cell.strip().strip('"') for cell in cells]


def _named(cell: str, rules: Rules) -> str | None:
    return rules.tiles.get(f"name={cell}") or (rules.tiles.get(cell) if cell != "*" else None)


def _entries_by_id(rules: Rules) -> tuple[dict[str, str], list[str]]:
    """The entries that apply to ids, and the names of the others that would matter.

    The file names no tileset, so entries such as "walls:3" apply only if they all name one.
    """
    in_tilesets = [re.fullmatch(r"(.+):([0-9]+|\*)", name) for name in rules.tiles]
    local = {found[0]: found for found in in_tilesets if found}
    if len({found[1] for found in local.values()}) > 1:
        local = {}
    by_id = {name: role for name, role in rules.tiles.items() if name == "*" or _ID.fullmatch(name)}
    used = {*by_id, *local}
    idle = [n for n, role in rules.tiles.items() if role != "floor" and n not in used]
    # An id within the tileset is just what the file holds, so it outranks a global one.
    return by_id | {found[2]: rules.tiles[name] for name, found in local.items()}, idle


def _unflipped(number: int) -> str:
    return str(number & ID_BITS if abs(number) > ID_BITS else number)
