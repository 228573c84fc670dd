"""Works out the story of a route, or why there is none."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from ..engine.answers import find_route
from ..engine.limits import DEFAULT_BUDGET, Limits
from ..engine.questions import IS_WINNABLE, MARGIN, REACH, ROUTE, entered_cells
from ..engine.rules.pieces import wide_pieces_of
from ..engine.rules.world import World
from ..engine.solver import Solver
from ..engine.trace import Approach, Trace
from ..model.errors import LimitError
from ..model.grid import Grid, Position
from ..model.level import Level, require_level
from ..model.role import Role
from ..model.route import Route
from .barriers import find_barriers
from .evidence import Call, Evidence, Need, Pit, Region
from .explanation import Explanation
from .impasses import impasse_of

_REGION_WORK = 20_000_000


class Story(NamedTuple):
    """An explanation, with what a picture of it needs."""

    explanation: Explanation
    attempt: str = ""  # when outrun, the moves that need the least head start
    cut_off_move: int = 0  # the first of them that is too late
    reached: bytes = b""  # a byte for each cell, row by row: 1 within the explanation's region


def explain(
    level: Level, *, budget: float = DEFAULT_BUDGET, seconds: float | None = None
) -> Explanation:
    """An Explanation of the route, or of why there is none.

    Raises LimitError past `budget` bytes or past `seconds`.

    >>> ge.explain(ge.parse("@A>a")).reason
    'locked'
    """
    require_level(level)
    return solve_and_tell(World(level), Limits(budget, seconds)).explanation


def solve_and_tell(world: World, limits: Limits) -> Story:
    with limits as solver:
        route = find_route(world, solver)
    return story_of(world, route, limits)


def story_of(world: World, route: Route | None, limits: Limits) -> Story:
    """Explain a route, or that there is none. A margin that is past the limits is left out."""
    if route is not None:
        return _escaped(world, route, limits)
    untimed = world.untimed()
    with limits as solver:
        is_outrun = world.has_deadlines and solver.ask(IS_WINNABLE, untimed)
        still = untimed.still()
        if not is_outrun and not (world.reacts and solver.ask(IS_WINNABLE, still)):
            doors_open = still.with_locks(still.view.locks.without_doors())
            if solver.ask(IS_WINNABLE, doors_open):
                return _locked(still, solver)
            return _walled_off(doors_open, solver)
    if not is_outrun:
        return _stuck(untimed, limits)
    try:
        with limits as solver:
            return _outrun(world, solver)
    except LimitError:
        return Story(Explanation(reason="outrun"))


def repeats_among(world: World, cells: Iterable[Position]) -> frozenset[Position]:
    """Those of these cells that belong to the same wide key or door as an earlier one."""
    grid, named, repeats = world.grid, set(), set()
    firsts = {cell: piece[0] for piece in wide_pieces_of(grid, world.rules) for cell in piece}
    for position in cells if firsts else ():
        first = firsts.get(grid.cell(position))
        if first is not None and first in named:
            repeats.add(position)
        named.add(first)
    return frozenset(repeats)


def _escaped(world: World, route: Route, limits: Limits) -> Story:
    with limits as solver:
        trace = Trace(world, route.moves, solver)
        closest = trace.closest and _call(world, trace.closest, solver)
    needs = tuple(
        Need(name, lock.price, lock.held + lock.keys)
        for name, lock in world.tables.locks.items()
        if lock.is_spent and 1 < lock.price <= lock.held + lock.keys
    )
    repeats = repeats_among(world, (event.cell for event in trace.events if event.kind == "door"))
    explanation = Explanation(
        route=route,
        margin=_affordable_margin(world, limits) if world.has_deadlines else inf,
        events=trace.events,
        closest_call=closest,
        evidence=Evidence(
            needs=needs,
            ties=_ties(world, closest),
            repeats=repeats,
            targets=tuple(moment.target for moment in trace.moments),
        ),
    )
    return Story(explanation)


def _affordable_margin(world: World, limits: Limits) -> float | None:
    try:
        with limits as solver:
            return solver.ask(MARGIN, world)
    except LimitError:
        return None


def _outrun(world: World, solver: Solver) -> Story:
    margin = solver.ask(MARGIN, world)
    early = world.departing_at(int(margin))
    attempt = solver.ask(ROUTE, early)
    assert attempt is not None
    in_time, too_late = Trace(early, attempt, solver), Trace(world, attempt, solver).closest
    assert too_late is not None and in_time.closest is not None
    # Only the early world holds the deadlines from before tick 0.
    too_late = too_late._replace(deadline=early.deadline_at(too_late.cell, solver.budget))
    worst, cut_off = _call(early, in_time.closest, solver), _call(early, too_late, solver)
    evidence = Evidence(ties=_ties(world, worst, cut_off), pit=_pit_on(world, in_time, solver))
    explanation = Explanation(
        reason="outrun", margin=margin, closest_call=worst, cut_off=cut_off, evidence=evidence
    )
    return Story(explanation, attempt, too_late.move)


def _pit_on(world: World, attempt: Trace, solver: Solver) -> Pit | None:
    """A head start only seems to get the player over a pit."""
    grid, pits = world.grid, world.threats.pits
    for cell in attempt.entered if pits else ():
        kind, name = grid.role(cell)
        if kind == "hazard" and name in pits:
            has_way_round = not world.starts_in_pit and solver.ask(
                IS_WINNABLE, world.avoiding_pits()
            )
            return Pit(grid.position(cell), name, has_way_round)
    return None


def _call(world: World, approach: Approach, solver: Solver) -> Call:
    deadline = (world.departure or 0) + approach.deadline
    cause = world.threats.hazard_on(world.grid.cell(approach.cell), deadline, solver.budget)
    if cause is None:
        cause = "the time limit" if world.rules.time_limit == deadline - 1 else "a deadline"
    return Call(approach.cell, approach.tick, deadline, cause)


def _ties(world: World, *calls: Call | None) -> tuple[Call, ...]:
    grid = world.grid
    tying = [name for name in world.threats.hazards if world.rules.hazards[name].exit == "tie"]
    return tuple(
        call
        for call in calls
        if call and call.cause in tying and grid.role(grid.cell(call.cell)).kind == "exit"
    )


def _stuck(world: World, limits: Limits) -> Story:
    """Its region takes a search of every state, so it is left out if those are many."""
    try:
        with limits.at_most(_REGION_WORK), limits as solver:
            cells = entered_cells(world, solver)
    except LimitError:
        return Story(Explanation(reason="stuck", margin=-inf, evidence=impasse_of(world, None)))
    region, reached = _region(world.grid, cells)
    evidence = impasse_of(world, cells)
    found = Explanation(reason="stuck", margin=-inf, region=region, evidence=evidence)
    return Story(found, reached=reached)


def _locked(world: World, solver: Solver) -> Story:
    grid, reach = world.grid, solver.ask(REACH, world)
    keys, key_cells, needs = world.keys_within(reach.cells), [], []
    for name, lock in world.tables.locks.items():
        cells = grid.find(Role("key", name))
        if (asked := world.rules.door_rule(name).needs) != 1:
            needs.append(Need(name, lock.price if asked == "all" else asked, keys[name]))
            cells = [cell for cell in cells if not reach.cells[cell]] or cells
        key_cells += [(name, grid.position(cell)) for cell in cells[:1]]
    region, reached = _region(grid, reach.cells)
    doors = find_barriers(world, reach, solver)
    evidence = Evidence(
        key_cells=tuple(key_cells),
        needs=tuple(needs),
        decoys=_decoys(world, keys, solver) if reach.meets_goal else frozenset(),
        repeats=repeats_among(world, (door.cell for door in doors)),
    )
    explanation = Explanation(
        reason="locked", margin=-inf, doors=doors, region=region, evidence=evidence
    )
    return Story(explanation, reached=reached)


def _decoys(world: World, keys: dict[str, int], solver: Solver) -> frozenset[str]:
    """The names with enough keys within the region, unless spending them is what goes wrong."""
    by_name = world.tables.locks
    names = frozenset(name for name, lock in by_name.items() if keys[name] >= lock.price)
    spent = {name for name in names if by_name[name].is_spent}
    keeping = world.viewed(world.view._replace(spends_keys=False))
    runs_short = bool(spent) and solver.ask(IS_WINNABLE, keeping)
    return names - spent if runs_short else names


def _walled_off(world: World, solver: Solver) -> Story:
    reach = solver.ask(REACH, world)
    outside = world.lacking_keys(world.keys_within(reach.cells))
    if uncollected := [name for name in outside if name in world.view.locks.collected]:
        lacking = f"That region does not hold every key {', '.join(uncollected)}."
    elif outside:
        lacking = f"That region holds no key {', '.join(outside)}."
    elif not reach.meets_goal:
        lacking = f"That region holds no {'border cell' if world.view.goal == 'edge' else 'exit'}."
    elif world.rules.breaks or world.rules.jumps is not None or world.grid.table.has_portals:
        lacking = (
            "No single run can get to all that the goal needs, as some moves have no way back."
        )
    else:
        lacking = "One-way cells keep any single run from getting to all that the goal needs."
    region, reached = _region(world.grid, reach.cells)
    evidence = Evidence(lacking=lacking)
    explanation = Explanation(reason="walled-off", margin=-inf, region=region, evidence=evidence)
    return Story(explanation, reached=reached)


def _region(grid: Grid, cells: bytearray) -> tuple[Region, bytes]:
    seen, width = grid.without_frame(cells), grid.width
    top, bottom = seen.index(1) // width, seen.rindex(1) // width
    rows = range(top * width, (bottom + 1) * width, width)
    filled = [row for row in rows if seen.find(1, row, row + width) >= 0]
    left = min(seen.index(1, row) - row for row in filled)
    right = max(seen.rindex(1, row, row + width) - row for row in filled)
    return Region(seen.count(1), (top, left), (bottom, right)), seen
