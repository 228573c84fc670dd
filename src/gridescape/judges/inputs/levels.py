"""The level that a case of a problem stands for."""

from collections.abc import Sequence
from functools import lru_cache

from ...formats.text.map_text import read_grid, read_level
from ...model.errors import InputError
from ...model.grid import Grid, Position
from ...model.level import Level, layout_of, new_level
from ...model.role import Role
from ...model.rules import Rules
from ..problem import ROUTE_BOUNDS, Draft, Problem

_NO_START = -1


class LayeredLevel(Level):
    """A 3-D map, as a level in which the rows of each layer follow those of the one before."""

    layers: int


def layers_of(level: Level) -> int:
    return level.layers if isinstance(level, LayeredLevel) else 1


def layered(level: Level, layers: int) -> LayeredLevel:
    stack = object.__new__(LayeredLevel)
    vars(stack).update(vars(level), layers=layers)
    return stack


def without_ring(level: Level) -> Level:
    """The map as the input has it, of a level that starts outside. It is only fit to be shown."""
    codes, roles = layout_of(level).numbered()
    by_code = [roles.get(code, Role("floor")) for code in range(max(roles) + 1)]
    return new_level(Grid.of_roles(codes[1:-1, 1:-1], by_code), _NO_START, level.rules, None)


def level_of(problem: Problem, draft: Draft, numbers: Sequence[int] = ()) -> Level:
    """`numbers` are the rows' lines in the file."""
    given = tuple((name, draft.number(name)) for name in ROUTE_BOUNDS if problem.framing.has(name))
    holding = tuple(problem.legend.symbols[key].name for key in sorted(draft.holding))
    rules = _rules_of(problem.rules, holding, given) if holding or given else problem.rules
    numbers = numbers or range(1, len(draft.rows) + 1)
    if problem.framing.start == "symbol" and problem.answer.question != "count":
        level = read_level(draft.rows, numbers, problem.legend, rules, None)
    else:
        level = new_level(*_placed(problem, draft), rules, exit_advice=None)
    return layered(level, draft.layers) if problem.framing.has("layers") else level


@lru_cache(maxsize=256)
def _rules_of(rules: Rules, holding: tuple[str, ...], given: tuple[tuple[str, int], ...]) -> Rules:
    numbers = dict(given)
    if "deadline" in numbers:
        numbers["time_limit"] = numbers.pop("deadline") - 1
    return rules.changed(holding=rules.holding + holding, **numbers)


def _placed(problem: Problem, draft: Draft) -> tuple[Grid, int]:
    """The grid and the start, for a map that need not mark both a start and an exit."""
    rows, start = draft.rows, problem.framing.start
    if start == "outside":
        floor = problem.legend.symbols_of("floor")[0]
        ring = floor * (draft.width + 2)
        rows = (ring, *(floor + row + floor for row in rows), ring)
    grid, _ = read_grid(rows, range(len(rows)), problem.legend, None)
    match start:
        case "symbol":
            cells = "".join(rows)
            if (starts := cells.count(problem.legend.starts)) > 1:
                raise InputError(f"the map has {starts:,} starts. Keep only one")
            at = cells.find(problem.legend.starts)
            if at < 0:
                raise InputError(f"the map has no start. {problem.legend.how_to_mark('start')}")
            return grid, grid.cell(divmod(at, grid.width))
        case "outside":
            return grid, grid.cell((0, 0))
        case "corner":
            return _between(problem, grid, (0, 0), (grid.height - 1, grid.width - 1))
        case "numbers":
            first, last = (draft.start_row, draft.start_column), (draft.exit_row, draft.exit_column)
            return _between(problem, grid, first, last)
        case "first-exit":
            ends = grid.find(Role("exit"))
            if len(ends) != 2:
                symbol = problem.spelled(problem.legend.symbols_of("exit"))
                raise InputError(f"the map must have two of {symbol}, but it has {len(ends):,}")
            if ends[0] in grid.crates:
                raise InputError("the first exit is the start, so it cannot hold a crate")
            return grid.with_roles({ends[0]: Role("floor")}), ends[0]
    return grid, _NO_START


def _between(problem: Problem, grid: Grid, start: Position, goal: Position) -> tuple[Grid, int]:
    """Where the problem allows a wall on either end, the level then lacks that end."""
    which = "first and last cells" if problem.framing.start == "corner" else "two cells given"
    allowed = {"floor", *(problem.legend.symbols[symbol].kind for symbol in problem.limits.corners)}
    for row, column in (start, goal):
        if row >= grid.height or column >= grid.width:
            raise InputError(f"{row} {column} is off the map. Rows and columns count from 0")
        cell = grid.cell((row, column))
        if grid.role(cell).kind not in allowed or cell in grid.crates:
            floor = problem.spelled(problem.limits.corners[0])
            raise InputError(f"the {which} are the start and the exit. Make both {floor}")
    first, last = grid.cell(start), grid.cell(goal)
    if grid.role(last).kind != "wall":
        grid = grid.with_exits([last])
    return grid, _NO_START if grid.role(first).kind == "wall" else first
