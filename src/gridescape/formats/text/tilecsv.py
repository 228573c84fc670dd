"""Reads Tiled's CSV export, in which each cell is the id of a tile within its tileset."""

import re
from collections.abc import Sequence

from ...model.errors import InputError, fault_at, quoted
from ...model.level import Level
from ...model.roles import BLANK, CLEAR, Role, read_role
from ...model.rules import Rules
from ...model.warnings import MapWarning, rule_line
from ..flips import ID_BITS, as_drawn
from .legend import Legend
from .maptext import map_lines, read_drawing

_EMPTY = "-1"
_ID = "-?[0-9]+"
_LONGEST_ID = 11  # characters


def is_export(text: str, rules: Rules) -> bool:
    """One line of ids is enough, so that an error points to the stray cell and not to an id."""
    if not rules.tiles or re.search(r"[\[{]", text):
        return False
    lines = (re.findall(_ID, s) for s in text.split("\n") if re.fullmatch(r'[-0-9,;"\s]+', s))
    return any(len(ids) > 1 and not rules.legend.keys() >= set(ids) for ids in lines)


def read_export(text: str, rules: Rules) -> tuple[Level, Sequence[str], tuple[MapWarning, ...]]:
    by_id, idle = _entries_by_id(rules)
    symbols, caught, warnings = {}, [], []
    for cell in dict.fromkeys(found[0] for found in re.finditer(_ID, text)):
        own = rules.legend.get(cell)
        listed = by_id.get(cell) or by_id.get(_unflipped(cell))
        if own and listed and own != listed:
            raise _fault("has one role in [legend] and another in [tiles]. Keep one", cell, text)
        role = own or listed or ("floor" if cell == _EMPTY else by_id.get("*"))
        if role is None or re.search(BLANK, role):
            line = rule_line(_unflipped(cell)[:30], "wall")
            raise _fault(f"has no role. Give it one in [tiles] or [legend], as {line}", cell, text)
        symbols[cell] = Role("floor") if role == CLEAR else read_role(role, rules.hazards)
        if not (own or listed or cell == _EMPTY) and symbols[cell].kind == "floor":
            caught.append(_unflipped(cell))
        is_flipped = not own and cell not in by_id and _unflipped(cell) != cell
        if is_flipped and "turned-tile" not in rules.allow:
            symbols[cell] = as_drawn(symbols[cell], int(cell))
    legend = Legend(symbols, is_editable=True)
    level, rows = read_drawing(*map_lines(text.split("\n"), legend), legend, rules)
    if caught and idle:
        finding = (
            f"A CSV export holds only ids, so the entry {quoted(idle[0])} cannot apply, and "
            f'"*" made floor of tile {caught[0][:30]}. Use the .tmx file, or give each id a line '
            f"in [tiles], such as {rule_line(caught[0][:30], 'wall')}"
        )
        warnings.append(MapWarning("catch-all", finding))
    return level, rows, tuple(filter(None, warnings))


def _entries_by_id(rules: Rules) -> tuple[dict[str, str], list[str]]:
    """The entries that apply, and the names of those that would matter but cannot.

    The file names no tileset, so entries such as "walls:3" apply only if they all name one.
    """
    in_tilesets = [re.fullmatch(r"(.+):([0-9]+|\*)", name) for name in rules.tiles]
    local = {found[0]: found for found in in_tilesets if found}
    if len({found[1] for found in local.values()}) > 1:
        local = {}
    by_id = {name: role for name, role in rules.tiles.items() if re.fullmatch(rf"{_ID}|\*", name)}
    used = {*by_id, *local}
    idle = [n for n, role in rules.tiles.items() if role != "floor" and n not in used]
    # An id within the tileset is just what the file holds, so it outranks a global one.
    return by_id | {found[2]: rules.tiles[name] for name, found in local.items()}, idle


def _unflipped(cell: str) -> str:
    if len(cell) > _LONGEST_ID:
        return cell
    return str(int(cell) & ID_BITS if abs(int(cell)) > ID_BITS else int(cell))


def _fault(message: str, cell: str, text: str) -> InputError:
    offset = next(found.start() for found in re.finditer(_ID, text) if found[0] == cell)
    return fault_at(f"tile {quoted(cell)} {message}", text, offset)
