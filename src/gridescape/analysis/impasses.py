"""Says in the game's terms what keeps a stuck level from being won."""

from ..engine.rules.world import World
from ..model.errors import counted
from ..model.role import GATES, Role
from .evidence import Evidence

_MOST_NAMED = 6
_HINDRANCES = {
    "ice": "ice",
    "slippery": "slippery floor",
    "conveyor": "conveyors",
    "gate": "gates",
    "open-gate": "gates",
    "hole": "holes",
    "crumbling": "crumbling floor",
    "crate": "crates",
    "shut_exit": "a shut exit",
}


def impasse_of(world: World, entered: bytearray | None) -> Evidence:
    """`entered` has 1 on each cell that some run enters, if those are known."""
    if entered is None:
        return Evidence(cause=_cause(world))
    return Evidence(_lacking(world, entered), cause=_cause(world), beside=_beside(world, entered))


def _cause(world: World) -> str:
    if world.rules.goal != "plates":
        in_play = (words for name, words in _HINDRANCES.items() if name in world.tables.mechanics)
        named = " or ".join(dict.fromkeys(in_play))
        return f"The walls and doors leave a way, but it is barred by {named}."
    grid = world.grid
    plates = sum(grid.count(role) for role in grid.roles().values() if role.kind == "plate")
    if len(grid.crates) < (1 if world.tables.board.plates_latch else plates):
        return f"The map has {counted(len(grid.crates), 'crate')} for {counted(plates, 'plate')}."
    return f"No run has every plate pressed{' and all collected' * bool(world.tables.quotas)}."


def _beside(world: World, entered: bytearray) -> str:
    grid = world.grid
    roles = (role for role in grid.roles().values() if role.kind in ("hole", *GATES))
    things = {cell: str(role) for role in roles for cell in grid.find(role)}
    things |= dict.fromkeys(grid.crates, "crate")
    offsets = -grid.stride, grid.stride, -1, 1
    cells = sorted(c for c in things if not entered[c] and any(entered[c + o] for o in offsets))
    named = ", ".join(f"{things[cell]} at {grid.position(cell)}" for cell in cells[:_MOST_NAMED])
    rest = len(cells) - _MOST_NAMED
    return named and f"A step away, but never entered: {named}{f' and {rest:,} more' * (rest > 0)}."


def _lacking(world: World, entered: bytearray) -> str:
    if outside := world.lacking_keys(world.keys_within(entered)):
        uncollected = [name for name in outside if name in world.view.locks.collected]
        which = f"every key {', '.join(uncollected)}" if uncollected else f"key {outside[0]}"
        return f"No run picks up {which}."
    if world.view.goal != "exit":
        return ""
    if not any(entered[cell] for cell in world.grid.find(Role("exit"))):
        why = ", which is shut until the goal is met" * world.tables.shuts_exit
        return f"No run enters an exit{why}."
    return "" if world.tables.quotas else "A slide can pass over an exit, but no move ends on one."
