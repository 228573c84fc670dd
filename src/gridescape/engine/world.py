"""A level compiled for the searches. No other code outside the model reads a Level's inside."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..kernels.cells import NEVER, census_within, ground_of
from ..kernels.step import StateSpace
from ..model.grid import Position
from ..model.level import Level
from ..model.roles import Role
from .contents import contents_of
from .hazards import Threats
from .tables import Tables, Tile, tables_of
from .view import Locks, View

if TYPE_CHECKING:
    from ..kernels.memory import Budget


class World:
    """A level under one view, for a player who is on the cell `start` at the tick `departure`.

    Searches count their ticks from that one. With no departure, deadlines are ignored.
    """

    def __init__(self, level: Level) -> None:
        self.grid, self.rules = grid, rules = level._grid, level.rules
        self.start = level._start
        self._use(tables_of(contents_of(grid, rules), rules, None))
        self.threats = Threats(grid, rules, level._supplied, self.tables.hazards)
        self._set_out(0)

    def _use(self, tables: Tables) -> None:
        self.tables, self.view = tables, tables.view

    def _set_out(self, departure: int | None) -> None:
        self.departure = departure if self.threats.exist else None
        self._deadlines: list[bytearray] = []  # shared with the worlds made from this one

    def _copy(self) -> World:
        world = object.__new__(World)
        world.__dict__.update(self.__dict__)
        return world

    def viewed(self, view: View) -> World:
        world = self._copy()
        world._use(tables_of(self.tables.contents, self.rules, view))
        return world

    def with_locks(self, locks: Locks) -> World:
        return self.viewed(self.view._replace(locks=locks))

    def departing_at(self, departure: int | None) -> World:
        world = self._copy()
        world._set_out(departure)
        return world

    def starting_on(self, cell: int) -> World:
        """A key on that cell is picked up, and a door there is paid for."""
        world = self._copy()
        world.start = cell
        return world

    def untimed(self) -> World:
        """With no deadlines, and a tick for every move."""
        world = self.departing_at(None)
        if "unit ticks" in self.tables.guarantees:
            return world
        return world.viewed(self.view._replace(is_timed=False))

    def calm(self) -> World:
        """Untimed, but pits cannot be entered. Soft-locks are judged here."""
        world = self.untimed()
        return world.viewed(world.view._replace(closes_pits=True)) if self.threats.pits else world

    def leaving_by(self, exits: list[int]) -> World:
        """An untimed world whose goal is to get to one of these cells, with every door open."""
        world, floor = self.departing_at(None), Role("floor")
        changes = dict.fromkeys(self.grid.find(Role("exit")), floor)
        world.grid = self.grid.with_roles(changes | dict.fromkeys(exits, Role("exit")))
        view = View(Locks(), "exit", is_timed=False)
        world._use(tables_of(contents_of(world.grid, self.rules), self.rules, view))
        return world

    @property
    def guarantees(self) -> frozenset[str]:
        return self.tables.guarantees if self.departure is None else self.tables.timed_guarantees

    def deadlines(self, budget: Budget) -> bytearray | None:
        """Each cell's deadline as int32, counted from the departure."""
        if self.departure is None:
            return None
        if not self._deadlines:
            self._deadlines.append(self.threats.deadlines(self.departure, budget))
        return self._deadlines[0]

    def deadline_at(self, position: Position, budget: Budget) -> int:
        deadlines = self.deadlines(budget)
        return (
            NEVER
            if deadlines is None
            else memoryview(deadlines).cast("i")[self.grid.cell(position)]
        )

    def space(self, budget: Budget) -> StateSpace:
        """What the searches on `step` take."""
        return StateSpace(self.tables, self.grid, self.start, self.deadlines(budget), budget)

    def ground(self) -> bytearray:
        """What the kernels for the four straight moves take: the traits of every cell."""
        grid = self.grid
        return ground_of(grid.cells, grid.stride, self.tables.traits, self.view.goal == "edge")

    def tile_at(self, cell: int) -> Tile:
        return self.tables.own_tiles.get(cell) or self.tables.tiles[self.grid.cells[cell]]

    def waypoints(self) -> list[int]:
        """The cells of the keys and doors that this view keeps track of, in order."""
        roles = self.grid.table.roles
        found = (self.grid.find(roles[code]) for code in self.tables.waypoint_codes)
        return sorted(cell for cells in found for cell in cells)

    def waypoint_count(self) -> int:
        return sum(map(self.grid.counts.__getitem__, self.tables.waypoint_codes))

    def keys_within(self, cells: bytearray) -> dict[str, int]:
        """For each name, the keys that are held or lie on these cells, counted as in a `Lock`."""
        roles = self.grid.table.roles
        found = {roles[code]: 1 for code in census_within(self.grid.cells, cells)}
        for role, pieces in self.tables.contents.pieces:
            found[role] = sum(any(map(cells.__getitem__, piece)) for piece in pieces)
        return {
            name: lock.held + found.get(Role("key", name), 0)
            for name, lock in self.tables.locks.items()
        }


def rough_work(level: Level) -> int:
    """About how many states a search for its route may meet."""
    grid = level._grid
    return len(grid.cells) << min(sum(role.kind == "key" for role in grid.roles().values()), 8)
