"""Says in the game's terms what the last move of a soft-lock does."""

from typing import NamedTuple

from ..engine.events import EventKind
from ..engine.rules.world import World
from ..engine.trace import Moment, Trace
from ..model.errors import printable
from ..model.grid import Position
from .sentences import price_words

# Where a move does several of these, the first is most likely to be what cannot be taken back.
_ACTIONS: dict[EventKind | None, str] = {
    "push": "pushing the crate from {cell} to {target}",
    "unlock": "spending {keys} on door {name} at {cell}",
    "break": "breaking the wall at {cell}",
    "jump": "using a jump to {culprit}",
    "switch": "flipping switch {name} at {cell}",
    "crumble": "leaving the crumbling floor at {cell} for {end}",
    "portal": "taking a portal to {culprit}",
}


class Item(NamedTuple):
    """Something on the map. `role` is as in a legend, such as "door gold"."""

    cell: Position
    role: str

    def __str__(self) -> str:
        return f"{printable(self.role)} at {self.cell}"


class Loss(NamedTuple):
    moves: str
    culprit: Item  # where they end
    words: str


def loss_of(world: World, trace: Trace) -> Loss:
    grid, steps = world.grid, trace.last_steps
    culprit = Item(trace.end, str(grid.role(grid.cell(trace.end))))
    last = [moment for moment in trace.moments if moment.move == len(trace.moves)]
    blamed = next((m for kind in _ACTIONS for m in reversed(last) if m.event.kind == kind), None)
    if steps[-1] - steps[-2] > 1 and (not blamed or blamed.event.kind == "portal"):
        kinds = {grid.role(cell).kind for cell in trace.reached[steps[-2] + 1 : steps[-1]]}
        ride, origin = "ride" if "conveyor" in kinds else "slide", trace.cells[-2]
        words = (
            f"this {ride} cannot be undone, so going from {origin} to {trace.end} loses the level"
        )
    else:
        words = _about(blamed, last, world, culprit) if blamed else loss_words(None, 1, culprit)
    return Loss(trace.moves, culprit, words)


def loss_words(
    kind: EventKind | None, price: int, culprit: Item, moment: Moment | None = None
) -> str:
    """Without a `moment`, it happens where the move ends."""
    cell, name = culprit.cell, culprit.role.partition(" ")[2]
    if moment:
        cell, name = moment.event.cell, moment.event.name
    action = _ACTIONS.get(kind, "stepping on {culprit}").format(
        cell=cell,
        name=printable(name),
        target=moment and moment.target,
        keys=price_words(price),
        culprit=culprit,
        end=culprit.cell,
    )
    return f"{action} loses the level"


def _about(blamed: Moment, last: list[Moment], world: World, culprit: Item) -> str:
    kind, name = blamed.event.kind, blamed.event.name
    price = world.tables.locks[name].price if kind == "unlock" else 1
    is_gone = any(moment.event.kind in ("fill", "sink") for moment in last)
    # Not "as": something else in the same move may be what loses.
    return loss_words(kind, price, culprit, blamed) + ", and a crate is gone into a hole" * is_gone
