"""The keys, doors, portals and changing cells that differ from others of their role: the pieces."""

from array import array
from collections.abc import Iterator

from ...model.grid import Grid
from ...model.placement import changing_roles
from ...model.role import Role
from ...model.rules import Rules

Piece = tuple[int, ...]  # its cells


class Pieces:
    """The pieces of one role are numbered from 0, in the order of their first cells."""

    def __init__(self, by_role: dict[Role, list[Piece]]) -> None:
        self.by_role = by_role
        numbered = (
            (cell, number)
            for pieces in by_role.values()
            for number, piece in enumerate(pieces)
            for cell in piece
        )
        self.number_at = dict(sorted(numbered))
        self.packed_cells = array("i", self.number_at).tobytes()
        self.packed_numbers = array("i", self.number_at.values()).tobytes()

    def counts(self) -> tuple[tuple[Role, int], ...]:
        return tuple((role, len(pieces)) for role, pieces in self.by_role.items())


NO_PIECES = Pieces({})


def pieces_of(grid: Grid, rules: Rules) -> Pieces:
    by_role = {role: list(_joined(grid, role, False)) for role in changing_roles(grid, rules)}
    for role in grid.roles().values():
        if role.kind in ("key", "door") and rules.counts_one_by_one(role.name):
            by_role[role] = list(_joined(grid, role, role.kind == "door" and rules.wide_doors))
        elif role.kind == "portal" and not grid.count(Role("landing", role.name)):
            by_role[role] = list(zip(grid.find(role)))
    return Pieces(by_role)


def wide_pieces_of(grid: Grid, rules: Rules) -> Iterator[Piece]:
    """Each key or door that covers several cells, whether or not that matters to a search."""
    for role in grid.roles().values():
        is_wide = role.kind == "door" and rules.wide_doors
        if is_wide or (grid.joined and role.kind in ("key", "door")):
            yield from (piece for piece in _joined(grid, role, is_wide) if len(piece) > 1)


def far_ends_of(grid: Grid) -> tuple[tuple[str, tuple[int, ...]], ...]:
    """For each name of a portal, its landing, or else where each of the pair leads."""
    return tuple(
        (role.name, tuple(grid.find(Role("landing", role.name)) or reversed(grid.find(role))))
        for role in grid.roles().values()
        if role.kind == "portal"
    )


def _joined(grid: Grid, role: Role, joins_neighbours: bool) -> Iterator[Piece]:
    cells = grid.find(role)
    if not grid.joined and not joins_neighbours:
        yield from zip(cells)
        return
    objects: dict[int, list[int]] = {}
    for cell in cells:
        objects.setdefault(grid.joined.get(cell, cell), []).append(cell)
    offsets = (-grid.stride, grid.stride, -1, 1) if joins_neighbours else ()
    left = set(cells)
    for first in filter(left.__contains__, cells):
        piece = [first]
        left.remove(first)
        for cell in piece:
            same_object = objects.pop(grid.joined.get(cell, cell), [])
            touching = left.intersection(same_object + [cell + offset for offset in offsets])
            left -= touching
            piece += sorted(touching)
        yield tuple(piece)
