"""From pieces placed on layers to a level. Every editor's maps come this way."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ...model.errors import InputError, quoted
from ...model.grid import Grid, Position, check_size
from ...model.level import Level, new_level, note_reading
from ...model.map_warning import Reading
from ...model.placement import start_from_rules
from ...model.role import NO_PLACE_FOR, REACTING, Role
from ...model.rules import Rules
from ..doubts import Doubt, RuleLine, refusal_beside, refuse_doubts
from .areas import Box, Cells, hull, together
from .cast import Cast, counts_from_afar
from .layers import EditorMap
from .rasterizer import Rasterizer
from .role_codes import EMPTY, THIN, WALL
from .rulebook import EMPTY_CELL
from .stack import Clash, Stack

_START_ADVICE = (
    'Give a tile or object the role "start", put start = [row, column] in the rules, '
    "or use --start ROW,COLUMN"
)
_EXIT_ADVICE = 'Give a tile or object the role "exit", or use --exit ROW,COLUMN'


def level_of(
    drawn: EditorMap, rules: Rules, lines_for_file: Callable[[], list[tuple[RuleLine, str]]] = list
) -> Level:
    """`lines_for_file` gives the roles that any level of a file of several lacks."""
    cast = Cast(drawn, rules)
    cast.refuse_roleless(lines_for_file)
    rasterizer = Rasterizer(drawn, cast)
    frame = _frame_round(rasterizer)
    corner = frame.rows.start, frame.columns.start
    empty = rasterizer.role_codes.number(rules.tiles.get(EMPTY_CELL, "floor"))
    stack = Stack(frame, rasterizer.patches, rasterizer.role_codes)
    _wall_in(stack, rasterizer.frames)
    doubts = [*cast.general_doubts(), *_doubts_about_cells(rasterizer, stack, rules)]
    try:
        start = _only_start(stack.roles, rasterizer.role_codes.roles)
        is_empty = _empty_cells(stack, rules)
        if EMPTY_CELL in rules.tiles:
            stack.roles[is_empty] = empty
            _stand_on_empty(stack, rasterizer, empty)
        grid = Grid.of_roles(stack.roles, rasterizer.role_codes.roles, stack.joined())
        cell = grid.cell(start) if start else start_from_rules(grid, rules, _START_ADVICE)
        level = new_level(grid, cell, rules, _EXIT_ADVICE)
    except InputError as error:
        raise refusal_beside(error, doubts, rules, stack.roles.shape, corner) from None
    if EMPTY_CELL not in rules.tiles and _has_painted_floor(rasterizer, frame, level.start):
        doubts.append(_void(is_empty))
    refuse_doubts(level, doubts, corner)
    return note_reading(level, Reading(matched=cast.matched))


def tiles_by_id(drawn: EditorMap, rules: Rules) -> dict[str, str]:
    return {gid: min(tiles) for gid, tiles in Cast(drawn, rules).tiles_by_id.items()}


def _frame_round(rasterizer: Rasterizer) -> Box:
    """A map with no size of its own is cropped to what is drawn on it."""
    boxes = list(filter(None, rasterizer.frames)) or [
        patch.area.bounds() for patch in rasterizer.patches
    ]
    if not boxes or not (frame := hull(boxes)).size:
        raise InputError("the map is empty. Draw a level on it")
    check_size(len(frame.rows), len(frame.columns))
    return frame


def _wall_in(stack: Stack, rooms: Sequence[Box | None]) -> None:
    if len(rooms) > 1:
        is_outside = np.ones(stack.roles.shape, np.bool_)
        for room in filter(None, rooms):
            is_outside[room.index_in(stack.frame)] = False
        stack.roles[is_outside] = WALL


def _stand_on_empty(stack: Stack, rasterizer: Rasterizer, empty: int) -> None:
    """Where an empty cell is ice or the like, it also lies under a crate or a start on nothing."""
    codes = rasterizer.role_codes
    if codes.roles[empty].kind not in REACTING:
        return
    is_standing = np.array([role.kind in NO_PLACE_FOR and not role.name for role in codes.roles])
    is_bare = is_standing[stack.roles]
    for patch in rasterizer.patches:
        is_bare[patch.area.index_in(stack.frame)] &= is_standing[patch.roles] | (
            patch.roles == EMPTY
        )
    for number in np.unique(stack.roles[is_bare]).tolist():
        stack.roles[is_bare & (stack.roles == number)] = codes.joint(empty, number) or number


def _only_start(numbers: NDArray[np.uint16], roles: Sequence[Role]) -> Position | None:
    is_start = np.array([role.kind == "start" for role in roles])
    cells, width = is_start[numbers].tobytes(), numbers.shape[1]
    first = cells.find(1)
    if (second := cells.find(1, first + 1)) >= 0:
        raise InputError(
            f"a second start at {divmod(second, width)}; the first is at {divmod(first, width)}. "
            "Keep only one"
        )
    return divmod(first, width) if first >= 0 else None


def _doubts_about_cells(rasterizer: Rasterizer, stack: Stack, rules: Rules) -> Iterator[Doubt]:
    frame = stack.frame
    for doubt, areas in rasterizer.doubts.items():
        cells = together(areas)
        if doubt.kind == "thin-wall":
            cells = cells.listed(stack.roles[cells.index_in(frame)] == THIN)
        yield doubt._replace(cells=cells.index_in(frame))
    for clash in stack.clashes():
        if found := _covered(clash, rasterizer, rules):
            yield found._replace(cells=clash.cells.index_in(frame))
    is_open = (stack.roles != WALL) & (stack.roles != THIN)
    yield Doubt(
        "thin-wall",
        "a wall much thinner than a cell runs between two open cells, so the player would step "
        "across it. Draw it over the centres of the cells that it blocks",
        rasterizer.wall_edges.cuts(is_open, frame).index_in(frame),
    )
    yield Doubt(
        "narrow-gap",
        "the walls leave a gap much thinner than a cell, and the player would walk through it. "
        "Close it, or make it a whole cell wide",
        rasterizer.wall_edges.narrow_gaps(is_open, frame).index_in(frame),
    )


def _covered(clash: Clash, rasterizer: Rasterizer, rules: Rules) -> Doubt | None:
    lower, upper = (rasterizer.role_codes.roles[number] for number in (clash.lower, clash.upper))
    if not (kind := rasterizer.role_codes.clash(lower, upper)):
        return None
    advice = "Move or erase one of them"
    if lower.kind == "wall":
        advice = f"Erase the wall, or else move the {upper.kind} off it"
    kinds = {lower.kind, upper.kind, lower.ground.kind, upper.ground.kind}
    if {"start", "exit"} <= kinds:
        advice += ', or give the start the role "start on exit"'
    return Doubt(
        kind,
        f"{quoted(str(upper))} is drawn over {quoted(str(lower))}. A cell has one role, so the "
        f"lower {lower.kind} would not count. {advice}",
        is_counted=any(counts_from_afar(kind, rules) for kind in kinds),
    )


def _empty_cells(stack: Stack, rules: Rules) -> NDArray[np.bool_]:
    """A start or an exit that the rules place has floor under it."""
    is_empty: NDArray[np.bool_] = stack.roles == EMPTY
    given = np.array([*filter(None, [rules.start]), *rules.exits], np.int64).reshape(-1, 2)
    is_empty[Cells(*given.T).within(Box(*map(range, is_empty.shape)))[0]] = False
    return is_empty


def _has_painted_floor(rasterizer: Rasterizer, frame: Box, start: Position) -> bool:
    """Whether the lowest layer with a tile at the start has floor tiles, and not only walls."""
    row, column = frame.rows[start[0]], frame.columns[start[1]]
    for patch in rasterizer.patches:
        here = patch.within(Box(range(row, row + 1), range(column, column + 1)))
        if not isinstance(patch.roles, int) and here.area.size and np.any(here.roles):
            roles = rasterizer.role_codes.roles
            return any(roles[n].kind == "floor" for n in np.unique(patch.roles) if n != EMPTY)
    return False


def _void(is_empty: NDArray[np.bool_]) -> Doubt:
    finding = (
        "the floor is drawn with tiles, but the player could walk off them, as an empty cell is "
        "floor too"
    )
    return Doubt("empty-cells", finding, is_empty, RuleLine("tiles", EMPTY_CELL, "wall"))
