"""The ways in which people misread a problem, each as a change to the case or to its answer."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product, starmap
from typing import Any, NamedTuple, get_args

import numpy as np

from ...engine.limits import Limits
from ...engine.rules.hazards import NEVER
from ...judges.inputs.levels import LayeredLevel, layered, level_of
from ...judges.outputs.answers import Value, value_of, with_extras, worded
from ...judges.problem import SOURCE, Answer, Draft, Problem
from ...model.hazard import Hazard
from ...model.level import Level, with_settings
from ...model.role import Role
from . import mutations, wrong_searches

_FLOOR, _WALL = Role("floor"), Role("wall")
_ENDS = (("first", 0), ("last", -1))
_FIRST_TIMED = "only the first source got time 0"
_IN_TURN = "the sources spread one after another, not together"


class Misreading(NamedTuple):
    """`belief` completes "The program answers as if ...". The rest is what it does differently."""

    belief: str
    change: Callable[[Level], Level] | None = None
    answer: Answer | None = None
    redraft: Callable[[Draft], Draft] | None = None
    search: Callable[[Level], Value] | None = None

    def level_for(self, problem: Problem, draft: Draft, level: Level) -> Level:
        if self.redraft:
            return level_of(problem, self.redraft(draft))
        changed = self.change(level) if self.change and _can_begin(problem, level) else level
        return layered(changed, level.layers) if isinstance(level, LayeredLevel) else changed

    def answer_to(self, problem: Problem, changed: Level, limits: Limits, number: int = 1) -> str:
        answer = self.answer or problem.answer
        if self.search and _can_begin(problem, changed):
            return worded(answer, with_extras(answer, changed, self.search(changed)), number)
        return worded(answer, value_of(answer, changed, limits), number)


def _can_begin(problem: Problem, level: Level) -> bool:
    """False if a wall lies where the player would start."""
    return level.start is not None or problem.framing.start == "none"


def misreadings_of(problem: Problem) -> list[Misreading]:
    """Several may share a belief, as programs that hold it differ in details."""
    families = (_of_hazards, _of_sources, _of_keys, _of_goals, _of_moves, _of_counting)
    found = [wrong for family in families for wrong in family(problem)]
    hazards = [problem.rules.hazards.get(role.name) for role in problem.symbols.values()]
    if problem.legend.symbols_of("wall") and not any(h and "walls" in h.crosses for h in hazards):
        return found
    # With nothing to stop the first source, it leaves the others nothing, so no input can tell.
    either = f"only the first source spread, or {_IN_TURN}"
    is_alike = re.compile(rf"{_IN_TURN}|only the first source( of .*)? spread").fullmatch
    return [wrong._replace(belief=either) if is_alike(wrong.belief) else wrong for wrong in found]


def _ruled(belief: str, **settings: Any) -> Misreading:
    return Misreading(belief, lambda level: with_settings(level, **settings))


def _of_hazards(problem: Problem) -> Iterator[Misreading]:
    for role in dict.fromkeys(problem.legend.symbols.values()):
        if role.kind == "hazard" and role != SOURCE:
            for belief, change in _of_hazard(problem, role.name):
                yield Misreading(belief, change)


def _of_hazard(problem: Problem, name: str) -> Iterator[tuple[str, Callable[[Level], Level]]]:
    hazard = problem.rules.hazards[name]
    it = "the " + ("monster" if name == "ghost" and not hazard.crosses else name)

    def ruled(**settings: Any) -> Callable[[Level], Level]:
        hazards = {**problem.rules.hazards, name: Hazard(**settings).over(hazard)}
        return lambda level: with_settings(level, hazards=hazards)

    late = f"a tie with {it} were safe, or {it} started a tick late"
    yield late, ruled(delay=hazard.delay + 1)
    if hazard.exit == "tie":
        yield late, ruled(delay=hazard.delay + 1, exit="deadly")
    if "walls" in hazard.crosses:
        yield f"walls stopped {it}", ruled(crosses=[])
    else:
        yield f"{it} crossed walls", ruled(crosses=["walls"])
    if problem.rules.goal == "exit":
        if hazard.exit == "dry":
            for rule in ("deadly", "tie"):
                yield f"{it} entered the exit", ruled(exit=rule)
            deadly = ruled(exit="deadly")
            yield (
                f"{it} passed through the exit",
                lambda level: mutations.make_exits_safe(deadly(level)),
            )
        elif hazard.exit == "tie":
            yield "a tie on the exit lost", ruled(exit="deadly")
        else:
            yield "a tie on the exit won", ruled(exit="tie")
        if hazard.exit != "dry":
            yield f"{it} never entered the exit", ruled(exit="dry")
    for (which, keep), rest in product(_ENDS, (_FLOOR, _WALL)):
        yield (
            f"only the {which} source of {it} spread",
            partial(mutations.keep_one, "hazard", keep, rest),
        )
    if problem.legend.symbols_of("key") or problem.legend.symbols_of("door"):
        return  # the rest rebuild the level from its walls and deadlines
    for spare_start, spare_goals in product((False, True), repeat=2):
        spared = partial(mutations.retime, spare_start=spare_start, spare_goals=spare_goals)
        if spare_start and problem.answer.question == "margin":
            yield late, partial(spared, change=lambda ticks: ticks + (ticks != NEVER))
        yield (
            f"the cell being left were deadly, or {it} started a tick early",
            partial(spared, change=lambda ticks: ticks - (ticks != NEVER)),
        )
        yield (
            f"cells that {it} never reaches were lost from the start, "
            "as when never is stored as 0 or -1",
            partial(spared, change=lambda ticks: np.where(ticks == NEVER, -1, ticks)),
        )
    if hazard.speed != 1 or hazard.delay or hazard.diagonal:
        return
    stops = ["wall"] * ("walls" not in hazard.crosses) + ["exit"] * (hazard.exit == "dry")
    for belief, spread in _faulty_spreads(stops):
        for sources_bar in (False, True):
            yield belief, partial(mutations.spread_by, spread, hazard.exit == "tie", sources_bar)


def _faulty_spreads(stops: list[str]) -> Iterator[tuple[str, Callable[[Level], list[int]]]]:
    for barred in (stops, [*stops, "hazard"]):
        yield _IN_TURN, partial(wrong_searches.sources_in_turn, stops=barred)
        yield _FIRST_TIMED, partial(wrong_searches.first_source_timed, stops=barred, others=None)
    late = partial(wrong_searches.first_source_timed, stops=stops, others=1)
    yield f"{_FIRST_TIMED}, and the others time 1", late


def _of_sources(problem: Problem) -> Iterator[Misreading]:
    answer = problem.answer
    if SOURCE not in problem.legend.symbols.values():
        return

    def spreading(belief: str, spread: Callable[[Level], list[int]]) -> Misreading:
        return Misreading(belief, search=partial(wrong_searches.value_of_spread, spread, answer))

    if problem.limits.counts.get(problem.legend.symbols_of("hazard")) != (1, 1):
        for (which, keep), rest in product(_ENDS, (_FLOOR, _WALL)):
            change = partial(mutations.keep_one, "hazard", keep, rest)
            yield Misreading(f"only the {which} source spread", change)
        for which, keep in _ENDS:
            spread = partial(wrong_searches.one_source, keep=keep)
            yield spreading(f"only the {which} source spread", spread)
        yield from starmap(spreading, _faulty_spreads(["wall"]))
    if not problem.legend.symbols_of("wall"):
        return
    yield Misreading("walls did not stop the spread", partial(mutations.recast, "wall", _FLOOR))
    belief = "cells that are never reached were at distance 0"
    yield spreading(belief, partial(wrong_searches.unreached_as_zero, answer))
    if answer.question == "distances":
        belief = "walls counted as never reached"
        yield Misreading(belief, answer=answer._replace(wall=answer.failure))


def _of_keys(problem: Problem) -> Iterator[Misreading]:
    symbols_of, goal = problem.legend.symbols_of, problem.rules.goal
    if symbols_of("key") and symbols_of("door"):
        yield Misreading(
            "doors opened without their keys", partial(mutations.recast, "door", _FLOOR)
        )
        yield Misreading("doors never opened", partial(mutations.recast, "door", _WALL))
        if problem.answer.question == "shortest" and problem.rules.keys == "kept":
            used_up = "a key were used up by the door that it opens"
            yield Misreading(used_up, search=wrong_searches.keys_taken_by_doors)
            if goal != "keys" and symbols_of("wall"):
                yield _ruled(used_up, keys="spent")
    if problem.framing.has("keys"):
        yield _ruled("no keys were held at the start", holding=())
        yield Misreading("keys were never picked up", partial(mutations.recast, "key", _FLOOR))
    if problem.framing.start == "outside" and symbols_of("door"):
        belief = "a key on the border did not reopen the doors that were met before it"
        scans = get_args(wrong_searches.Scan)
        for scan, marks, reopens in product(scans, (False, True), (False, True)):
            search = partial(
                wrong_searches.border_keys_reopen_nothing,
                scan=scan,
                marks_doors=marks,
                second_key_reopens=reopens,
            )
            yield Misreading(belief, search=search)
    if goal == "keys-then-exit" and problem.answer.question == "shortest":
        names = [problem.legend.symbols[symbol].name for symbol in symbols_of("key")]
        yield _ruled(
            f"the exit could be taken without the {'keys' if names[1:] else names[0]}", goal="exit"
        )
        if len(names) == 1 and not symbols_of("door"):
            belief = f"the exit could not be crossed on the way to the {names[0]}"
            yield Misreading(belief, search=wrong_searches.exit_shut_until_the_key)


def _of_goals(problem: Problem) -> Iterator[Misreading]:
    framing, limits, exits = problem.framing, problem.limits, problem.legend.symbols_of("exit")
    if framing.start == "symbol" and limits.counts.get(exits, (1, 1))[1] > 1:
        for which, keep in _ENDS:
            yield Misreading(
                f"only the {which} exit counted", partial(mutations.keep_one, "exit", keep, _FLOOR)
            )
    if problem.rules.goal == "edge":
        yield Misreading(
            "a start on the border did not count as being there", mutations.rule_out_start_as_goal
        )
    if framing.has("deadline"):
        belief = "arriving exactly at the deadline were in time"
        yield Misreading(belief, redraft=partial(mutations.shift_number, "deadline", 1))
    if framing.has("time_limit"):
        belief = "arriving exactly at the time limit were too late"
        yield Misreading(belief, redraft=partial(mutations.shift_number, "time_limit", -1))
    if framing.has("deadline") or framing.has("time_limit"):
        yield _ruled("there were no limit on the time", time_limit=None)
    if framing.start == "corner" and set(problem.legend.symbols_of("wall")) & set(limits.corners):
        floor = problem.legend.symbols_of("floor")[0]
        yield Misreading(
            "a wall on the first cell did not matter",
            redraft=lambda draft: draft._replace(rows=(floor + draft.rows[0][1:], *draft.rows[1:])),
        )
    if framing.map == "spaced" and framing.has("width"):
        yield Misreading(
            "the height and the width were the other way round",
            redraft=mutations.swap_height_and_width,
        )


def _of_moves(problem: Problem) -> Iterator[Misreading]:
    rules, framing = problem.rules, problem.framing
    for name, noun in (("breaks", "wall could be broken"), ("jumps", "knight move were allowed")):
        if framing.has(name):
            for words, shift in (("fewer", -1), ("more", 1)):
                yield Misreading(
                    f"one {words} {noun}", redraft=partial(mutations.shift_number, name, shift)
                )
        if framing.has(name) or getattr(rules, name):
            yield _ruled(f"no {noun}", **{name: 0})
            yield _ruled(f"there were no limit on {name}", **{name: NEVER})
    if {"straight", "diagonal"} <= set(rules.moves):
        straight = [kind for kind in rules.moves if kind != "diagonal"]
        yield _ruled("there were no diagonal moves", moves=straight)
        if problem.legend.symbols_of("wall") and rules.corners == "cut":
            yield _ruled("a diagonal move could not pass a wall's corner", corners="solid")
        elif problem.legend.symbols_of("wall"):
            yield _ruled("a diagonal move could pass a wall's corner", corners="cut")
    if framing.has("layers"):
        yield Misreading(
            "no move led from one of the layers to another",
            search=partial(wrong_searches.in_one_layer, problem.answer),
        )
    is_plain = not (rules.unusual_settings() or framing.has("breaks") or framing.has("layers"))
    only_ground = {role.kind for role in problem.legend.symbols.values()} <= {"floor", "wall"}
    is_shortest = problem.answer.question == "shortest"
    if framing.start == "corner" and is_shortest and is_plain and only_ground:
        yield Misreading("moves went only right and down", search=wrong_searches.right_and_down)


def _of_counting(problem: Problem) -> Iterator[Misreading]:
    answer, turn = problem.answer, problem.rules.ticks["turn"]
    if answer.question == "count" and answer.failure != answer.success.replace("{answer}", "0"):
        belief = f"none were written as 0, not {answer.failure}"
        yield Misreading(belief, answer=answer._replace(failure=answer.success))
    if answer.question in ("farthest", "diameter"):
        belief = "distances were counted in cells, not moves"
        yield Misreading(belief, search=partial(wrong_searches.one_more, answer))
    if answer.question != "shortest":
        return
    if answer.extra_moves:
        yield Misreading(
            "the step off the map did not count", answer=answer._replace(extra_moves=0)
        )
    elif turn:
        yield Misreading("the first move were a turn", answer=answer._replace(extra_moves=turn))
    else:
        if any(role.cost != 1 for role in problem.legend.symbols.values()):
            belief = f"the start's own cost {'did not count' if answer.counts_start else 'counted'}"
        elif answer.counts_start:
            belief = "moves were counted, not the cells on the route"
        else:
            belief = "the cells on the route were counted, not the moves"
        yield Misreading(belief, answer=answer._replace(counts_start=not answer.counts_start))
