"""Reads lines of symbols into a level."""

from collections.abc import Sequence

from ...model.errors import InputError, fault
from ...model.grid import MAX_CELLS, Grid, check_size
from ...model.level import Level, new_level
from ...model.placement import start_from_rules
from ...model.rules import Rules
from .legend import Legend
from .rows import Rows


def map_lines(lines: list[str], legend: Legend) -> tuple[list[str], range]:
    """The lines that hold the rows, and their numbers."""
    numbers = range(1, len(lines) + 1)
    span = span_of_rows(lines, numbers, legend)
    return lines[span], numbers[span]


def span_of_rows(lines: Sequence[str], numbers: Sequence[int], legend: Legend) -> slice:
    end = len(lines)
    while end and legend.is_blank(lines[end - 1]):
        end -= 1
    if not end:
        raise InputError("the map is empty. Draw it as rows of symbols, one row on each line")
    first = 0
    while legend.is_blank(lines[first]):
        first += 1
    if lines[first].istitle() and _is_title(lines[first], lines[min(first + 1, end - 1)], legend):
        raise fault("this line looks like a title, not keys and doors. Remove it", numbers[first])
    # Pasting, or a CSV writer on Windows, can put a blank line after every row. With only two rows
    # the first could as well be a title.
    is_spaced = end - first > 3 and all(map(legend.is_blank, lines[first + 1 : end : 2]))
    return slice(first, end, 2 if is_spaced else 1)


def _is_title(line: str, below: str, legend: Legend) -> bool:
    """A word is also a row of keys and doors, but hardly where a solid wall shuts it out."""
    word = legend.visible(line).strip()
    if len(word) < 4 or not word.isalpha() or not word.istitle():
        return False
    below = legend.visible(below).strip()
    locks = legend.symbols_of("key") + legend.symbols_of("door")
    return not word.strip(locks) and not below.strip(legend.symbols_of("wall"))


def read_level(
    lines: Sequence[str],
    numbers: Sequence[int],
    legend: Legend,
    rules: Rules,
    width: int | None = None,
) -> Level:
    """The level on these lines. `numbers` are their places in the file; `width` is a header's."""
    return read_drawing(lines, numbers, legend, rules, width)[0]


def read_drawing(
    lines: Sequence[str],
    numbers: Sequence[int],
    legend: Legend,
    rules: Rules,
    width: int | None = None,
    margins: Sequence[int] = (),
) -> tuple[Level, Sequence[str]]:
    """The level and its rows of bare symbols. `margins` are as for `Rows`."""
    grid, rows = read_grid(lines, numbers, legend, width, margins)
    text = "".join(rows)
    starts = offset = 0
    for symbol in legend.starts:
        if symbol in text:
            starts, offset = starts + text.count(symbol), text.find(symbol)
    if starts == 1:
        start = grid.cell(divmod(offset, grid.width))
    elif starts:
        found = (at for at, symbol in enumerate(text) if symbol in legend.starts)
        first, second = divmod(next(found), grid.width), divmod(next(found), grid.width)
        is_list = len(numbers) > 1 and numbers[0] == numbers[1]
        place = f"in row {first[0] + 1}" if is_list else f"on line {numbers[first[0]]}"
        message = f"a second start; the first is {place}. Keep only one"
        raise Rows(lines, numbers, legend, margins).fault(message, *second, may_be_title=False)
    else:
        start = start_from_rules(grid, rules, legend.how_to_mark("start"))
    return new_level(grid, start, rules, legend.exit_advice), rows


def read_grid(
    lines: Sequence[str],
    numbers: Sequence[int],
    legend: Legend,
    width: int | None,
    margins: Sequence[int] = (),
) -> tuple[Grid, Sequence[str]]:
    """The grid on these lines, and its rows of bare symbols."""
    clean_width = len(lines[0]) if width is None else width
    is_clean = set(map(len, lines)) == {clean_width} and len(lines) * clean_width <= MAX_CELLS
    if is_clean and (grid := legend.grid_of(lines)):
        return grid, lines
    for line, number in zip(lines, numbers, strict=True):
        if legend.is_blank(line):
            message = "a blank line inside the map. Remove it, or any title or other text beside it"
            raise fault(message, number)
    found = Rows(lines, numbers, legend, margins)
    check_size(len(lines), min(map(len, found.rows)))
    found.check(width)
    grid = legend.grid_of(found.rows)
    assert grid is not None
    return grid, found.rows
