"""The ways in which people misread a problem, each as a change to the level or to its answer."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.answers import deadlines
from ..engine.hazards import NEVER
from ..judges.catalogue import PROBLEMS
from ..judges.problem import Answer, Problem
from ..model.errors import LimitError
from ..model.grid import Position
from ..model.hazard import Hazard
from ..model.level import Level, layout_of, with_roles, with_settings
from ..model.roles import Role

Ticks = NDArray[np.int32]
Changes = Iterator[tuple[str, Callable[[Level], Level]]]

_FLOOR, _WALL = Role("floor"), Role("wall")


class Misreading(NamedTuple):
    """`belief` completes "The program answers as if ..."."""

    belief: str
    change: Callable[[Level], Level]
    answer: Answer


@cache
def misreadings_of(problem_id: str) -> list[Misreading]:
    problem = PROBLEMS[problem_id]
    changes = [*_of_hazards(problem), *_of_keys(problem), *_of_goals(problem)]
    found = [Misreading(belief, change, problem.answer) for belief, change in changes]
    if problem.answer.extra_moves:
        belief = "the step off the map did not count"
        found.append(
            Misreading(belief, lambda level: level, problem.answer._replace(extra_moves=0))
        )
    return found


def _of_hazards(problem: Problem) -> Changes:
    for symbol in problem.legend.symbols_of("hazard"):
        name = problem.legend.symbols[symbol].name
        hazard = problem.rules.hazards[name]
        it = "the " + ("monster" if name == "ghost" and not hazard.crosses else name)

        def ruled(name: str = name, **settings: Any) -> Callable[[Level], Level]:
            hazards = {name: Hazard(**settings)._over(problem.rules.hazards[name])}
            return lambda level: with_settings(level, hazards=hazards)

        late = f"a tie with {it} were safe, or {it} started a tick late"
        yield late, ruled(delay=1)
        if hazard.exit == "tie":
            yield late, ruled(delay=1, exit="deadly")
        if "walls" in hazard.crosses:
            yield f"walls stopped {it}", ruled(crosses=[])
        else:
            yield f"{it} crossed walls", ruled(crosses=["walls"])
        if problem.rules.goal == "exit":
            if hazard.exit == "dry":
                for rule in ("deadly", "tie"):
                    yield f"{it} entered the exit", ruled(exit=rule)
                yield (
                    f"{it} passed through the exit",
                    lambda level: _safe_exit(ruled(exit="deadly")(level)),
                )
            elif hazard.exit == "tie":
                yield "a tie on the exit lost", ruled(exit="deadly")
            else:
                yield "a tie on the exit won", ruled(exit="tie")
            if hazard.exit != "dry":
                yield f"{it} never entered the exit", ruled(exit="dry")
        for spare_start, spare_goals in product((False, True), repeat=2):
            spared = partial(_retimed, spare_start=spare_start, spare_goals=spare_goals)
            yield (
                f"the cell being left were deadly, or {it} started a tick early",
                partial(spared, retime=lambda ticks: ticks - (ticks != NEVER)),
            )
            yield (
                f"cells that {it} never reaches were lost from the start, "
                "as when never is stored as 0 or -1",
                partial(spared, retime=lambda ticks: np.where(ticks == NEVER, -1, ticks)),
            )
        for (which, keep), rest in product((("first", 0), ("last", -1)), (_FLOOR, _WALL)):
            yield (
                f"only the {which} source of {it} spread",
                partial(_only, "hazard", keep, rest),
            )
        for rest in (_FLOOR, _WALL):
            yield "the sources spread one after another, not together", partial(_in_turn, rest)


def _of_keys(problem: Problem) -> Changes:
    if not problem.legend.symbols_of("key"):
        return
    yield "doors opened without their keys", partial(_recast, "door", _FLOOR)
    yield "doors never opened", partial(_recast, "door", _WALL)
    if problem.rules.goal != "keys" and problem.answer.kind == "moves":
        yield (
            "a key were used up by the door that it opens",
            lambda level: with_settings(level, keys="spent"),
        )
    if problem.framing.keys_line:
        yield "no keys were held at the start", lambda level: with_settings(level, holding=())
        yield "keys were never picked up", partial(_recast, "key", _FLOOR)


def _of_goals(problem: Problem) -> Changes:
    if problem.limits.many_exits and problem.answer.kind == "moves":
        for which, keep in (("first", 0), ("last", -1)):
            yield f"only the {which} exit counted", partial(_only, "exit", keep, _FLOOR)
    if problem.rules.goal == "edge":
        yield "a start on the border did not count as being there", _start_is_no_goal
    if "deadline" in problem.framing.header:
        yield (
            "arriving exactly at the deadline were in time",
            lambda level: with_settings(level, time_limit=(level.rules.time_limit or 0) + 1),
        )


def _cells_of(kind: str, level: Level) -> list[Position]:
    layout = layout_of(level)
    return sorted(c for role in layout.counts() if role.kind == kind for c in layout.find(role))


def _recast(kind: str, role: Role, level: Level) -> Level:
    return with_roles(level, dict.fromkeys(_cells_of(kind, level), role))


def _only(kind: str, keep: int, rest: Role, level: Level) -> Level:
    cells = _cells_of(kind, level)
    return with_roles(level, {cell: rest for cell in cells if cell != cells[keep]})


def _with_deadlines(level: Level, ticks: Ticks) -> Level:
    """For the problems with a hazard, which have no keys."""
    exits = _cells_of("exit", level)
    return Level.from_array(level.walkable, level.start, exits, ticks, rules=level.rules)


def _goal_cells(level: Level) -> NDArray[np.bool_]:
    layout = layout_of(level)
    goals = layout.mask_array(lambda role: role.kind == "exit")
    if level.rules.goal == "edge":
        goals[[0, -1]] = goals[:, [0, -1]] = True
    return goals & layout.mask_array(lambda role: role.kind in ("floor", "exit"))


def _retimed(
    level: Level, retime: Callable[[Ticks], Ticks], spare_start: bool, spare_goals: bool
) -> Level:
    ticks = deadlines(level)
    spared = _goal_cells(level) & spare_goals
    spared[level.start] |= spare_start
    return _with_deadlines(level, np.where(spared, ticks, retime(ticks)))


def _safe_exit(level: Level) -> Level:
    return _with_deadlines(level, np.where(_goal_cells(level), NEVER, deadlines(level)))


def _in_turn(rest: Role, level: Level) -> Level:
    """Each source takes all that it can reach before the next one starts."""
    sources = _cells_of("hazard", level)
    if len(sources) > 20:
        raise LimitError("too many sources to spread one at a time")
    ticks = np.full(level.shape, NEVER, np.int32)
    for keep in range(len(sources)):
        ticks = np.where(ticks == NEVER, deadlines(_only("hazard", keep, rest, level)), ticks)
        ticks[sources[keep]] = 0
    return _with_deadlines(level, ticks)


def _start_is_no_goal(level: Level) -> Level:
    goals = _goal_cells(level)
    goals[level.start] = False
    exits = {(row, column): Role("exit") for row, column in np.argwhere(goals).tolist()}
    return with_settings(with_roles(level, exits), goal="exit")
