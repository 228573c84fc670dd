"""Checks moves against the rules in plain Python. It uses no engine code, so it can check it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import NamedTuple, assert_never

from ..model.errors import RouteError, counted, printable
from ..model.grid import Position
from ..model.hazard import Hazard
from ..model.layout import Layout
from ..model.level import Level, layout_of, require_level
from ..model.moves import DIRECTIONS, MOVES, Move, read_moves
from ..model.role import GATES, Role
from ..model.route import Landing, Route, played_route

_SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
_CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class _Arrival(NamedTuple):
    move: int
    cell: Position
    tick: int


class _IllegalError(Exception):
    """A move breaks a rule, whenever it is made."""


class _RefusedError(_IllegalError):
    """A step cannot be made. After the first of a move, that only ends the move."""


def replay(level: Level, moves: str) -> Route:
    """The Route that these moves make.

    Raises RouteError at the first move that breaks a rule, or if they stop short of the goal.

    >>> ge.replay(ge.parse("a@A>"), "LRRR").ticks
    4
    """
    require_level(level)
    moves = read_moves(moves, level.rules.moves)
    run = _Run(level)
    illegal: tuple[int, str] | None = None
    try:
        for letter in moves:
            run.make(MOVES[letter])
    except _IllegalError as error:
        illegal = len(run.cells), str(error)
    # Nothing that the player does changes a hazard, so deadlines can be checked afterwards.
    if failure := next(_dangers(level, run.arrivals), illegal):
        step, cause = failure
        if not step:
            raise RouteError(f"the start {level.start} is not safe: {cause}")
        move = f"move {step} ({moves[step - 1]}) from {run.cells[step - 1]}"
        raise RouteError(f"{move} is illegal: {cause}", step - 1)
    if lacking := run.lacking():
        raise RouteError(
            f"the route stops at {run.cells[-1]} after {counted(len(moves), 'move')}, "
            f"short of the goal: {lacking}",
            len(moves),
        )
    return played_route(level.start, moves, run.tick, tuple(run.landings))


class _Run:
    def __init__(self, level: Level) -> None:
        self.layout, self.rules = layout_of(level), level.rules
        self.cells: list[Position] = [level.start]
        self.role = self.layout.role(level.start)
        self.arrivals = [_Arrival(0, level.start, 0)]
        self.landings: list[Landing] = []
        self.tick = self.breaks = self.jumps = 0
        self.last_move: Move | None = None
        self.keys = Counter(self.rules.holding)
        self.used: set[Position] = set()  # the first cell of each key taken and door unlocked
        self.flipped: frozenset[str] = frozenset()
        self.far_ends: dict[Position, Position] = {}
        self.key_counts: dict[str, int] = {}
        self.shut_doors: dict[Role, dict[Position, list[Position]]] = {}  # cells, by their first
        names = [role.name for role in self.layout.counts() if role.kind == "key"]
        asks_for_all = self.rules.goal in ("keys", "keys-then-exit")
        self.missing = Counter({name: 1 for name in names if asks_for_all and not self.keys[name]})
        for name in set(names).intersection(self.rules.collect):
            self.missing[name] = self._key_count(name)
        self.cell = level.start
        if self.role.kind == "key":
            self._pick_up(level.start)

    def make(self, move: Move) -> None:
        if not self.lacking():
            raise _IllegalError("the goal is already met, and the run ends there")
        pointed = self.cell[0] + move.down, self.cell[1] + move.right
        self._step(move, is_first=True)
        way, seen = move, set()
        with suppress(_RefusedError):
            while self.role.kind == "ice" and way.kind == "straight":
                if (situation := (self.cell, way, self.flipped, len(self.used))) in seen:
                    raise _IllegalError("it would never end")
                seen.add(situation)
                self._step(way, is_first=False)
        if self.cell != pointed:
            self.landings.append(Landing(len(self.cells), self.cell))
        self.cells.append(self.cell)

    def _step(self, way: Move, is_first: bool) -> None:
        there = self._cell_ahead(way)
        role = self.layout.role(there)
        if role.kind == "wall":
            self._break(there, is_first)
        if way.kind == "knight":
            self._jump()
        end = self._enter(there, role)
        ticks = self.rules.ticks
        if is_first:
            self.tick += ticks[way.kind] * self.layout.cost(there)
            self.tick += ticks["turn"] if self.last_move not in (None, way) else 0
            self.last_move = way
        else:
            self.tick += ticks["slide"]
        self.arrivals += (_Arrival(len(self.cells), at, self.tick) for at in {there: 0, end: 0})
        self.cell, self.role = end, self.layout.role(end)

    def _cell_ahead(self, way: Move) -> Position:
        here = self.cell
        if self.role.kind == "one-way" and DIRECTIONS[self.role.name] != way.letter:
            raise _RefusedError(f"the only way out of this one-way cell is {self.role.name}")
        there = here[0] + way.down, here[1] + way.right
        if not self.layout.contains(there):
            raise _RefusedError("it leaves the map")
        if way.kind == "diagonal" and self.rules.corners == "solid":
            for beside in ((here[0], there[1]), (there[0], here[1])):
                if (kind := self.layout.role(beside).kind) in ("wall", "door", *GATES):
                    raise _RefusedError(f"it cuts the corner of the {kind} at {beside}")
        return there

    def _enter(self, cell: Position, role: Role) -> Position:
        """Returns the cell on which the step ends."""
        match role.kind:
            case "key":
                self._pick_up(cell)
            case "door":
                self._open(cell)
            case "portal":
                return self._far_end(cell)
            case "switch":
                self.flipped ^= {role.name}
            case "gate" | "open-gate":
                if (role.name in self.flipped) != (role.kind == "gate"):
                    raise _RefusedError(f"{printable(role)} at {cell} is shut")
            case "floor" | "wall" | "start" | "exit" | "hazard" | "one-way" | "landing" | "ice":
                pass
            case _:
                assert_never(role.kind)
        return cell

    def lacking(self) -> str | None:
        """What keeps the goal from being met where the player stands."""
        if self.missing:
            name = min(self.missing)
            times = f"{self.missing[name]:,} of " if self.missing[name] > 1 else ""
            return f"still to collect: {times}key {printable(name)}"
        if self.rules.goal in ("exit", "keys-then-exit") and self.role.kind != "exit":
            return "that is not an exit"
        if self.rules.goal == "edge":
            row, column = self.cells[-1]
            if 0 < row < self.layout.height - 1 and 0 < column < self.layout.width - 1:
                return "that is not on the border"
        return None

    def _break(self, wall: Position, is_first: bool) -> None:
        if self.breaks == self.rules.breaks or not is_first:
            used_up = ", and no break is left" if self.breaks else ""
            raise _RefusedError(f"{wall} is a wall{used_up}")
        self.breaks += 1

    def _jump(self) -> None:
        if self.jumps == self.rules.jumps:
            raise _IllegalError("no jump is left")
        self.jumps += 1

    def _pick_up(self, cell: Position) -> None:
        if self.layout.first_cell(cell) not in self.used:
            name = self.layout.role(cell).name
            self.used.add(self.layout.first_cell(cell))
            self.keys[name] += 1
            self.missing -= Counter([name])

    def _open(self, door: Position) -> None:
        if self.layout.first_cell(door) in self.used:
            return
        name = self.layout.role(door).name
        use, needs = self.rules.door_rule(name)
        needs = max(self._key_count(name), 1) if needs == "all" else needs
        if self.keys[name] < needs:
            several = f"{needs:,} keys {printable(name)}, and the player has {self.keys[name]:,}"
            wanted = several if needs > 1 else f"key {printable(name)}"
            raise _RefusedError(f"the door at {door} needs {wanted}")
        if use == "spent":
            self.keys[name] -= needs
            self.used |= self._whole_door(door)

    def _whole_door(self, door: Position) -> set[Position]:
        """The first cells of all that opens with this door."""
        firsts = {self.layout.first_cell(door)}
        if not self.rules.wide_doors:
            return firsts
        parts = self.shut_doors.setdefault(role := self.layout.role(door), {})
        if not parts:
            for cell in self.layout.find(role):
                parts.setdefault(self.layout.first_cell(cell), []).append(cell)
        pending = parts.pop(self.layout.first_cell(door))
        for row, column in pending:
            for beside in ((row + down, column + right) for down, right in _SIDES):
                if self.layout.contains(beside) and self.layout.first_cell(beside) in parts:
                    firsts.add(self.layout.first_cell(beside))
                    pending += parts.pop(self.layout.first_cell(beside))
        return firsts

    def _key_count(self, name: str) -> int:
        if name not in self.key_counts:
            cells = self.layout.find(Role("key", name))
            self.key_counts[name] = len(set(map(self.layout.first_cell, cells)))
        return self.key_counts[name]

    def _far_end(self, portal: Position) -> Position:
        if portal not in self.far_ends:
            portals = self.layout.find(role := self.layout.role(portal))
            landings = self.layout.find(Role("landing", role.name))
            self.far_ends |= zip(portals, landings * len(portals) or portals[::-1], strict=True)
        return self.far_ends[portal]


def _dangers(level: Level, arrivals: list[_Arrival]) -> Iterator[tuple[int, str]]:
    """The step and the cause of each arrival that is too late."""
    layout, limit = layout_of(level), level.rules.time_limit
    taken = {
        role.name: _hazard_ticks(layout, role, level.rules.hazards[role.name], arrivals)
        for role in layout.counts()
        if role.kind == "hazard"
    }
    for step, cell, tick in arrivals:
        for name, ticks in taken.items():
            if ticks.get(cell, tick + 1) <= tick:
                words = f"{printable(name)} takes {cell} at tick {ticks[cell]}"
                if level.rules.hazards[name].exit != "tie" or layout.role(cell).kind != "exit":
                    yield step, words
                elif ticks[cell] < tick:
                    yield step, f"{words}, and tick {tick} is too late for a tie"
        if limit is not None and tick > limit:
            yield step, f"the time limit is {counted(limit, 'tick')}"
        if (deadline := layout.deadline(cell)) is not None and deadline <= tick:
            yield step, f"the deadline of {cell} is tick {deadline}"


def _hazard_ticks(
    layout: Layout, source: Role, hazard: Hazard, arrivals: list[_Arrival]
) -> dict[Position, int]:
    """The tick at which a hazard takes each cell of a run, as far as it gets in that time."""
    stops = {"wall", "door"} - {kind.removesuffix("s") for kind in hazard.crosses}
    stops |= set(GATES) if "door" in stops else set()
    stops |= {"exit"} if hazard.exit == "dry" else set()
    rows = layout.mask(lambda role: role.kind not in stops and role != source)
    # A closed border round the map saves a range check for each neighbour.
    stride, starts = layout.width + 2, range(0, len(rows), layout.width)
    edge = bytes(stride + 1)
    free = bytearray(edge + b"\0\0".join(rows[at : at + layout.width] for at in starts) + edge)

    def index(position: Position) -> int:
        return (position[0] + 1) * stride + position[1] + 1

    watched = {index(arrival.cell): arrival.cell for arrival in arrivals}
    ways = _SIDES + _CORNERS if hazard.diagonal else _SIDES
    offsets = [down * stride + right for down, right in ways]
    layer, steps, ticks = list(map(index, layout.find(source))), 0, {}
    while layer and steps <= (arrivals[-1].tick - hazard.delay) * hazard.speed:
        for cell in map(watched.__getitem__, watched.keys() & layer):
            ticks[cell] = hazard.delay + (steps and ceil(steps / hazard.speed))
        following = []
        for at in layer:
            for offset in offsets:
                if free[at + offset]:
                    free[at + offset] = False
                    following.append(at + offset)
        layer, steps = following, steps + 1
    return ticks
