"""What one move does, whatever the hazards do. A state is (cell, Changes)."""

from typing import NamedTuple

from reference.symbols import LETTERS
from reference.terrain import GATES, Terrain


class Changes(NamedTuple):
    """What a run has used up or moved. The sets hold cells, but `flipped` holds names."""

    keys: frozenset = frozenset()
    doors: frozenset = frozenset()
    breaks: int = 0
    jumps: int = 0
    crates: frozenset = frozenset()
    latched: frozenset = frozenset()
    flipped: frozenset = frozenset()
    fallen: frozenset = frozenset()
    filled: frozenset = frozenset()


class Step(NamedTuple):
    """Only a portal makes `end` differ from `target`."""

    target: tuple
    end: tuple
    ticks: int


class Move(NamedTuple):
    letter: str
    steps: list

    def touched(self):
        return {cell for step in self.steps for cell in (step.target, step.end)}


class Mechanics(Terrain):
    def __post_init__(self):
        super().__post_init__()
        self._known_successors = {}

    def first_state(self, cell=None):
        changes = Changes()
        for crate in self.first_crates:
            changes = self._rest(crate, changes)
        return self._pick_up(cell or self.start, changes)

    def has_won(self, state):
        (row, column), changes = state
        if self.goal in ("exit", "keys-then-exit") and self.kind[row, column] != "exit":
            return False
        inside = 0 < row < len(self.rows) - 1 and 0 < column < len(self.rows[0]) - 1
        if self.goal == "edge" and inside:
            return False
        if self.goal == "plates" and not self._are_pressed(self.plates, changes):
            return False
        left = {name for cell, name in self.key_cells.items() if cell not in changes.keys}
        if left.intersection(self.collect):
            return False
        had = {*self.holding, *(self.name[cell] for cell in changes.keys)}
        return not self.goal.startswith("keys") or left <= had

    # The cells as they are now

    def _kind_now(self, cell, changes):
        if cell in changes.filled or cell in changes.keys:
            return "floor"
        return "hole" if cell in changes.fallen else self.kind[cell]

    def _is_icy(self, cell):
        return self.kind[cell] == "ice" or (self.slippery and self.kind[cell] != "conveyor")

    def _are_pressed(self, plates, changes):
        return all(plate in changes.crates or plate in changes.latched for plate in plates)

    def _is_shut_gate(self, cell, changes):
        if self.kind[cell] not in GATES:
            return False
        plates = self.cells("plate", self.name[cell])
        is_on = self.name[cell] in changes.flipped or (
            bool(plates) and self._are_pressed(plates, changes)
        )
        return is_on != (self.kind[cell] == "gate")

    def _open(self, cell, changes):
        """The changes once the door on this cell is entered, or None if it stays shut."""
        name = self.name[cell]
        rule = {"keys": self.keys, "needs": 1} | self.doors.get(name, {})
        needs = max(1, len(self.cells("key", name))) if rule["needs"] == "all" else rule["needs"]
        had = self.holding.count(name) + sum(self.name[key] == name for key in changes.keys)
        if rule["keys"] == "kept":
            return changes if had >= needs else None
        if self.wide_doors:
            # A wide door goes by its first cell.
            cell = min(self.flood([cell], ["straight"], self.cells("door", name).__contains__))
        if cell in changes.doors:
            return changes
        spent = needs * sum(self.name[other] == name for other in changes.doors)
        return changes._replace(doors=changes.doors | {cell}) if had - spent >= needs else None

    # Crates

    def _takes_crate(self, cell, changes, before):
        """Gates and doors are read as they were `before` the step."""
        if cell is None or cell in changes.crates or self._is_shut_gate(cell, before):
            return False
        kind = self._kind_now(cell, changes)
        if kind in ("wall", "portal", "landing", *self.crates.get("barred_by", [])):
            return False
        return kind != "door" or self._open(cell, before) == before

    def _rest(self, cell, changes):
        if self.kind[cell] == "plate" and self.crates.get("plates") == "latch":
            changes = changes._replace(latched=changes.latched | {cell})
        return changes._replace(crates=changes.crates | {cell})

    def _push(self, cell, letter, before):
        """The changes once the crate on this cell has been pushed, or None if it cannot be."""
        changes, target = before, self.ahead(cell, letter)
        if target in before.crates and self.crates.get("chain"):
            changes = self._push(target, letter, before)
        if changes is None or not self._takes_crate(target, changes, before):
            return None
        changes = changes._replace(crates=changes.crates - {cell})
        while self._kind_now(target, changes) != "hole":
            beyond = self.ahead(target, letter)
            if not (self._is_icy(target) and self._takes_crate(beyond, changes, before)):
                return self._rest(target, changes)
            target = beyond
        if self.crates.get("holes") == "swallow":
            return changes
        return changes._replace(filled=changes.filled | {target})

    # The player

    def _pick_up(self, cell, changes):
        if cell in self.key_cells:
            changes = changes._replace(keys=changes.keys | {cell})
        return cell, changes

    def _step(self, state, letter, target, doors_open):
        """The state after a step, or None if it is refused. Walls and holes are the caller's."""
        cell, changes = state
        if self.kind[cell] == "one-way" and LETTERS[self.name[cell]] != letter:
            return None
        if self._is_shut_gate(target, changes):
            return None
        if target in changes.crates:
            changes = self._push(target, letter, changes)
        if changes and self.kind[target] == "door" and not doors_open:
            changes = self._open(target, changes)
        if changes is None:
            return None
        if self._kind_now(cell, changes) == "crumbling":
            changes = changes._replace(fallen=changes.fallen | {cell})
        if self.kind[target] == "switch":
            changes = changes._replace(flipped=changes.flipped ^ {self.name[target]})
        after = self._pick_up(self.far_end(target), changes)
        is_shut = self.shut_exit and self.kind[target] == "exit" and not self.has_won(after)
        return None if is_shut else after

    def _pay(self, state, kind, target):
        """The state with the jump and break of a first step used, or None if it is barred."""
        cell, changes = state
        beside = (cell[0], target[1]), (target[0], cell[1])
        if kind == "diagonal" and self.corners == "solid" and any(map(self.is_solid, beside)):
            return None
        if kind != "straight" and target in changes.crates:
            return None
        if kind == "knight" and self.jumps is not None:
            if changes.jumps == self.jumps:
                return None
            changes = changes._replace(jumps=changes.jumps + 1)
        if self.kind[target] == "wall":
            if changes.breaks == self.breaks:
                return None
            changes = changes._replace(breaks=changes.breaks + 1)
        return cell, changes

    def _first_ticks(self, kind, target, changes):
        cost = int(self.name[target] or 1) if self.kind[target] == "floor" else 1
        push = self.move_ticks.get("push", 0) if target in changes.crates else 0
        return self.move_ticks.get(kind, 1) * cost + push

    def _move(self, state, letter, kind, target, doors_open):
        """The Move and the state that it leads to, or None if it is illegal."""
        paid = self._pay(state, kind, target)
        after = paid and self._step(paid, letter, target, doors_open)
        if not after:
            return None
        steps, seen = [], set()
        ticks = self._first_ticks(kind, target, state[1])
        heading = letter if kind == "straight" else None
        while after:
            if self._kind_now(target, state[1]) == "hole" or (after, heading) in seen:
                return None
            seen.add((after, heading))
            cell, changes = state = after
            steps.append(Step(target, cell, ticks))
            ticks = self.move_ticks.get("slide", 0)
            if self.kind[cell] == "conveyor":
                heading = LETTERS[self.name[cell]]
            elif not (heading and self._is_icy(cell)):
                break
            target = self.ahead(cell, heading)
            if target is None or self.kind[target] == "wall" or target in changes.crates:
                break
            after = self._step(state, heading, target, doors_open)
        return Move(letter, steps), state

    def successors(self, state, doors_open=False):
        """Each legal Move with the state that it leads to."""
        if (state, doors_open) not in self._known_successors:
            tries = (
                self._move(state, *way, doors_open) for way in self.around(state[0], self.moves)
            )
            self._known_successors[state, doors_open] = list(filter(None, tries))
        return self._known_successors[state, doors_open]
