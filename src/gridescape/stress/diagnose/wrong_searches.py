"""Searches as people get them wrong, where no change of the rules has the same effect.

Most are plain Python, and refuse a large map. A cell is a (row, column).
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import product
from typing import Literal, NamedTuple

from ...engine.limits import Limits
from ...engine.rules.hazards import NEVER
from ...judges.inputs.levels import layers_of
from ...judges.outputs.answers import Value, value_of
from ...judges.outputs.fields import field_of, value_of_field
from ...judges.problem import SOURCE, Answer
from ...model.errors import LimitError
from ...model.grid import Position
from ...model.level import Level, layout_of
from ...model.moves import Move, moves_of
from ...model.role import Role

Scan = Literal["by rows", "top and bottom first", "sides first", "edge by edge"]

_MOST_CELLS = 20_000
_MOST_STATES = 200_000
_EXIT = Role("exit")


class PlainGrid:
    def __init__(self, level: Level) -> None:
        self.level, self.layout = level, layout_of(level)
        height, width = level.shape
        if height * width > _MOST_CELLS:
            raise LimitError("the map is too large to try a wrong search on")
        self.roles = {cell: self.layout.role(cell) for cell in product(range(height), range(width))}
        self.moves = moves_of(level.rules.moves)
        self.has_stairs = layers_of(level) > 1
        self._layer_rows = height // layers_of(level)

    def cells_of(self, kind: str) -> list[Position]:
        return [cell for cell, role in self.roles.items() if role.kind == kind]

    def steps_from(self, cell: Position) -> Iterator[tuple[Move, Position]]:
        """Within the layer, onto any cell, and past any corner."""
        layer = cell[0] // self._layer_rows
        for move in self.moves:
            target = cell[0] + move.down, cell[1] + move.right
            if target in self.roles and target[0] // self._layer_rows == layer:
                yield move, target

    def around(self, cell: Position) -> list[Position]:
        shifts = (-self._layer_rows, self._layer_rows) if self.has_stairs else ()
        stairs = filter(self.roles.__contains__, ((cell[0] + rows, cell[1]) for rows in shifts))
        return [*(target for _, target in self.steps_from(cell)), *stairs]

    def spread(
        self, queue: list[Position], ticks: dict[Position, int], stops: Sequence[str]
    ) -> None:
        """Breadth first. A cell that is queued with no tick counts as -1, as in most programs."""
        for cell in queue:
            for target in self.around(cell):
                if target not in ticks and self.roles[target].kind not in stops:
                    ticks[target] = ticks.get(cell, -1) + 1
                    queue.append(target)

    def as_field(self, ticks: dict[Position, int]) -> list[int]:
        return [ticks.get(cell, NEVER) for cell in self.roles]

    def from_cell(self, cell: Position, stops: Sequence[str] = ("wall",)) -> dict[Position, int]:
        ticks = {cell: 0}
        self.spread([cell], ticks, stops)
        return ticks


def first_source_timed(level: Level, stops: Sequence[str], others: int | None) -> list[int]:
    """All sources are queued, but after the first they have another tick, or are left unmarked."""
    grid = PlainGrid(level)
    sources = grid.cells_of("hazard")
    ticks = {} if others is None else dict.fromkeys(sources, others)
    ticks |= dict.fromkeys(sources[:1], 0)
    grid.spread(sources, ticks, stops)
    return grid.as_field(ticks)


def one_source(level: Level, keep: int) -> list[int]:
    grid = PlainGrid(level)
    sources = grid.cells_of("hazard")
    return grid.as_field(grid.from_cell(sources[keep]) if sources else {})


def sources_in_turn(level: Level, stops: Sequence[str]) -> list[int]:
    """Each source takes all that it can reach before the next one starts."""
    grid = PlainGrid(level)
    ticks: dict[Position, int] = {}
    for source in grid.cells_of("hazard"):
        ticks[source] = 0
        grid.spread([source], ticks, stops)
    return grid.as_field(ticks)


def in_one_layer(answer: Answer, level: Level) -> Value:
    grid = PlainGrid(level)
    ticks = dict.fromkeys([level.start] if level.start else grid.cells_of("hazard"), 0)
    grid.has_stairs = False
    grid.spread(list(ticks), ticks, ["wall"])
    return value_of_field(answer, level, grid.as_field(ticks))


def one_more(answer: Answer, level: Level) -> Value:
    value = value_of(answer, level)
    return value + 1 if isinstance(value, int) else value


def value_of_spread(spread: Callable[[Level], list[int]], answer: Answer, level: Level) -> Value:
    field = spread(level)
    for row, column in layout_of(level).find(SOURCE):
        field[row * level.shape[1] + column] = 0
    return value_of_field(answer, level, field)


def unreached_as_zero(answer: Answer, level: Level) -> list[int]:
    with Limits() as solver:
        return [0 if ticks == NEVER else ticks for ticks in field_of(answer, level, solver)]


class _Visit(NamedTuple):
    tick: int
    order: int
    cell: Position
    letter: str = ""
    breaks: int = 0
    jumps: int = 0


def by_cell_alone(level: Level, keeps_ties: bool, is_sorted: bool = True) -> int | None:
    """Only the first arrival on a cell goes on, whatever its heading, breaks and jumps are."""
    if level.start is None:
        return None
    grid, rules, order = PlainGrid(level), level.rules, 0
    queue = [_Visit(0, 0, level.start)]
    first: dict[Position, int] = {}
    seen: set[tuple[object, ...]] = set()
    while queue:
        here = heappop(queue) if is_sorted else queue.pop(0)
        state = here[2:] if keeps_ties else (here.cell,)
        if first.setdefault(here.cell, here.tick) != here.tick or state in seen:
            continue
        seen.add(state)
        if grid.roles[here.cell] == _EXIT:
            return here.tick
        for move, cell in grid.steps_from(here.cell):
            breaks = here.breaks + (grid.roles[cell].kind == "wall")
            jumps = here.jumps + (move.kind == "knight")
            if breaks > rules.breaks or (rules.jumps is not None and jumps > rules.jumps):
                continue
            tick = here.tick + rules.ticks[move.kind] * grid.layout.cost(cell)
            tick += rules.ticks["turn"] if here.letter not in ("", move.letter) else 0
            order += 1
            (heappush if is_sorted else list.append)(
                queue, _Visit(tick, order, cell, move.letter, breaks, jumps)
            )
    return None


def right_and_down(level: Level) -> int | None:
    grid = PlainGrid(level)
    costs = {level.start: 0}
    for (row, column), role in grid.roles.items():
        before = [costs[cell] for cell in ((row - 1, column), (row, column - 1)) if cell in costs]
        if before and role.kind != "wall":
            costs[row, column] = min(before) + grid.layout.cost((row, column))
    return min((costs[cell] for cell in grid.cells_of("exit") if cell in costs), default=None)


def nearest_key_first(level: Level) -> int | None:
    """Doors count as open."""
    grid = PlainGrid(level)
    here, left, total = level.start, grid.cells_of("key"), 0
    while left:
        ticks = grid.from_cell(here)
        if not ticks.keys() >= set(left):
            return None
        here = min(left, key=ticks.__getitem__)
        left.remove(here)
        total += ticks[here]
    return total


def exit_shut_until_the_key(level: Level) -> int | None:
    """For a map with one key and no door."""
    grid = PlainGrid(level)
    keys, exits = grid.cells_of("key"), grid.cells_of("exit")
    there = grid.from_cell(level.start, ("wall", "exit")).get(keys[0]) if keys else None
    if there is None:
        return None
    ticks = grid.from_cell(keys[0])
    return min((there + ticks[cell] for cell in exits if cell in ticks), default=None)


def keys_taken_by_doors(level: Level) -> int | None:
    """The keys are a set: each pass through a door takes its key, which can be fetched again."""
    grid, rules = PlainGrid(level), level.rules
    wanted = {grid.roles[cell].name for cell in grid.cells_of("key")}
    first = (level.start, frozenset(rules.holding))
    ticks, queue = {first: 0}, deque([first])
    while queue:
        cell, held = state = queue.popleft()
        if held >= wanted if rules.goal == "keys" else grid.roles[cell] == _EXIT:
            is_late = rules.time_limit is not None and ticks[state] > rules.time_limit
            return None if is_late else ticks[state]
        if len(ticks) > _MOST_STATES:
            raise LimitError("too many sets of keys to try a wrong search on")
        for target in grid.around(cell):
            kind, name = grid.roles[target]
            if kind == "wall" or (kind == "door" and name not in held):
                continue
            after = (target, held | {name} if kind == "key" else held - {name})
            if after not in ticks:
                ticks[after] = ticks[state] + 1
                queue.append(after)
    return None


def _border(height: int, width: int, scan: Scan) -> list[Position]:
    """Of the map inside the ring of floor that stands for outside."""
    rows, columns = range(1, height - 1), range(1, width - 1)
    ends = [(row, column) for column in columns for row in (1, height - 2)]
    sides = [(row, column) for row in rows for column in (1, width - 2)]
    return {
        "by rows": sorted(ends + sides),
        "top and bottom first": ends + sides,
        "sides first": sides + ends,
        "edge by edge": ends[::2] + ends[1::2] + sides[::2] + sides[1::2],
    }[scan]


def border_keys_reopen_nothing(
    level: Level, scan: Scan, marks_doors: bool, second_key_reopens: bool
) -> int | None:
    """The items reached if the border is scanned first, and its keys free no door that waits."""
    grid, held = PlainGrid(level), set(level.rules.holding)
    height, width = level.shape
    seen = {cell for cell in grid.roles if cell[0] in (0, height - 1) or cell[1] in (0, width - 1)}
    waiting: dict[str, list[Position]] = {}
    queue: list[Position] = []

    def enter(cell: Position, reopens: bool) -> None:
        kind, name = grid.roles[cell]
        if kind == "wall" or cell in seen:
            return
        if kind == "door" and name not in held:
            waiting.setdefault(name, []).append(cell)
            seen.update([cell] if marks_doors else [])
            return
        seen.add(cell)
        queue.append(cell)
        if kind == "key":
            if reopens and (second_key_reopens or name not in held):
                seen.update(waiting.get(name, []))
                queue.extend(waiting.pop(name, []))
            held.add(name)

    for cell in _border(height, width, scan):
        enter(cell, reopens=False)
    for cell in queue:
        for target in grid.around(cell):
            enter(target, reopens=True)
    return sum(grid.roles[cell] == _EXIT for cell in seen) or None
