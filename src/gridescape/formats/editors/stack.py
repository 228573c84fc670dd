"""Paints patches of roles from the bottom up, and notes where one hides another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.grid import Position
from ...model.placement import MAX_COUNTED_CELLS
from ...model.role import NO_PLACE_FOR
from .areas import Area, Box, Cells, Indices, together
from .role_codes import CLEARED, EMPTY, REPLACES, SPECIAL, THIN, WALL, RoleCodes


class Patch(NamedTuple):
    """A block of tiles has a role for each cell. Anything else has one for all."""

    area: Area
    roles: NDArray[np.uint16] | int
    pieces: Indices | None = None  # which tile each cell belongs to, if it holds several

    def within(self, frame: Box) -> "Patch":
        area, chosen = self.area.within(frame)
        roles = self.roles if isinstance(self.roles, int) else self.roles[chosen]
        return Patch(area, roles, None if self.pieces is None else self.pieces[chosen])


class Clash(NamedTuple):
    lower: int
    upper: int
    cells: Cells


class Stack:
    """The patches lie within the frame."""

    def __init__(self, frame: Box, patches: Sequence[Patch], role_codes: RoleCodes) -> None:
        self.frame, self._role_codes, self._stacking = frame, role_codes, role_codes.stacking()
        shape = len(frame.rows), len(frame.columns)
        self.roles = np.zeros(shape, np.uint16)
        self._clashes: dict[tuple[int, int], list[Area]] = defaultdict(list)
        # Only a key or door on several cells needs these.
        self._owners: NDArray[np.int64] | None = None
        self._owner_count = 0
        self._cleared_at = self._heights_of_clear(patches)
        for height, patch in enumerate(patches):
            self._paint(patch, height)

    def clashes(self) -> Iterator[Clash]:
        """The cells where each pair of roles met, unless a wall stands there in any case."""
        for (lower, upper), areas in self._clashes.items():
            cells = together(areas)
            if lower in (THIN, WALL):
                cells = cells.listed(self.roles[cells.index_in(self.frame)] != WALL)
            if cells.size:
                yield Clash(lower, upper, cells)

    def joined(self) -> dict[Position, Position]:
        """Each further cell of a key or door, and its first."""
        if self._owners is None:
            return {}
        is_wide = self._owners > 0
        # No rules count more cells of a role than this one by one, so their pieces do not matter.
        counts = np.bincount(self.roles[is_wide], minlength=len(self._stacking))
        rows, columns = np.nonzero(is_wide & (counts <= MAX_COUNTED_CELLS)[self.roles])
        firsts: dict[int, Position] = {}
        cells = zip(rows.tolist(), columns.tolist(), strict=True)
        joined = {cell: firsts.setdefault(int(self._owners[cell]), cell) for cell in cells}
        return {cell: first for cell, first in joined.items() if cell != first}

    def _heights_of_clear(self, patches: Sequence[Patch]) -> NDArray[np.uint32] | None:
        """What lies under "clear" is hidden on purpose, so it is not painted at all."""
        heights = None
        for height, patch in enumerate(patches):
            if np.any(is_clear := patch.roles == CLEARED):
                heights = np.zeros(self.roles.shape, np.uint32) if heights is None else heights
                index = patch.area.index_in(self.frame)
                heights[index] = np.where(is_clear, height, heights[index])
        return heights

    def _paint(self, patch: Patch, height: int) -> None:
        index = patch.area.index_in(self.frame)
        under = self.roles[index]
        lower, upper = self._stacking[under], self._stacking[patch.roles]
        is_painted = REPLACES[lower, upper]
        if self._cleared_at is not None:
            is_painted &= self._cleared_at[index] <= height
        is_one_piece = isinstance(patch.roles, int) and upper == SPECIAL
        if is_one_piece and (is_wall := (lower == WALL) | (lower == THIN)).any():
            is_painted &= ~(is_wall & _has_open_cell(is_wall, patch.pieces))
        roles = np.where(is_painted, patch.roles, under)
        met = is_painted & (lower >= THIN) & ((lower == SPECIAL) | (upper == SPECIAL))
        if met.any():
            roles[met], is_painted[met] = self._meet(patch, under, met)
        self.roles[index] = roles
        self._note_owners(patch, index, is_painted)

    def _meet(
        self, patch: Patch, under: NDArray[np.uint16], met: NDArray[np.bool_]
    ) -> tuple[NDArray[np.uint16], NDArray[np.bool_]]:
        """The role of each cell where two meet, and whether its ground is now the patch's."""
        cells, upper = patch.area.listed(met), np.broadcast_to(patch.roles, met.shape)[met]
        pairs = under[met].astype(np.uint32) << 16 | upper
        roles, is_ground = upper.astype(np.uint16), np.ones(len(pairs), np.bool_)
        for pair in np.unique(pairs).tolist():
            below, above, chosen = pair >> 16, pair & 0xFFFF, pairs == pair
            if joint := self._role_codes.joint(below, above):
                roles[chosen] = joint
                is_ground[chosen] = self._role_codes.roles[above].kind not in NO_PLACE_FOR
            else:
                self._clashes[below, above].append(cells.listed(chosen))
        self._stacking = self._role_codes.stacking()
        return roles, is_ground

    def _note_owners(self, patch: Patch, index: Any, is_painted: NDArray[np.bool_]) -> None:
        owners: Any = 0
        role = self._role_codes.roles[patch.roles if isinstance(patch.roles, int) else EMPTY]
        pieces = np.zeros(1, np.int64) if patch.pieces is None else patch.pieces
        if role.kind in ("key", "door") and patch.area.size > len(np.unique(pieces)):
            if self._owners is None:
                self._owners = np.zeros(self.roles.shape, np.int64)
            owners = self._owner_count + 1 + pieces
            self._owner_count = int(owners.max())
        if self._owners is not None:
            self._owners[index] = np.where(is_painted, owners, self._owners[index])


def _has_open_cell(is_wall: NDArray[np.bool_], pieces: Indices | None) -> Any:
    """For each cell, whether its piece also covers one that is no wall."""
    if pieces is None:
        return not is_wall.all()
    return (np.bincount(pieces, ~is_wall) > 0)[pieces]
