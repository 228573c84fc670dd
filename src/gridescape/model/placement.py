"""Puts roles, starts and exits on a grid, and checks the result against the rules."""

from collections.abc import Mapping, Set
from functools import lru_cache
from numbers import Integral
from typing import Any

from ..kernels.arrays.cells import EXIT
from .errors import InputError, counted, inside, printable, quoted
from .grid import Grid, Position, check_size
from .map_warning import near_miss, near_misses
from .role import NO_PLACE_FOR, Role, read_role
from .rules import Rules
from .settings import is_iterable
from .symbols import DEFAULT_SYMBOLS, INVISIBLE, without

MAX_COUNTED_CELLS = 10_000


def checked_position(value: Any, what: str, grid: Grid) -> Position:
    try:
        row, column = value
    except (TypeError, ValueError):
        row = column = None
    is_whole = all(isinstance(n, Integral) and not isinstance(n, bool) for n in (row, column))
    if not is_whole or isinstance(value, Set | Mapping):
        raise InputError(f"a {what} must be a (row, column) of whole numbers, not {quoted(value)}")
    if not (0 <= row < grid.height and 0 <= column < grid.width):
        raise InputError(
            f"the {what} {quoted((int(row), int(column)))} is off the {grid.height} x {grid.width} "
            "map. Rows and columns count from 0"
        )
    return int(row), int(column)


def start_from_rules(grid: Grid, rules: Rules, advice: str) -> int:
    if rules.start is None:
        raise InputError(f"the map has no start. {advice}")
    return start_cell(grid, rules.start)


def start_cell(grid: Grid, position: Position) -> int:
    cell = grid.cell(checked_position(position, "start", grid))
    role = Role("crate") if cell in grid.crates else grid.role(cell)
    if role.kind in NO_PLACE_FOR["start"]:
        raise InputError(f"the start {position} is on {quoted(str(role))}. Move it onto floor")
    return cell


def _exit_cell(grid: Grid, position: Position) -> int:
    cell = grid.cell(checked_position(position, "exit", grid))
    if grid.role(cell).kind not in ("floor", "exit"):
        role = quoted(str(grid.role(cell)))
        raise InputError(f"the exit {position} is on {role}. Move it onto floor")
    return cell


def check_against_rules(grid: Grid, rules: Rules) -> Grid:
    """The grid with the exits that the rules add."""
    if grid.table.has_portals:
        _check_portals(grid)
    if rules.may_count_keys:
        _check_counted_cells(grid, rules)
    if rules.exits:
        grid = grid.with_exits([_exit_cell(grid, position) for position in rules.exits])
    if grid.crates or grid.table.has_reacting:
        _check_changing_cells(grid, rules)
    return grid


def require_goal(grid: Grid, rules: Rules, advice: str) -> None:
    """`advice` says how to add an exit."""
    if EXIT not in grid.counts and rules.goal in ("exit", "keys-then-exit"):
        raise InputError(f'the map has no exit, which the goal "{rules.goal}" needs. {advice}')
    if rules.goal == "plates" and not any(role.kind == "plate" for role in grid.roles().values()):
        raise InputError(
            'the map has no plate, which the goal "plates" needs. Give a cell a role such as '
            '"plate goal"'
        )


def changing_roles(grid: Grid, rules: Rules) -> list[Role]:
    """Those of which each cell can change by itself, apart from the keys and doors that count."""
    kinds = {"crumbling"}
    if grid.crates:
        kinds |= {"plate", "key"} if "key" in rules.crates["barred_by"] else {"plate"}
        kinds |= {"hole"} if rules.crates["holes"] == "fill" else set()
    return [role for role in grid.roles().values() if role.kind in kinds]


def _check_changing_cells(grid: Grid, rules: Rules) -> None:
    count = len(grid.crates) + sum(map(grid.count, changing_roles(grid, rules)))
    if count > MAX_COUNTED_CELLS:
        raise InputError(
            f"the map has {count:,} crates and cells that can change, such as plates and crumbling "
            f"floor, and the limit is {MAX_COUNTED_CELLS:,}. Remove some or split the level"
        )


@lru_cache(maxsize=64)  # a game asks for many short routes under the same rules
def refuse_near_misses(on_map: tuple[Role, ...], rules: Rules) -> None:
    """For a level that no reader checks. A rule under a mistyped name would never apply."""
    if "near-miss" not in rules.allow and (slips := near_misses(on_map, rules)):
        findings = ". ".join(near_miss(*slip) for slip in slips.items())
        allowed = ", ".join(f'"{kind}"' for kind in (*rules.allow, "near-miss"))
        raise InputError(
            f"{findings}. If it is meant as it is, put allow = [{allowed}] in the rules"
        )


def _check_portals(grid: Grid) -> None:
    for name in sorted({role.name for role in grid.roles().values() if role.kind == "portal"}):
        portals, landings = (grid.count(Role(kind, name)) for kind in ("portal", "landing"))
        if landings == 1 or (portals, landings) == (2, 0):
            continue
        role = Role("landing" if landings else "portal", name)
        cells = grid.find(role)
        places = ", ".join(str(grid.position(cell)) for cell in cells[:3])
        raise InputError(
            f"{printable(role)} is on {counted(len(cells), 'cell')}: {places}"
            f"{' and more' if len(cells) > 3 else ''}. A name needs exactly two portals, or any "
            "number of them and one landing"
        )


def _check_counted_cells(grid: Grid, rules: Rules) -> None:
    count = sum(
        grid.counts[code]
        for code, role in grid.roles().items()
        if role.kind in ("key", "door") and rules.counts_one_by_one(role.name)
    )
    if count > MAX_COUNTED_CELLS:
        raise InputError(
            f"the map has {count:,} key and door cells that count one by one, as they are spent, "
            f"collected or needed in numbers, and the limit is {MAX_COUNTED_CELLS:,}. "
            "Remove some or split the level"
        )


def _role_of_cell(value: object, rules: Rules) -> Role:
    """A legend symbol, which may be given as a number, or else a role."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bytes) and value.isascii():  # as in NumPy's "S1" arrays
        value = value.decode()
    text = (
        quoted(int(value)) if isinstance(value, Integral) and not isinstance(value, bool) else value
    )
    if isinstance(text, str) and (role := rules.symbols.get(without(INVISIBLE, text) or text)):
        return role
    if isinstance(text, str) and (len(text) < 2 or text is not value):
        raise InputError(f"unknown symbol {quoted(value)}. Give it a role in the rules' legend")
    return read_role(text, rules.hazards)


def changed_roles(cells: object, grid: Grid, rules: Rules) -> dict[int, Role]:
    if not isinstance(cells, Mapping):
        raise InputError(
            f'cells must map positions to roles, as in {{(2, 3): "wall"}}, not {quoted(cells)}'
        )
    changes = {}
    for given, value in cells.items():
        position = checked_position(given, "cell", grid)
        with inside(f"cell {position}"):
            changes[grid.cell(position)] = _role_of_cell(value, rules)
    return changes


def grid_of_cells(given: object, rules: Rules) -> tuple[Grid, int | None, str]:
    """The grid of some rows of roles or symbols, any start, and the letters left to default."""
    rows = _rows_of(given)
    roles: list[Role] = []
    number_of: dict[object, int] = {}
    starts: list[Position] = []
    for row, cells in enumerate(rows):
        try:
            values = dict.fromkeys(cells)
        except TypeError:
            raise InputError(f"row {row} holds lists. Give one role or symbol a cell") from None
        for value in values:
            if value not in number_of:
                with inside(f"cell {row, cells.index(value)}"):
                    roles.append(_role_of_cell(value, rules))
                number_of[value] = len(roles) - 1
            if roles[number_of[value]].kind == "start":
                starts += [(row, column) for column, cell in enumerate(cells) if cell == value]
        if len(starts) > 1:
            raise InputError(
                f"a second start at {starts[1]}; the first is at {starts[0]}. Keep only one"
            )
    grid = Grid.of_roles([list(map(number_of.__getitem__, cells)) for cells in rows], roles)
    letters = "".join(letter for letter in letters_left_out(rules) if letter in number_of)
    return grid, grid.cell(starts[0]) if starts else None, letters


def letters_left_out(rules: Rules) -> str:
    """The letters that are still keys and doors, although a legend is given."""
    if not rules.legend or not rules.default_symbols:
        return ""
    listed = {without(INVISIBLE, symbol) for symbol in rules.legend}
    return "".join(c for c in DEFAULT_SYMBOLS if c.isalpha() and c not in listed)


def _rows_of(given: Any) -> list[list[object]]:
    if getattr(given, "ndim", None) == 2 and hasattr(given, "__array__"):
        check_size(*given.shape)
        if hasattr(given, "mask"):
            from .arrays import refuse_masked

            refuse_masked(given, "the map")
        given = given.__array__().tolist()
    if isinstance(given, str | bytes | Mapping | Set) or not is_iterable(given):
        raise InputError(f"expected a list of rows, not {quoted(given)}. For map text, use parse")
    rows: list[list[object]] = []
    for number, row in enumerate(given):
        if isinstance(row, Mapping | Set) or not is_iterable(row):
            raise InputError(f"row {number} must be a list of cells, not {quoted(row)}")
        rows.append(list(row))
        check_size(len(rows), len(rows[0]))
        if len(rows[-1]) != len(rows[0]):
            raise InputError(
                f"row {number} has {counted(len(rows[-1]), 'cell')}, but row 0 has "
                f"{len(rows[0]):,}. Make every row as long"
            )
    if not rows or not rows[0]:
        raise InputError("the map is empty. Give it at least one row of cells")
    return rows
