"""The shortest way to lose a level for good."""

from heapq import heappop, heappush

from ..engine.ground import collects, ground_of, has_one_way_cells, locks_of, spends_keys
from ..engine.legs import tour_moves
from ..kernels.cells import GOAL
from ..kernels.memory import Budget
from ..model.grid import members
from ..model.level import Level
from .dungeon import Drop, Dungeon, State

_END_ANYWHERE_BUT_A_GOAL = bytes(t | GOAL if t and not t & GOAL else 0 for t in range(256))


def find_softlock(level: Level, budget: Budget) -> str | None:
    """The fewest moves into a state that cannot be won, in a level that can.

    Every move can be undone except spending a key and stepping on a one-way cell, and picking up
    a key never hurts. So only those two moves need to be tested.
    """
    locks = locks_of(level)
    if not spends_keys(level, locks) and not has_one_way_cells(level):
        return None
    dungeon = Dungeon(level, locks, level.rules.goal, budget)
    if not spends_keys(level, locks):
        # A drop that is safe with the fewest keys that a player can have there is always safe.
        if all(_can_win_after(dungeon, *drop) for drop in dungeon.each_drop()):
            return None
    elif dungeon.is_reversible:
        # The order of pickups does not matter, so a level with a soft-lock has a state in which
        # nothing is left to do. That is far quicker to rule out.
        if all(found.can_win or found.successors for found in dungeon.explore(past_wins=False)):
            return None
        if not collects(level):
            return _nearest_losing_doors(dungeon)
    return _nearest_loss(dungeon)


def _nearest_losing_doors(dungeon: Dungeon) -> str | None:
    """Where the player can walk back to every key, the doors opened alone decide the outcome."""
    level, locks = dungeon.level, dungeon.locks
    ground = ground_of(level, locks, level.rules.goal).translate(_END_ANYWHERE_BUT_A_GOAL)

    def loses(doors: int) -> bool:
        return not dungeon.can_win((dungeon.start, doors))

    return tour_moves(level, locks, ground, None, dungeon.budget, loses)


def _nearest_loss(dungeon: Dungeon) -> str | None:
    """Dijkstra's search. An entry with a drop's number stands for stepping on that drop."""
    start = (dungeon.start, 0)
    best: dict[State, tuple[int, State]] = {start: (0, start)}
    pending = [(0, start, -1)]
    while pending:
        length, state, number = heappop(pending)
        place, used = state
        links = dungeon.links(used)
        if number >= 0:
            drop = links.drops[place][number][1]
            if not _can_win_after(dungeon, drop, used):
                return _moves_to(dungeon, state, best) + links.moves(place, drop.cells)
            continue
        known, (_, used_before) = best[state]
        if length > known:
            continue
        if used != used_before and dungeon.places[place][4] and not dungeon.can_win(state):
            return _moves_to(dungeon, state, best)
        for number, (distance, _) in enumerate(links.drops[place]):
            dungeon.charge()
            heappush(pending, (length + distance, state, number))
        for target, distance in links.ways[place].items():
            after = dungeon.enter(target, used)
            if after is None:
                continue
            following = (target, after)
            if following not in best or length + distance < best[following][0]:
                dungeon.charge()
                best[following] = (length + distance, state)
                heappush(pending, (length + distance, following, -1))
    return None


def _can_win_after(dungeon: Dungeon, drop: Drop, used: int) -> bool:
    return drop.leads_to_goal or any(
        (after := dungeon.enter(place, used)) is not None and dungeon.can_win((place, after))
        for place in members(drop.leads_to)
    )


def _moves_to(dungeon: Dungeon, state: State, best: dict[State, tuple[int, State]]) -> str:
    legs = []
    while (before := best[state][1]) != state:
        legs.append(dungeon.links(before[1]).moves(before[0], [dungeon.cells[state[0]]]))
        state = before
    return "".join(reversed(legs))
