"""A slow solver written straight from the rules. It imports nothing from the package."""

from collections import deque
from dataclasses import dataclass, field, fields
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from math import ceil, inf
from typing import NamedTuple

MOVES = {
    "straight": {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)},
    "diagonal": {"7": (-1, -1), "9": (-1, 1), "1": (1, -1), "3": (1, 1)},
    "knight": {
        "A": (-2, 1),
        "B": (-1, 2),
        "C": (1, 2),
        "E": (2, 1),
        "F": (2, -1),
        "G": (1, -2),
        "H": (-1, -2),
        "I": (-2, -1),
    },
}
ONE_WAYS = {"8": "U", "2": "D", "4": "L", "6": "R"}
COSTS = {"0": 0, "3": 3, "9": 9, "%": 255}
PAIRS = "()"  # Each of these lies on a map twice, or not at all.
PORTAL, LANDING = "[", "]"
LEGEND = {
    "8": "one-way up",
    "2": "one-way down",
    "4": "one-way left",
    "6": "one-way right",
    **{symbol: f"floor {cost}" for symbol, cost in COSTS.items()},
    "(": "portal p",
    ")": "portal r",
    PORTAL: "portal q",
    LANDING: "landing q",
}
SOURCES = {"~": "water", "*": "fire", "&": "ghost"}
BUILT_IN = {
    "water": {"crosses": [], "exit": "dry"},
    "fire": {"crosses": ["doors"], "exit": "deadly"},
    "ghost": {"crosses": ["walls", "doors"], "exit": "deadly"},
}


class IllegalError(AssertionError):
    """A move that the rules forbid at any tick, or one made after the goal was met."""


class TooLateError(AssertionError):
    """An arrival at or after the cell's deadline."""


class Used(NamedTuple):
    """What a run has used: key cells, doors that took keys, and limited moves."""

    keys: frozenset = frozenset()
    doors: frozenset = frozenset()
    breaks: int = 0
    jumps: int = 0


class Move(NamedTuple):
    """A move that the map allows from some cell. Only a portal makes `end` differ from `target`."""

    letter: str
    kind: str
    target: tuple
    end: tuple
    ticks: int


@dataclass(repr=False)
class Game:
    """A level and its rules. A state is (cell, Used).

    `move_ticks` is the `[ticks]` table. Only `goal`, `collect` and `deadline` may be assigned
    later; for any other change use `dataclasses.replace`.
    """

    rows: list
    goal: str = "exit"
    keys: str = "kept"
    holding: list = field(default_factory=list)
    time_limit: int | None = None
    hazards: dict = field(default_factory=dict)
    collect: list = field(default_factory=list)
    moves: list = field(default_factory=lambda: ["straight"])
    corners: str = "solid"
    breaks: int = 0
    jumps: int | None = None
    move_ticks: dict = field(default_factory=dict)
    doors: dict = field(default_factory=dict)
    wide_doors: bool = False

    def __post_init__(self):
        self.at = {(r, c): s for r, row in enumerate(self.rows) for c, s in enumerate(row)}
        (self.start,) = self._cells("@")
        self.key_cells = {cell: symbol for cell, symbol in self.at.items() if symbol.islower()}
        self.deadline = dict.fromkeys(
            self.at, inf if self.time_limit is None else self.time_limit + 1
        )
        self.pits = set()
        for symbol, name in SOURCES.items():
            defaults = {"speed": 1, "delay": 0, "diagonal": False} | BUILT_IN[name]
            self._spread(symbol, defaults | self.hazards.get(name, {}))
        self._known_moves, self._known_successors = {}, {}

    def settings(self):
        """The settings that differ from their defaults."""
        plain = Game(["@"])
        names = [setting.name for setting in fields(self)[1:]]
        return {n: getattr(self, n) for n in names if getattr(self, n) != getattr(plain, n)}

    def __repr__(self):
        settings = "".join(f", {name}={value!r}" for name, value in self.settings().items())
        return f"Game({self.rows!r}{settings})"

    def _repr_pretty_(self, printer, _cycle):
        # Hypothesis would otherwise print every field of a dataclass.
        printer.text(repr(self))

    # The map

    def _cells(self, symbol):
        return [cell for cell in self.at if self.at[cell] == symbol]

    def _around(self, cell, kinds):
        for kind in kinds:
            for letter, (down, right) in MOVES[kind].items():
                if (target := (cell[0] + down, cell[1] + right)) in self.at:
                    yield letter, kind, target

    def _flood(self, sources, kinds, enters):
        """The fewest steps from the sources to each cell, over the symbols that `enters` allows."""
        steps, queue = dict.fromkeys(sources, 0), deque(sources)
        while queue:
            cell = queue.popleft()
            for _, _, target in self._around(cell, kinds):
                if target not in steps and enters(self.at[target]):
                    steps[target] = steps[cell] + 1
                    queue.append(target)
        return steps

    def _spread(self, source, hazard):
        speed = Fraction(str(hazard["speed"]))

        def enters(symbol):
            return not (
                speed == 0
                or (symbol == "#" and "walls" not in hazard["crosses"])
                or (symbol.isupper() and "doors" not in hazard["crosses"])
                or (symbol == ">" and hazard["exit"] == "dry")
            )

        kinds = ["straight", "diagonal"] if hazard["diagonal"] else ["straight"]
        for cell, k in self._flood(self._cells(source), kinds, enters).items():
            tick = hazard["delay"] + (ceil(k / speed) if k else 0)
            tick += self.at[cell] == ">" and hazard["exit"] == "tie"
            self.deadline[cell] = min(self.deadline[cell], tick)
        if speed == 0 and hazard["delay"] == 0:
            self.pits.update(self._cells(source))

    def _is_solid(self, cell):
        return self.at[cell] == "#" or self.at[cell].isupper()

    def _end(self, target):
        symbol = self.at[target]
        if symbol == PORTAL and (landings := self._cells(LANDING)):
            (target,) = landings
        elif symbol in PAIRS + PORTAL:
            (target,) = set(self._cells(symbol)) - {target}
        return target

    def _moves(self, cell):
        if cell not in self._known_moves:
            self._known_moves[cell] = moves = []
            for letter, kind, target in self._around(cell, self.moves):
                beside = (cell[0], target[1]), (target[0], cell[1])
                if ONE_WAYS.get(self.at[cell], letter) != letter or (
                    kind == "diagonal"
                    and self.corners == "solid"
                    and any(map(self._is_solid, beside))
                ):
                    continue
                ticks = self.move_ticks.get(kind, 1) * COSTS.get(self.at[target], 1)
                moves.append(Move(letter, kind, target, self._end(target), ticks))
        return self._known_moves[cell]

    # One move

    def _open(self, cell, used):
        """What is used once the door on this cell is entered, or None if it stays shut."""
        symbol, name = self.at[cell], self.at[cell].lower()
        rule = {"keys": self.keys, "needs": 1} | self.doors.get(name, {})
        needs = max(1, len(self._cells(name))) if rule["needs"] == "all" else rule["needs"]
        had = self.holding.count(name) + sum(self.at[key] == name for key in used.keys)
        if rule["keys"] == "kept":
            return used if had >= needs else None
        # A wide door goes by its first cell.
        door = min(self._flood([cell], ["straight"], symbol.__eq__)) if self.wide_doors else cell
        if door in used.doors:
            return used
        spent = needs * sum(self.at[other] == symbol for other in used.doors)
        return used._replace(doors=used.doors | {door}) if had - spent >= needs else None

    def _arrive(self, cell, used):
        if cell in self.key_cells:
            used = used._replace(keys=used.keys | {cell})
        return cell, used

    def _after(self, move, used, doors_open):
        """The state after a move, or None if the player lacks what it takes."""
        if move.kind == "knight" and self.jumps is not None:
            if used.jumps == self.jumps:
                return None
            used = used._replace(jumps=used.jumps + 1)
        if self.at[move.target] == "#":
            if used.breaks == self.breaks:
                return None
            used = used._replace(breaks=used.breaks + 1)
        if self.at[move.target].isupper() and not doors_open:
            used = self._open(move.target, used)
        return None if used is None else self._arrive(move.end, used)

    def successors(self, state, doors_open=False):
        """Each legal Move with the state that it leads to, whatever the hazards do."""
        if (state, doors_open) not in self._known_successors:
            cell, used = state
            self._known_successors[state, doors_open] = [
                (move, after)
                for move in self._moves(cell)
                if (after := self._after(move, used, doors_open))
            ]
        return self._known_successors[state, doors_open]

    def _duration(self, move, last):
        turns = last is not None and last != move.letter
        return move.ticks + (self.move_ticks.get("turn", 0) if turns else 0)

    def _in_time(self, move, tick):
        return tick < self.deadline[move.target] and tick < self.deadline[move.end]

    def has_won(self, state):
        (row, column), used = state
        if self.goal in ("exit", "keys-then-exit") and self.at[row, column] != ">":
            return False
        inside = 0 < row < len(self.rows) - 1 and 0 < column < len(self.rows[0]) - 1
        if self.goal == "edge" and inside:
            return False
        left = {name for cell, name in self.key_cells.items() if cell not in used.keys}
        if left.intersection(self.collect):
            return False
        had = {*self.holding, *(self.at[cell] for cell in used.keys)}
        return not self.goal.startswith("keys") or left <= had

    # Given moves

    def _follow(self, letters):
        state = (self.start, Used())
        for number, letter in enumerate(letters, 1):
            legal = {move.letter: (move, after) for move, after in self.successors(state)}
            if self.has_won(state) or letter not in legal:
                raise IllegalError(f"move {number} of {letters!r} is illegal")
            move, state = legal[letter]
            yield move, state

    def play(self, moves, wait=0):
        """(cell, tick) at the start and after each move. The goal need not be met."""
        trail, last = [(self.start, wait)], None
        if wait >= self.deadline[self.start]:
            raise TooLateError("the start is already taken")
        for move, _ in self._follow(moves):
            tick, last = trail[-1][1] + self._duration(move, last), move.letter
            if not self._in_time(move, tick):
                raise TooLateError(f"move {len(trail)} of {moves!r} is too late, at tick {tick}")
            trail.append((move.end, tick))
        return trail

    def wins(self, moves):
        """Whether the moves are a route: legal, in time, and ending where the goal is met."""
        try:
            self.play(moves)
            return self.has_won(self.state_after(moves))
        except (IllegalError, TooLateError):
            return False

    def state_after(self, moves):
        """The state as `softlocks` sees it: deadlines are ignored, but pits cannot be entered."""
        state = (self.start, Used())
        for _, state in self._follow(moves):
            if state[0] in self.pits:
                raise IllegalError(f"{moves!r} enters the pit at {state[0]}")
        return state

    # Searches

    def ticks(self, wait=0, start=None, timed=True, doors_open=False):
        """The time that a shortest route takes when it sets out at tick `wait`, or None."""
        start = start or self.start
        if timed and wait >= self.deadline[start]:
            return None
        first, order = self._arrive(start, Used()), count(1)
        best, heap = {(first, None): wait}, [(wait, 0, first, None)]
        turns_cost = self.move_ticks.get("turn", 0) > 0
        while heap:
            tick, _, state, last = heappop(heap)
            if tick > best[state, last]:
                continue
            if self.has_won(state):
                return tick - wait
            for move, after in self.successors(state, doors_open):
                arrival = tick + self._duration(move, last)
                node = after, move.letter if turns_cost else None
                if arrival < best.get(node, inf) and (not timed or self._in_time(move, arrival)):
                    best[node] = arrival
                    heappush(heap, (arrival, next(order), *node))
        return None

    def steps(self):
        """The moves in a shortest route, for a game in which each takes one tick."""
        assert not self.move_ticks and COSTS.keys().isdisjoint(self.at.values())
        return self.ticks()

    def margin(self, cell=None):
        """The margin of the level, or the latest departure from a cell."""
        if cell and self._is_solid(cell):
            return -inf
        untimed = self.ticks(start=cell, timed=False)
        if untimed is None:
            return -inf
        finite = [tick for tick in self.deadline.values() if tick != inf]
        works, fails = min(finite, default=0) - untimed - 1, max(finite, default=0)
        if self.ticks(fails, cell) is not None:
            return inf
        while works + 1 < fails:
            middle = (works + fails) // 2
            works, fails = (works, middle) if self.ticks(middle, cell) is None else (middle, fails)
        return works

    def reason(self):
        if self.ticks() is not None:
            return None
        if self.ticks(timed=False) is not None:
            return "outrun"
        return "walled-off" if self.ticks(timed=False, doors_open=True) is None else "locked"

    def every_state(self, wins_end_runs=True, closed=()):
        """The fewest moves to each state, and the states that lead to each."""
        first = (self.start, Used())
        moves, sources, queue = {first: 0}, {first: []}, deque([first])
        while queue:
            state = queue.popleft()
            if wins_end_runs and self.has_won(state):
                continue
            for move, after in self.successors(state):
                if move.target in closed:
                    continue
                if after not in moves:
                    moves[after], sources[after] = moves[state] + 1, []
                    queue.append(after)
                sources[after].append(state)
        return moves, sources

    def softlocks(self):
        """The fewest moves to each state that is lost, in a level that can be won."""
        moves, sources = self.every_state(closed=self.pits)
        alive = [state for state in moves if self.has_won(state)]
        lost = set(moves) - set(alive) if alive else set()
        while alive:
            for source in lost.intersection(sources[alive.pop()]):
                lost.remove(source)
                alive.append(source)
        return {state: moves[state] for state in lost}

    def never_entered(self):
        """The keys, doors and exits that no run enters, in reading order."""
        to_collect = any(name in self.collect for name in self.key_cells.values())
        wins_end_runs = self.goal in ("exit", "edge") and not to_collect
        entered = {cell for cell, _ in self.every_state(wins_end_runs)[0]}
        return [c for c, s in self.at.items() if (s.isalpha() or s == ">") and c not in entered]
