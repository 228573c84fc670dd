"""Makes one move after another, step by step."""

from contextlib import suppress
from typing import assert_never

from ...model.errors import counted, printable
from ...model.grid import Position
from ...model.level import Level, layout_of
from ...model.moves import DIRECTIONS, MOVES, Move
from ...model.role import GATES, Role
from ...model.route import Landing
from .dangers import Arrival
from .keyring import Keyring
from .refusals import IllegalError, RefusedError
from .surroundings import Surroundings, ahead, is_shut


class Player:
    def __init__(self, level: Level) -> None:
        self.layout, self.rules = layout_of(level), level.rules
        self.keyring = Keyring(self.layout, self.rules)
        self.map = Surroundings(self.layout, self.rules, self.keyring)
        self.cell: Position = level.start
        self.role = self.layout.role(self.cell)
        self.cells, self.arrivals = [self.cell], [Arrival(0, self.cell, 0)]
        self.landings: list[Landing] = []
        self.tick = self.breaks = self.jumps = 0
        self.last_move: Move | None = None
        self.far_ends: dict[Position, Position] = {}
        if self.role.kind == "key":
            self.keyring.pick_up(self.cell)

    def make(self, move: Move) -> None:
        if not self.lacking():
            raise IllegalError("the goal is already met, and the run ends there")
        self._step(move, is_first=True)
        if way := self._way_on(move):
            with suppress(RefusedError):
                self._slide(way)
        if self.cell != ahead(self.cells[-1], move):
            self.landings.append(Landing(len(self.cells), self.cell))
        self.cells.append(self.cell)

    def lacking(self, cell: Position | None = None) -> str | None:
        """What keeps the goal from being met on a cell, or else where the player stands."""
        (row, column), goal = cell or self.cell, self.rules.goal
        if missing := self.keyring.missing:
            name = min(missing)
            times = f"{missing[name]:,} of " if missing[name] > 1 else ""
            return f"still to collect: {times}key {printable(name)}"
        if goal == "plates" and (count := self.map.unpressed.total()):
            return f"still to press: {counted(count, 'plate')}"
        if goal in ("exit", "keys-then-exit") and not cell and self.role.kind != "exit":
            return "that is not an exit"
        if (
            goal == "edge"
            and 0 < row < self.layout.height - 1
            and 0 < column < self.layout.width - 1
        ):
            return "that is not on the border"
        return None

    def _way_on(self, way: Move) -> Move | None:
        if self.role.kind == "conveyor":
            return MOVES[DIRECTIONS[self.role.name]]
        is_slippery = self.role.kind == "ice" or self.rules.slippery
        return way if is_slippery and way.kind == "straight" else None

    def _slide(self, way: Move | None) -> None:
        seen = set()
        while way:
            changes = self.map.flipped, len(self.keyring.used), len(self.map.changed)
            if (self.cell, way, changes) in seen:
                raise IllegalError(f"it would go round through {self.cell} for ever")
            seen.add((self.cell, way, changes))
            self._step(way, is_first=False)
            way = self._way_on(way)

    def _step(self, way: Move, is_first: bool) -> None:
        there, ticks = self._cell_ahead(way), self.rules.ticks
        role = self.map.role(there)
        if role.kind in GATES and is_shut(role, self.map.names_on()):
            raise RefusedError(f"{printable(role)} at {there} is shut")
        if pushes := there in self.map.crates:
            if not is_first or way.kind != "straight":
                raise RefusedError(f"only a straight move can push the crate at {there}")
            self.map.push(there, way)
        end = self._enter(there, role, is_first)
        if way.kind == "knight":
            self._jump()
        self.map.leave(self.cell)
        if is_first:
            self.tick += ticks[way.kind] * self.layout.cost(there) + ticks["push"] * pushes
            self.tick += ticks["turn"] if self.last_move not in (None, way) else 0
            self.last_move = way
        else:
            self.tick += ticks["slide"]
        self.arrivals.append(Arrival(len(self.cells), there, self.tick))
        if end != there:
            role = self.map.role(end)
            self.arrivals.append(Arrival(len(self.cells), end, self.tick))
        self.cell, self.role = end, role

    def _cell_ahead(self, way: Move) -> Position:
        here, there = self.cell, ahead(self.cell, way)
        if self.role.kind == "one-way" and DIRECTIONS[self.role.name] != way.letter:
            raise RefusedError(f"the only way out of this one-way cell is {self.role.name}")
        if not self.layout.contains(there):
            raise RefusedError("it leaves the map")
        if way.kind == "diagonal" and self.rules.corners == "solid":
            for beside in ((here[0], there[1]), (there[0], here[1])):
                if (kind := self.layout.role(beside).kind) in ("wall", "door", *GATES):
                    raise RefusedError(f"it cuts the corner of the {kind} at {beside}")
        return there

    def _enter(self, cell: Position, role: Role, is_first: bool) -> Position:
        """Returns the cell on which the step ends."""
        match role.kind:
            case "floor" | "hazard" | "one-way" | "landing" | "start" | "crate":
                pass
            case "wall":
                self._break(cell, is_first)
            case "exit":
                if self.rules.shut_exit and (lacking := self.lacking(cell)):
                    raise RefusedError(f"the exit at {cell} is shut; {lacking}")
            case "key":
                self.keyring.pick_up(cell)
            case "door":
                self.keyring.open(cell)
            case "portal":
                return self._far_end(cell)
            case "switch":
                self.map.flipped ^= {role.name}
            case "hole":
                raise IllegalError(f"it ends in the hole at {cell}")
            case "ice" | "conveyor" | "plate" | "gate" | "open-gate" | "crumbling":
                pass
            case _:
                assert_never(role.kind)
        return cell

    def _break(self, wall: Position, is_first: bool) -> None:
        if self.breaks == self.rules.breaks or not is_first:
            used_up = ", and no break is left" if self.breaks else ""
            raise RefusedError(f"{wall} is a wall{used_up}")
        self.breaks += 1

    def _jump(self) -> None:
        if self.jumps == self.rules.jumps:
            raise IllegalError("no jump is left")
        self.jumps += 1

    def _far_end(self, portal: Position) -> Position:
        if portal not in self.far_ends:
            portals = self.layout.find(role := self.layout.role(portal))
            landings = self.layout.find(Role("landing", role.name))
            self.far_ends |= zip(portals, landings * len(portals) or portals[::-1], strict=True)
        return self.far_ends[portal]
