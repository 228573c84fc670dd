"""A slow solver written straight from the rules. It imports nothing from the package."""

from collections import deque
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, inf

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
ONE_WAYS = {"8": "U", "2": "D", "4": "L", "6": "R"}
SOURCES = {"~": "water", "*": "fire", "&": "ghost"}
BUILT_IN = {
    "water": {"crosses": [], "exit": "dry"},
    "fire": {"crosses": ["doors"], "exit": "deadly"},
    "ghost": {"crosses": ["walls", "doors"], "exit": "deadly"},
}


@dataclass
class Game:
    """A state is (position, the key cells and door cells used)."""

    rows: list
    goal: str = "exit"
    keys: str = "kept"
    holding: list = field(default_factory=list)
    time_limit: int | None = None
    hazards: dict = field(default_factory=dict)

    def __post_init__(self):
        self.at = {(r, c): s for r, row in enumerate(self.rows) for c, s in enumerate(row)}
        self.start = next(cell for cell, symbol in self.at.items() if symbol == "@")
        self.deadline = dict.fromkeys(
            self.at, inf if self.time_limit is None else self.time_limit + 1
        )
        for symbol, name in SOURCES.items():
            self._spread(
                symbol, {"speed": 1, "delay": 0} | BUILT_IN[name] | self.hazards.get(name, {})
            )

    def _spread(self, source, hazard):
        speed = Fraction(hazard["speed"])
        steps = {cell: 0 for cell, symbol in self.at.items() if symbol == source}
        queue = deque(steps)
        while queue and speed:
            cell = queue.popleft()
            for _, beside in self._beside(cell):
                symbol = self.at[beside]
                if (
                    beside in steps
                    or (symbol == "#" and "walls" not in hazard["crosses"])
                    or (symbol.isupper() and "doors" not in hazard["crosses"])
                    or (symbol == ">" and hazard["exit"] == "dry")
                ):
                    continue
                steps[beside] = steps[cell] + 1
                queue.append(beside)
        for cell, k in steps.items():
            tick = hazard["delay"] + (ceil(k / speed) if k else 0)
            tick += self.at[cell] == ">" and hazard["exit"] == "tie"
            self.deadline[cell] = min(self.deadline[cell], tick)

    def _beside(self, cell):
        for move, (down, right) in STEPS.items():
            if (beside := (cell[0] + down, cell[1] + right)) in self.at:
                yield move, beside

    def arrive(self, cell, used):
        if self.at[cell].islower() or (self.at[cell].isupper() and self.keys == "spent"):
            return cell, used | {cell if self.keys == "spent" else self._first(self.at[cell])}
        return cell, used

    def _first(self, symbol):
        return next(cell for cell in self.at if self.at[cell] == symbol)

    def has_won(self, state):
        (row, column), used = state
        had = {*self.holding, *(self.at[cell] for cell in used)}
        all_keys = self.goal.startswith("keys") and all(
            s in had for s in self.at.values() if s.islower()
        )
        return {
            "exit": self.at[row, column] == ">",
            "edge": row in (0, len(self.rows) - 1) or column in (0, len(self.rows[0]) - 1),
            "keys": all_keys,
            "keys-then-exit": all_keys and self.at[row, column] == ">",
        }[self.goal]

    def successors(self, state, doors_open=False):
        cell, used = state
        symbols = [self.at[other] for other in used] + self.holding
        for move, beside in self._beside(cell):
            symbol = self.at[beside]
            if symbol == "#" or ONE_WAYS.get(self.at[cell], move) != move:
                continue
            if symbol.isupper() and doors_open:
                yield move, (beside, used)
            elif (
                not symbol.isupper()
                or beside in used
                or symbols.count(symbol.lower()) > symbols.count(symbol)
            ):
                yield move, self.arrive(beside, used)

    def steps(self, wait=0, start=None, timed=True, doors_open=False):
        layer = {self.arrive(start or self.start, frozenset())}
        seen, tick = set(layer), 0
        while layer:
            layer = {state for state in layer if not timed or wait + tick < self.deadline[state[0]]}
            if any(map(self.has_won, layer)):
                return tick
            layer = {
                after for state in layer for _, after in self.successors(state, doors_open)
            } - seen
            seen |= layer
            tick += 1
        return None

    def margin(self, start=None):
        untimed = self.steps(start=start, timed=False)
        if untimed is None:
            return -inf
        finite = [tick for tick in self.deadline.values() if tick != inf]
        works, fails = min(finite, default=0) - untimed - 1, max(finite, default=0)
        if self.steps(fails, start) is not None:
            return inf
        while works + 1 < fails:
            middle = (works + fails) // 2
            works, fails = (works, middle) if self.steps(middle, start) is None else (middle, fails)
        return works

    def reason(self):
        if self.steps() is not None:
            return None
        if self.steps(timed=False) is not None:
            return "outrun"
        return "walled-off" if self.steps(timed=False, doors_open=True) is None else "locked"

    def every_state(self, wins_end_runs=True):
        """The fewest moves to each state, and the states that lead to each."""
        first = (self.start, frozenset())
        moves, sources, queue = {first: 0}, {first: []}, deque([first])
        while queue:
            state = queue.popleft()
            if wins_end_runs and self.has_won(state):
                continue
            for _, after in self.successors(state):
                if after not in moves:
                    moves[after], sources[after] = moves[state] + 1, []
                    queue.append(after)
                sources[after].append(state)
        return moves, sources

    def softlocks(self):
        """The fewest moves to each state that is lost, in a level that can be won."""
        moves, sources = self.every_state()
        alive = [state for state in moves if self.has_won(state)]
        lost = set(moves) - set(alive) if alive else set()
        while alive:
            for source in lost.intersection(sources[alive.pop()]):
                lost.remove(source)
                alive.append(source)
        return {state: moves[state] for state in lost}

    def state_after(self, moves):
        state = (self.start, frozenset())
        for move in moves:
            assert not self.has_won(state)
            state = dict(self.successors(state))[move]
        return state

    def never_entered(self):
        entered = {cell for cell, _ in self.every_state(not self.goal.startswith("keys"))[0]}
        return [c for c, s in self.at.items() if (s.isalpha() or s == ">") and c not in entered]
