"""A level reduced to its keys, doors and one-way cells, with deadlines ignored.

A state is (place, used): the last key, door or start that the player stood on, and the keys and
doors used so far. Sets of places are bit masks.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.ground import Locks, ground_of, stops_of
from ..engine.legs import places_of
from ..kernels.backward import search_backward
from ..kernels.breadth_first import walk
from ..kernels.cells import FIRST_KEY, FIRST_ONE_WAY, GOAL, NEVER, OPEN
from ..kernels.memory import Budget
from ..model.grid import members
from ..model.level import Level
from .backward import minus_distances

State = tuple[int, int]

_BYTES_PER_ENTRY = 300  # a Python dict or heap entry with its tuples and integers
_GOALS_AS_WALLS = bytes(0 if traits & GOAL else traits for traits in range(256))


class Drop(NamedTuple):
    """One-way cells that all lead to the same places."""

    cells: list[int]
    leads_to: int
    leads_to_goal: bool


class Links:
    """The shortest ways from each place that pass no other key, door or goal."""

    def __init__(self, dungeon: "Dungeon", goal: str | None) -> None:
        self.level, self.cells, self.budget = dungeon.level, dungeon.cells, dungeon.budget
        grid = self.level._grid
        with_goals = ground_of(self.level, dungeon.locks, goal)
        self.ground = with_goals.translate(_GOALS_AS_WALLS)
        self.ends = {place for place, cell in enumerate(self.cells) if with_goals[cell] & GOAL}
        one_ways = [cell for way in range(4) for cell in grid.find(FIRST_ONE_WAY + way)]
        leads_to = dict.fromkeys(one_ways, 0)
        self.ways: list[dict[int, int]] = [{} for _ in self.cells]
        for target, cell in enumerate(self.cells):
            values = self._towards([cell])
            for place, length in self._lengths(values):
                self.ways[place][target] = length
                dungeon.charge()
            for one_way in one_ways:
                leads_to[one_way] |= (values[one_way] != -NEVER) << target
        self.next = [sum(1 << target for target in ways) for ways in self.ways]

        values = minus_distances(with_goals, grid.stride, self.budget)
        self.winning = sum(1 << place for place in self.ends | dict(self._lengths(values)).keys())

        groups: dict[tuple[int, bool], list[int]] = {}
        for one_way in one_ways:
            if self.ground[one_way]:
                groups.setdefault((leads_to[one_way], values[one_way] != -NEVER), []).append(
                    one_way
                )
        # A one-way cell from which the player can walk back loses nothing.
        self.drops: list[list[tuple[int, Drop]]] = [[] for _ in self.cells]
        for (places, to_goal), cells in groups.items():
            for place, length in self._lengths(self._towards(cells)):
                if not places >> place & 1:
                    self.drops[place].append((length, Drop(cells, places, to_goal)))
                    dungeon.charge()

    def moves(self, place: int, targets: list[int]) -> str:
        ground = self.ground.copy()
        for cell in targets:
            ground[cell] = ground[cell] & 0xF0 | OPEN | GOAL
        ground[self.cells[place]] = OPEN
        moves = walk(ground, self.level._grid.stride, None, self.cells[place], 0, self.budget)
        assert moves is not None
        return moves

    def _towards(self, targets: list[int]) -> memoryview:
        """Minus each cell's distance to the nearest target."""
        seeds = dict.fromkeys(targets, 0)
        stride = self.level._grid.stride
        return memoryview(
            search_backward(self.ground.copy(), stride, None, seeds, self.budget)
        ).cast("i")

    def _lengths(self, values: memoryview) -> Iterator[tuple[int, int]]:
        stride = self.level._grid.stride
        for place, cell in enumerate(self.cells):
            best = max(
                values[cell - stride], values[cell + stride], values[cell - 1], values[cell + 1]
            )
            if best != -NEVER and values[cell] and place not in self.ends:
                yield place, 1 - best


class Options(NamedTuple):
    """What can be done next from a state."""

    entered: int  # the places that can be stood on next
    can_win: bool
    successors: list[State]


class Dungeon:
    def __init__(self, level: Level, locks: Locks, goal: str | None, budget: Budget) -> None:
        """With no `goal`, nothing ends the run."""
        self.level, self.locks, self.goal, self.budget = level, locks, goal, budget
        self._entries = 0
        stops = stops_of(level, locks)
        self.cells = [*stops, level._start]
        self.start = len(stops)
        self.places = [*places_of(level, locks, stops), (0, 0, 0, 0, False)]
        self._of_mark: dict[int, int] = {}
        wanted = dict.fromkeys((FIRST_KEY + name for name in members(locks.wanted)), 0)
        for place, cell in enumerate(stops):
            mark = self.places[place][0]
            self._of_mark[mark] = self._of_mark.get(mark, 0) | 1 << place
            if level._grid.cells[cell] in wanted:
                wanted[level._grid.cells[cell]] |= mark
        self._wanted = list(wanted.values())
        self._final = Links(self, goal)
        self._early = Links(self, None) if wanted else self._final
        self._can_win: dict[State, bool] = {}

    @property
    def is_reversible(self) -> bool:
        """Whether the player can always walk back, or else straight on to the goal."""
        return all(
            drop.leads_to_goal for ways in self._early.drops + self._final.drops for _, drop in ways
        )

    def each_drop(self) -> Iterator[tuple[Drop, int]]:
        """Every drop that may be reached, with the marks that no way to it can do without."""
        near = _spread(self._early.next, self.start, -1)[0]
        without = {
            mark: _spread(self._early.next, self.start, ~places)[0]
            for mark, places in self._of_mark.items()
        }
        for links, sure in {self._early: 0, self._final: sum(self._wanted)}.items():
            for place in members(near):
                needed = sum(mark for mark, area in without.items() if not area >> place & 1)
                yield from ((drop, sure | needed) for _, drop in links.drops[place])

    def charge(self) -> None:
        self._entries += 1
        if self._entries * _BYTES_PER_ENTRY > self.budget.left:
            raise MemoryError

    def links(self, used: int) -> Links:
        """Until every wanted key is had, a goal cell is floor."""
        return self._final if all(used & marks for marks in self._wanted) else self._early

    def enter(self, place: int, used: int) -> int | None:
        """What is used once this place is entered, or None if it is locked."""
        mark = self.places[place][0]
        if used & mark or not self.places[place][4] or self._keys_for(place, used) > 0:
            return used | mark
        return None

    def options(self, state: State) -> Options:
        """The next keys and doors. If one of them can only help, the others are left for later."""
        place, used = state
        free = self._free(used)
        area, rim = _spread(self.links(used).next, place, free)
        choices = {t: after for t in members(rim) if (after := self.enter(t, used)) is not None}
        successors = []
        for target, after in choices.items():
            freed = free | self._of_mark[after ^ used]
            back = _spread(self.links(after).next, target, freed, 1 << place)[0]
            if not back >> place & 1:
                successors.append((target, after))
            elif self._is_harmless(target, used):
                successors = [(place, after)]
                break
            else:
                successors.append((place, after))
        entered = area | sum(1 << target for target in choices)
        return Options(entered, bool(area & self.links(used).winning), successors)

    def can_win(self, state: State) -> bool:
        if state not in self._can_win:
            self.charge()
            _, at_once, successors = self.options(state)
            self._can_win[state] = at_once or any(map(self.can_win, successors))
        return self._can_win[state]

    def explore(self, past_wins: bool) -> Iterator[Options]:
        """The options in every state, harmless pickups aside."""
        pending = [(self.start, 0)]
        seen = set(pending)
        while pending:
            options = self.options(pending.pop())
            yield options
            for state in options.successors if past_wins or not options.can_win else ():
                if state not in seen:
                    self.charge()
                    seen.add(state)
                    pending.append(state)

    def _keys_for(self, door: int, used: int) -> int:
        _, keys, doors, held, _ = self.places[door]
        return held + (used & keys).bit_count() - (used & doors).bit_count()

    def _is_harmless(self, place: int, used: int) -> bool:
        """A key is, and so is a door when there are keys for all that are left of its name."""
        _, _, doors, _, is_lock = self.places[place]
        return not is_lock or self._keys_for(place, used) >= (doors & ~used).bit_count()

    def _free(self, used: int) -> int:
        return (
            sum(places for mark, places in self._of_mark.items() if used & mark) | 1 << self.start
        )


def _spread(following: list[int], place: int, free: int, enough: int = 0) -> tuple[int, int]:
    """The free places that can be walked to, and the others that border on them."""
    reached = pending = 1 << place
    while pending and not reached & enough:
        last = pending.bit_length() - 1
        new = following[last] & ~reached
        reached |= new
        pending = pending ^ 1 << last | new & free
    return reached & free, reached & ~free
