"""The ways in which people misread a problem, each as a change to the level or to its answer."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.hazards import deadlines
from ..judges.catalogue import PROBLEMS
from ..judges.problem import Answer, Problem
from ..kernels.cells import EXIT, FIRST_DOOR, FIRST_HAZARD, FIRST_KEY, FLOOR, NEVER, WALL
from ..model.arrays import framed_deadlines, inner
from ..model.errors import LimitError
from ..model.grid import Grid
from ..model.level import Level

Ticks = NDArray[np.int32]
Changes = Iterator[tuple[str, Callable[[Level], Level]]]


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
            hazards = {name: problem.rules.hazards[name]._changed(**settings)}
            return lambda level: level._changed(hazards=hazards)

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
        for (which, keep), rest in product((("first", 0), ("last", -1)), (FLOOR, WALL)):
            yield (
                f"only the {which} source of {it} spread",
                partial(_only, FIRST_HAZARD, keep, rest),
            )
        for rest in (FLOOR, WALL):
            yield "the sources spread one after another, not together", partial(_in_turn, rest)


def _of_keys(problem: Problem) -> Changes:
    if not problem.legend.symbols_of("key"):
        return
    doors = range(FIRST_DOOR, 256)
    yield "doors opened without their keys", partial(_recoded, doors, FLOOR)
    yield "doors never opened", partial(_recoded, doors, WALL)
    if problem.rules.goal != "keys" and problem.answer.kind == "moves":
        yield (
            "a key were used up by the door that it opens",
            lambda level: level._changed(keys="spent"),
        )
    if problem.framing.keys_line:
        yield "no keys were held at the start", lambda level: level._changed(holding=())
        yield "keys were never picked up", partial(_recoded, range(FIRST_KEY, FIRST_DOOR), FLOOR)


def _of_goals(problem: Problem) -> Changes:
    if problem.limits.many_exits and problem.answer.kind == "moves":
        for which, keep in (("first", 0), ("last", -1)):
            yield f"only the {which} exit counted", partial(_only, EXIT, keep, FLOOR)
    if problem.rules.goal == "edge":
        yield "a start on the border did not count as being there", _start_is_no_goal
    if "deadline" in problem.framing.header:
        yield (
            "arriving exactly at the deadline were in time",
            lambda level: level._changed(time_limit=(level.rules.time_limit or 0) + 1),
        )


def _recoded(codes: range, code: int, level: Level) -> Level:
    grid = level._grid
    cells = grid.cells.translate(bytes(code if old in codes else old for old in range(256)))
    return Level._of(Grid(cells, grid.width, grid.palette), level._start, level.rules)


def _only(code: int, keep: int, rest: int, level: Level) -> Level:
    cells = level._grid.find(code)
    return level._changed({cell: rest for cell in cells if cell != cells[keep]})


def _with_deadlines(level: Level, ticks: Ticks) -> Level:
    calm = _recoded(range(FIRST_HAZARD, FIRST_KEY), FLOOR, level)
    return Level._of(
        calm._grid, level._start, level.rules, framed_deadlines(ticks, np.ones(level.shape, bool))
    )


def _goal_cells(level: Level) -> NDArray[np.bool_]:
    codes = inner(level._grid.cells, level._grid.width, np.uint8)
    goals: NDArray[np.bool_] = codes == EXIT
    if level.rules.goal == "edge":
        goals[[0, -1]] = goals[:, [0, -1]] = True
    goals &= (codes == FLOOR) | (codes == EXIT)
    return goals


def _retimed(
    level: Level, retime: Callable[[Ticks], Ticks], spare_start: bool, spare_goals: bool
) -> Level:
    ticks = deadlines(level)
    spared = _goal_cells(level) & spare_goals
    spared[level.start] |= spare_start
    return _with_deadlines(level, np.where(spared, ticks, retime(ticks)))


def _safe_exit(level: Level) -> Level:
    return _with_deadlines(level, np.where(_goal_cells(level), NEVER, deadlines(level)))


def _in_turn(rest: int, level: Level) -> Level:
    """Each source takes all that it can reach before the next one starts."""
    sources = level._grid.find(FIRST_HAZARD)
    if len(sources) > 20:
        raise LimitError("too many sources to spread one at a time")
    ticks = np.full(level.shape, NEVER, np.int32)
    for keep in range(len(sources)):
        ticks = np.where(ticks == NEVER, deadlines(_only(FIRST_HAZARD, keep, rest, level)), ticks)
        ticks[level._grid.position(sources[keep])] = 0
    return _with_deadlines(level, ticks)


def _start_is_no_goal(level: Level) -> Level:
    goals = _goal_cells(level)
    goals[level.start] = False
    return level._changed(
        {level._grid.cell((row, column)): EXIT for row, column in np.argwhere(goals).tolist()},
        goal="exit",
    )
