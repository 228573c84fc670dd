"""The table of shortcuts. For each question, the first that may and that pays gives the answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .. import questions
from ..rules.guarantees import STILL, Guarantee
from ..rules.world import World
from ..solver import Shortcut, Solver, Table
from . import backward, detours, floods, guided, locking, rooms, waypoints
from . import grid as routes


def _shortcut(
    name: str,
    answer: Callable[[World, Solver], Any],
    *needs: Guarantee,
    pays: Callable[[World], bool] = lambda world: True,
) -> Shortcut:
    """One for still worlds, which do not react to the player."""
    return Shortcut(name, answer, STILL.union(needs), pays)


_STRAIGHT: tuple[Guarantee, ...] = ("four neighbours", "unit ticks", "no counters")
_WAYPOINTS: tuple[Guarantee, ...] = ("small bag", "keys never hurt", "no counters", "no turn ticks")
_ROOMS: tuple[Guarantee, ...] = ("no deadlines", "no counters", "keys never hurt", "unit ticks")
_FREE_TO_ROAM: tuple[Guarantee, ...] = (*_ROOMS, "reversible", "keys only gained")

TABLE: Table = {
    questions.ROUTE: [
        _shortcut(
            "search nearby",
            routes.nearby,
            *_STRAIGHT,
            "no bag",
            "no deadlines",
            pays=routes.has_near_exit,
        ),
        _shortcut(
            "bitboard A*",
            routes.by_bitboards,
            *_STRAIGHT,
            "no bag",
            "reversible",
            "no deadlines",
            pays=routes.has_one_far_goal,
        ),
        _shortcut("breadth-first search", routes.breadth_first, *_STRAIGHT, "no bag"),
        _shortcut(
            "route by field",
            guided.by_field,
            "no bag",
            "no counters",
            "no turn ticks",
            "four neighbours",
            "no deadlines",
            pays=guided.has_rough_ground,
        ),
        _shortcut(
            "king's wave",
            guided.by_king_wave,
            "no bag",
            "no counters",
            "unit ticks",
            "reversible",
            "no deadlines",
            pays=guided.has_many_walls,
        ),
        _shortcut(
            "A* over cells", guided.by_cells, "no bag", "no counters", "no turn ticks", "no portals"
        ),
        _shortcut("A* with breaks", guided.with_breaks, "no bag", "four neighbours", "unit ticks"),
        _shortcut(
            locking.NAME, locking.lock_lazily, "keys never hurt", pays=locking.has_work_to_save
        ),
        _shortcut(
            "A* by detours",
            detours.by_detours,
            *_STRAIGHT,
            "one bit a name",
            "small bag",
            pays=detours.has_many_keys_of_a_name,
        ),
        _shortcut(
            "search by key set",
            routes.by_key_sets,
            *_STRAIGHT,
            "one bit a name",
            pays=routes.has_few_key_sets,
        ),
        _shortcut(
            "edges on demand",
            waypoints.with_edges_on_demand,
            *_WAYPOINTS,
            pays=routes.is_large_with_hazard_and_few_keys,
        ),
        _shortcut("waypoint A*", waypoints.by_waypoints, *_WAYPOINTS, pays=rooms.has_bag),
    ],
    questions.ANY_ROUTE: [
        _shortcut("route by rooms", rooms.any_route, *_ROOMS, pays=rooms.has_bag)
    ],
    questions.IS_WINNABLE: [
        _shortcut("winnable by flood", floods.is_winnable, *_FREE_TO_ROAM),
        _shortcut("winnable by rooms", rooms.is_winnable, *_ROOMS, pays=rooms.has_bag),
    ],
    questions.REACH: [_shortcut("parked flood", floods.reach, *_ROOMS)],
    questions.ENTERED: [
        _shortcut("entered by flood", floods.entered, *_FREE_TO_ROAM),
        _shortcut("entered by rooms", rooms.entered, *_ROOMS, pays=rooms.has_bag),
    ],
    questions.SOFT_LOCK: [
        _shortcut("nearest loss by rooms", rooms.nearest_loss, *_ROOMS, pays=rooms.beats_states)
    ],
    questions.ANY_SOFT_LOCK: [
        _shortcut("nothing to lose", lambda world, solver: None, *_FREE_TO_ROAM),
        _shortcut("soft-lock by rooms", rooms.any_soft_lock, *_ROOMS, pays=rooms.beats_states),
    ],
    questions.DEPARTURES: [
        _shortcut(
            "backward by key set",
            backward.by_key_sets,
            *_STRAIGHT,
            "one bit a name",
            pays=backward.has_few_key_sets,
        ),
        _shortcut("backward from waypoints", backward.from_waypoints, *_STRAIGHT),
    ],
    questions.MARGIN: [
        _shortcut("margin of a time limit", backward.margin_of_time_limit, "keys never hurt"),
        _shortcut(
            "margin by key set",
            backward.margin_by_key_sets,
            *_STRAIGHT,
            "one bit a name",
            pays=backward.has_few_names_and_a_hazard,
        ),
    ],
}

in_use = TABLE


@contextmanager
def using(table: Table) -> Iterator[None]:
    """Tests and benchmarks choose their searches with this."""
    global in_use
    before, in_use = in_use, table
    try:
        yield
    finally:
        in_use = before
