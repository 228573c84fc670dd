"""Notes each step and each change. All that is said or drawn of a move comes from here."""

import cython
from cython.cimports.gridescape.kernels.arrays.cells import HORIZON
from cython.cimports.gridescape.kernels.containers.memory import Block, reserve
from cython.cimports.gridescape.kernels.rules.boards import board_at, signals_on, will_crumble
from cython.cimports.gridescape.kernels.rules.space import State, StateSpace, Tile, tile_at
from cython.cimports.libc.stdint import uint64_t


@cython.cclass
class Recorder:
    def __cinit__(self, space: StateSpace):
        self.space = space
        self.footprint_block, self.note_block = Block(space.budget), Block(space.budget)
        self.steps = -1
        self.note_step(State(0, 0, 0, 0, 0, 0), space.start, space.start.cell, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rewind(self, steps: cython.int) -> cython.void:
        self.steps = steps
        while self.note_count and self.notes[self.note_count - 1].step > steps:
            self.note_count -= 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def note(self, happening: cython.int, cell: cython.int, detail: cython.int) -> cython.int:
        """It belongs to the step that is being made."""
        size: cython.Py_ssize_t = (self.note_count + 1) * cython.sizeof(Note)
        self.notes = cython.cast(cython.pointer[Note], reserve(self.note_block, size))
        self.notes[self.note_count] = Note(self.steps + 1, happening, cell, detail)
        self.note_count += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def note_step(
        self, before: State, after: State, entered: cython.int, ticks: cython.int
    ) -> cython.int:
        tile: cython.pointer[Tile] = tile_at(self.space, entered)
        is_start: cython.bint = self.steps < 0
        if after.jumps > before.jumps:
            self.note(JUMP, entered, 0)
        if after.breaks > before.breaks:
            self.note(BREAK, entered, 0)
        if after.bag != before.bag:
            self.note(UNLOCK if tile.is_door else KEY, entered, 0)
        elif tile.is_door and tile.bit < 0:
            self.note(DOOR, entered, 0)
        if tile.leads_to and not is_start:
            self.note(PORTAL, entered, after.cell)
        if tile.flips and not is_start:
            self.note(SWITCH, entered, 0)
        if after.board != before.board:
            if will_crumble(board_at(self.space, before.board), tile_at(self.space, before.cell)):
                self.note(CRUMBLE, before.cell, 0)
            on: uint64_t = signals_on(board_at(self.space, after.board))
            changed: uint64_t = on ^ signals_on(board_at(self.space, before.board))
            signal: cython.int
            for signal in range(64):
                if changed >> signal & 1:
                    self.note(ON if on >> signal & 1 else OFF, entered, signal)
        ticks += 0 if is_start else self.footprints[self.steps].tick
        if ticks >= HORIZON or self.steps >= HORIZON or self.note_count >= HORIZON:
            with cython.gil:
                raise OverflowError
        size: cython.Py_ssize_t = (self.steps + 2) * cython.sizeof(Footprint)
        self.footprints = cython.cast(
            cython.pointer[Footprint], reserve(self.footprint_block, size)
        )
        self.steps += 1
        self.footprints[self.steps] = Footprint(entered, after.cell, ticks)
        return 0
