"""A level's map as the code outside the engine reads it: by position and role."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..kernels.arrays.cells import NEVER, OUTSIDE
from .grid import Grid, Position
from .role import Role

if TYPE_CHECKING:
    from collections.abc import Callable

    import numpy as np
    from numpy.typing import NDArray


class Layout:
    """The cell of the start or of a crate has the role of what lies under it."""

    def __init__(self, grid: Grid, deadlines: bytes | None) -> None:
        self._grid, self._deadlines = grid, deadlines
        self.height, self.width = grid.height, grid.width
        self.has_costs = grid.costs is not None

    def contains(self, position: Position) -> bool:
        return 0 <= position[0] < self.height and 0 <= position[1] < self.width

    def role(self, position: Position) -> Role:
        return self._grid.role(self._grid.cell(position))

    def cost(self, position: Position) -> int:
        return self._grid.costs[self._grid.cell(position)] if self._grid.costs else 1

    def deadline(self, position: Position) -> int | None:
        """The deadline that the caller supplied, if any."""
        if self._deadlines is None:
            return None
        deadline = memoryview(self._deadlines).cast("i")[self._grid.cell(position)]
        return None if deadline == NEVER else deadline

    def first_cell(self, position: Position) -> Position:
        """The first cell of the key or door here, which is another if one object covers several."""
        cell = self._grid.cell(position)
        return self._grid.position(self._grid.joined.get(cell, cell))

    def crates(self) -> list[Position]:
        return list(map(self._grid.position, self._grid.crates))

    def counts(self) -> dict[Role, int]:
        """How many cells each role has, walls and floor aside."""
        return {role: self._grid.counts[code] for code, role in self._grid.roles().items()}

    def find(self, role: Role) -> list[Position]:
        """The cells of one of the roles in `counts`, row by row."""
        return list(map(self._grid.position, self._grid.find(role)))

    def mask(self, chosen: Callable[[Role], bool]) -> bytes:
        """A byte for each cell, row by row: 1 if its role is chosen. Every floor is plain here."""
        roles = self._grid.table.roles
        table = bytes(code in roles and chosen(roles[code]) for code in range(256))
        return self._grid.cells.translate(table, bytes([OUTSIDE]))

    def mask_array(self, chosen: Callable[[Role], bool]) -> NDArray[np.bool_]:
        import numpy as np

        return np.frombuffer(bytearray(self.mask(chosen)), np.bool_).reshape(-1, self.width)

    def numbered(self) -> tuple[NDArray[np.uint8], dict[int, Role]]:
        """A read-only array with a number for each cell, and the role of each number in it."""
        roles = self._grid.table.roles
        plain = {code: role for code, role in roles.items() if role.kind in ("wall", "floor")}
        return self._inner(self._grid.cells, "uint8"), plain | self._grid.roles()

    def costs(self) -> bytes:
        """The cost of each cell, row by row."""
        return self._grid.without_frame(self._grid.costs or b"\1" * len(self._grid.cells))

    def cost_array(self) -> NDArray[np.uint8]:
        return self._inner(self._grid.costs or b"\1" * len(self._grid.cells), "uint8")

    def deadline_array(self) -> NDArray[np.int32] | None:
        return None if self._deadlines is None else self._inner(self._deadlines, "int32")

    def _inner(self, buffer: bytes, dtype: str) -> NDArray[Any]:
        from .arrays import inner

        return inner(buffer, self.width, dtype)
