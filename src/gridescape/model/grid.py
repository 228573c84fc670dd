"""The cells of a level, in the flat, framed form that the kernels read."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..kernels.arrays.cells import EXIT, OUTSIDE, census, locate
from .errors import InputError, quoted
from .role import Role, RoleTable, floor_of

MAX_CELLS = 100_000_000
EARLIEST_DEADLINE = -100_000_000

Position = tuple[int, int]
Census = tuple[dict[int, int], tuple[int, int, int, int]]


def check_size(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise InputError(
            f"a map of {quoted(height)} x {quoted(width)} is past the limit of {MAX_CELLS:,} "
            "cells. Crop or coarsen it"
        )


class Grid:
    """One code a cell. Each row ends in an OUTSIDE cell, and a row of them lies above and below.

    A cell is an index into `cells`; a position is (row, column). `costs` is framed in the same
    way, and is None if every cost is 1. `joined` maps each further cell of a key or door that
    covers several to its first. `counts` has the codes on the map, walls and floor aside.
    `crates` are the cells that hold one, in order. A reader that knows the census of the cells
    saves a pass by giving it as `counted`.
    """

    def __init__(
        self,
        cells: bytes,
        width: int,
        table: RoleTable,
        costs: bytes | None = None,
        joined: Mapping[int, int] | None = None,
        counted: Census | None = None,
        crates: tuple[int, ...] = (),
    ) -> None:
        self.cells = cells
        self.width = width
        self.stride = width + 1
        self.height = len(cells) // self.stride - 2
        self.table = table
        self.costs = costs if costs and costs != b"\1" * len(costs) else None
        self.joined, self.crates = joined or {}, crates
        self.counts, self.exit_box = counted or census(cells, self.stride)

    @classmethod
    def of_roles(
        cls,
        rows: Any,
        roles: Sequence[Role],
        joined: Mapping[Position, Position] | None = None,
    ) -> "Grid":
        """From rows of one length, or a 2-D array, whose numbers are indices into `roles`."""
        import numpy as np

        table, width = RoleTable(roles), len(rows[0])

        def framed(values: list[Any], frame: int) -> bytes:
            inner = np.array(values, np.uint8)[np.asarray(rows)]
            return np.pad(inner, ((1, 1), (0, 1)), constant_values=frame).tobytes()

        costs = [role.cost for role in roles]
        grid = cls(
            framed([table.code(role) for role in roles], OUTSIDE),
            width,
            table,
            None if set(costs) == {1} else framed(costs, 1),
        )
        if any(is_crate := [role.kind == "crate" for role in roles]):
            grid.crates = tuple(
                np.flatnonzero(np.frombuffer(framed(is_crate, 0), np.uint8)).tolist()
            )
        grid.joined = {grid.cell(one): grid.cell(first) for one, first in (joined or {}).items()}
        return grid

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (
            self.cells,
            self.width,
            self.table,
            self.costs,
            self.joined,
            None,
            self.crates,
        )

    def identity(self) -> tuple[Any, ...]:
        """Equal for equal maps, however their roles are numbered."""
        table = RoleTable(self.roles().values())
        cells = self.cells.translate(table.translation(self.table.roles.items()))
        return cells, self.width, table, self.costs, frozenset(self.joined.items()), self.crates

    def cell(self, position: Position) -> int:
        return (position[0] + 1) * self.stride + position[1]

    def position(self, cell: int) -> Position:
        return divmod(cell - self.stride, self.stride)

    def role(self, cell: int) -> Role:
        role = self.table.roles[self.cells[cell]]
        return floor_of(self.costs[cell]) if self.costs and role.kind == "floor" else role

    def roles(self) -> dict[int, Role]:
        """The role of each code in `counts`."""
        return {code: self.table.roles[code] for code in self.counts}

    def count(self, role: Role) -> int:
        return self.counts.get(self.table.code(role) or 0, 0)

    def find(self, role: Role) -> list[int]:
        """The cells of any role but wall and floor, in order."""
        found = locate(self.cells, self.table.code(role) or 0, self.count(role))
        return memoryview(found).cast("i").tolist()

    def without_frame(self, values: bytes | bytearray) -> bytes:
        """A byte for each cell of the map, row by row, from a buffer that is framed like it."""
        inner = bytearray(values[self.stride : -self.stride])
        del inner[self.width :: self.stride]
        return bytes(inner)

    def with_roles(self, changes: Mapping[int, Role]) -> "Grid":
        table, cells = self.table, bytearray(self.cells)
        if any(table.code(role) is None for role in changes.values()):
            table = RoleTable([*self.roles().values(), *changes.values()])
            cells = cells.translate(table.translation(self.table.roles.items()))
        costs = bytearray(self.costs or b"\1" * len(cells))
        for cell, role in changes.items():
            cells[cell], costs[cell] = table.code(role) or 0, role.cost
        pieces: dict[int, int] = {}
        joined = {
            cell: pieces.setdefault(self.joined.get(cell, cell), cell)
            for cell in sorted({*self.joined, *self.joined.values()})
            if changes.get(cell, self.role(cell)).ground == self.role(cell)
        }
        joined = {cell: first for cell, first in joined.items() if cell != first}
        crates = {*self.crates} - changes.keys() | {
            c for c in changes if changes[c].kind == "crate"
        }
        return Grid(bytes(cells), self.width, table, bytes(costs), joined, None, (*sorted(crates),))

    def with_exits(self, exits: Sequence[int]) -> "Grid":
        """An exit that is placed by position keeps the cost of the floor under it."""
        cells = bytearray(self.cells)
        for cell in exits:
            cells[cell] = EXIT
        return Grid(
            bytes(cells), self.width, self.table, self.costs, self.joined, None, self.crates
        )
