"""Checks moves against the rules in plain Python. It calls no search, so it can check them all."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from math import ceil

from ..kernels.cells import CODE_COUNT, EXIT, FIRST_DOOR, NEVER, OUTSIDE, WALL
from ..model.errors import InputError, RouteError, counted, printable, quoted
from ..model.level import Level, require_level
from ..model.roles import DIRECTIONS, MOVES
from ..model.route import Route


def replay(level: Level, moves: str) -> Route:
    """The Route that these moves make. Raises RouteError at the first one that breaks a rule."""
    require_level(level)
    moves = read_moves(moves)
    grid = level._grid
    trail = list(
        takewhile(lambda cell: grid.cells[cell] != OUTSIDE, grid.trail(level._start, moves))
    )
    run = _Run(level, trail)
    if danger := run.danger(0):
        raise RouteError(f"the start {level.start} is not safe: {danger}")
    for tick, move in enumerate(moves, 1):
        if cause := run.make_move(tick, move):
            here = grid.position(trail[tick - 1])
            raise RouteError(f"move {tick} ({move}) from {here} is illegal: {cause}", tick - 1)
    if lacking := run.lacking(trail[-1]):
        raise RouteError(
            f"the route stops at {grid.position(trail[-1])} after {counted(len(moves), 'move')}, "
            f"short of the goal: {lacking}",
            len(moves),
        )
    return Route(level.start, moves)


def read_moves(moves: object) -> str:
    """The letters alone, in capitals, without the spaces and commas that people put between."""
    if not isinstance(moves, str):
        raise InputError(f'moves must be text such as "RRDR", not {quoted(moves)}')
    letters = "".join(moves.replace(",", " ").split())
    if rest := letters.lstrip(MOVES + MOVES.lower()):
        number = len(letters) - len(rest) + 1
        raise InputError(f"move {number} is {quoted(rest[0])}. Use only U, D, L and R")
    return letters.upper()


class _Run:
    def __init__(self, level: Level, trail: list[int]) -> None:
        self.level, self.grid, self.rules, self.trail = level, level._grid, level.rules, trail
        self.keys = Counter(self.rules.holding)
        self.used: set[int] = set()
        roles = map(self.grid.palette.role, self.grid.counts)
        self.missing = {role.name for role in roles if role.kind == "key"} - set(self.keys)
        self.arrivals = {
            self.grid.palette.role(code).name: self._arrivals(code, trail)
            for code in self.grid.hazard_codes
        }

    def make_move(self, tick: int, move: str) -> str | None:
        """Update the keys, or say why the move cannot be made."""
        here = self.trail[tick - 1]
        if not self.lacking(here):
            return "the goal is already met, and the run ends there"
        kind, name = self.grid.role(here)
        if kind == "one-way" and name != DIRECTIONS[MOVES.index(move)]:
            return f"this one-way cell can only be left going {name}"
        if tick == len(self.trail):
            return "it leaves the map"
        cell = self.trail[tick]
        kind, name = self.grid.role(cell)
        if kind == "wall":
            return f"{self.grid.position(cell)} is a wall"
        if kind == "door" and cell not in self.used:
            if not self.keys[name]:
                return f"the door at {self.grid.position(cell)} needs key {printable(name)}"
            self.keys[name] -= self.rules.keys == "spent"
            self.used.add(cell)
        if kind == "key" and cell not in self.used:
            self.keys[name] += 1
            self.missing.discard(name)
            self.used.add(cell)
        return self.danger(tick)

    def danger(self, tick: int) -> str | None:
        cell = self.trail[tick]
        for name, arrival in self.arrivals.items():
            if arrival.get(cell, tick + 1) <= tick:
                return f"{printable(name)} takes {self.grid.position(cell)} at tick {arrival[cell]}"
        if self.rules.time_limit is not None and tick > self.rules.time_limit:
            return f"the time limit is {counted(self.rules.time_limit, 'move')}"
        supplied = self.level._supplied
        deadline = NEVER if supplied is None else memoryview(supplied).cast("i")[cell]
        if deadline <= tick:
            return f"the deadline of {self.grid.position(cell)} is tick {deadline}"
        return None

    def lacking(self, cell: int) -> str | None:
        """What keeps the goal from being met on this cell."""
        goal = self.rules.goal
        if goal in ("keys", "keys-then-exit") and self.missing:
            return f"still to collect: key {printable(min(self.missing))}"
        if goal in ("exit", "keys-then-exit") and self.grid.cells[cell] != EXIT:
            return "that is not an exit"
        if goal == "edge":
            row, column = self.grid.position(cell)
            if 0 < row < self.grid.height - 1 and 0 < column < self.grid.width - 1:
                return "that is not on the border"
        return None

    def _arrivals(self, code: int, cells: Iterable[int]) -> dict[int, int]:
        """The tick at which a hazard takes each of these cells, as far as it gets in the run."""
        grid = self.grid
        hazard = self.rules.hazards[grid.palette.role(code).name]
        stopped = {OUTSIDE}
        stopped |= set() if "walls" in hazard.crosses else {WALL}
        stopped |= set() if "doors" in hazard.crosses else set(range(FIRST_DOOR, CODE_COUNT))
        stopped |= {EXIT} if hazard.exit == "dry" else set()
        free = bytearray(
            grid.cells.translate(bytes(c not in stopped and c != code for c in range(256)))
        )
        watched, arrivals = set(cells), {}
        offsets = list(grid.offsets().values())
        layer, steps = grid.find(code), 0
        while layer and steps <= (len(self.trail) - 1 - hazard.delay) * hazard.speed:
            for cell in watched.intersection(layer):
                late = hazard.exit == "tie" and grid.cells[cell] == EXIT
                arrivals[cell] = hazard.delay + (steps and ceil(steps / hazard.speed)) + late
            following = []
            for cell in layer:
                for offset in offsets:
                    if free[cell + offset]:
                        free[cell + offset] = False
                        following.append(cell + offset)
            layer, steps = following, steps + 1
        return arrivals
