"""Reads the .map files of the Moving AI pathfinding benchmarks."""

import re
from collections.abc import Sequence
from itertools import islice

from ...model.errors import counted, fault, inside
from ...model.grid import check_size
from ...model.level import Level
from ...model.role import Role, read_role
from ...model.rules import Rules
from .legend import Legend
from .map_text import read_drawing
from .passages import Passage

_HEADER = re.compile(
    r"\s*type\s+\w+\s+(height|width)\s+([0-9]{1,18})\s+(?!\1)(height|width)\s+([0-9]{1,18})"
    r"\s+map[^\S\n]*(?:\n|$)",
    re.IGNORECASE,
)
_FLOOR = ".GS"


def has_header(passage: Passage) -> bool:
    filled = (line for line in passage.lines if line.strip())
    return not passage.is_list and _HEADER.match("\n".join(islice(filled, 7))) is not None


def read_benchmark(passage: Passage, rules: Rules) -> tuple[Level, Sequence[str]]:
    """The format's own symbols take the place of the default ones."""
    text = "\n".join(passage.lines)
    header = _HEADER.match(text)
    assert header is not None
    size = {header[1].lower(): int(header[2]), header[3].lower(): int(header[4])}
    count = header[0].rstrip().count("\n") + 1
    with inside("the header"):
        check_size(size["height"], size["width"])
    body, last_line = text[header.end() :], passage.numbers[count - 1]
    below = zip(passage.numbers[count:], passage.lines[count:], strict=True)
    lines = {number: line for number, line in below if line.strip()}
    if len(lines) != size["height"] or not lines:
        raise fault(
            f"the header says {counted(size['height'], 'row')}, but the map has {len(lines):,}. "
            "Make them agree",
            last_line,
        )
    symbols = {c: Role("floor" if c in _FLOOR else "wall") for c in set(body) if not c.isspace()}
    symbols |= {symbol: read_role(role, rules.hazards) for symbol, role in rules.legend.items()}
    legend = Legend(symbols, is_editable=True)
    return read_drawing(list(lines.values()), list(lines), legend, rules, size["width"])
