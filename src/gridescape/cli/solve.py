import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from ..analysis.explanation import Explanation
from ..analysis.story import Story, solve_and_tell, story_of
from ..drawing.picture import Picture, kind_of
from ..drawing.scenes import scene_of_departures, scene_of_story
from ..engine.answers import find_route
from ..engine.departures import find_departures
from ..engine.limits import Limits
from ..engine.rules.world import World
from ..formats.sokoban.lurd import lurd_of
from ..judges.outputs.answers import answer_case
from ..judges.outputs.survey import has_no_route, survey_of
from ..judges.problem import Problem
from ..model.errors import InputError, LimitError
from ..model.level import Level
from .cases import distances_as_json, picture_of_survey, print_survey
from .options import add_level, chosen_level, limits_of, tell_warnings
from .output import finite, print_map, with_outside_explained
from .status import NO, YES

EXAMPLES = """\
  gridescape solve examples/flooded-vault.txt
  gridescape solve level.txt --rules game.toml --picture route.html
  gridescape solve arena.map --start 1,1 --exit 40,38
  gridescape solve input.txt --problem boj5427 --case 3
  echo 'a@A>' | gridescape solve - --json"""


def add_arguments(parser: ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--departures", action="store_true", help="picture the latest departure from every cell"
    )


def run(options: Namespace) -> int:
    if options.picture is not None:
        kind_of(options.picture, still=options.departures)
    elif options.departures:
        raise InputError("--departures chooses what the picture shows. Add --picture OUT.png")
    level, problem = chosen_level(options)
    if not options.json:
        tell_warnings(level)
    world, limits = World(level), limits_of(options)
    if problem and has_no_route(problem, level) and not _wants_departures(options, problem):
        return _show_survey(options, problem, level, limits)
    with limits as solver:
        route = find_route(world, solver)
        lurd = lurd_of(world, route.moves, solver) if route and level.rules.uses_lurd else None
    answer = answer_case(problem.answer, level, limits, options.case or 1) if problem else None
    departures = find_departures(level, limits) if options.departures else None
    # The margin can take far longer than the route, which need not wait for it.
    early = route is not None and not options.json and options.picture is None
    if early:
        _print_outcome(Explanation(route=route), lurd)
    try:
        story = story_of(world, route, limits)
    except LimitError:
        story = Story(Explanation(route=route))
    found, scene = story.explanation, scene_of_story(level, story)
    if options.picture is not None:
        shown = scene if departures is None else scene_of_departures(level, departures)
        Picture(shown).save(options.picture)
    if options.json:
        report = _as_json(found, lurd) | {
            "warnings": list(map(str, level.warnings)),
            "rules": options.rules,
        }
        print(json.dumps(report | ({"answer": answer} if problem else {})))
    else:
        if not early:
            _print_outcome(found, lurd)
        print_map(scene, problem)
        print("", *found.details(), sep="\n")
        if answer is not None:
            print("The judge's answer:", *answer.splitlines()[:2])
    return YES if route else NO


def _wants_departures(options: Namespace, problem: Problem) -> bool:
    if options.departures and problem.answer.question != "count":
        raise InputError("this case has no route, and so no departures. Leave out --departures")
    return bool(options.departures)


def _show_survey(options: Namespace, problem: Problem, level: Level, limits: Limits) -> int:
    survey = survey_of(problem, level, limits)
    answer = answer_case(problem.answer, level, limits, options.case or 1)
    if options.picture is not None:
        # A survey is a still picture. What moves is the route to the nearest item.
        if problem.answer.question == "count" and kind_of(options.picture) != ".png":
            scene = scene_of_story(level, solve_and_tell(World(level), limits))
            Picture(with_outside_explained(scene, problem)).save(options.picture)
        else:
            picture_of_survey(survey).save(options.picture)
    if not options.json:
        print_survey(problem, survey, "", "To see it, use --picture map.png")
        if problem.answer.question != "distances":
            print("The judge's answer:", answer)
        return YES if survey.is_success else NO
    if problem.answer.question == "count":
        # The route is to the nearest item. A start outside the map is at (-1, -1).
        report = _as_json(solve_and_tell(World(level), limits).explanation)
        for event in report["events"] if problem.framing.start == "outside" else ():
            for field in event.keys() & {"cell", "to"}:
                event[field] = [index - 1 for index in event[field]]
    else:
        report = _as_json(Explanation()) | {"escaped": survey.is_success, "complete": True}
        report["distances"] = distances_as_json(survey)
    print(
        json.dumps(
            report | {"warnings": [], "rules": None, "explanation": str(survey), "answer": answer}
        )
    )
    return YES if survey.is_success else NO


def _print_outcome(found: Explanation, lurd: str | None) -> None:
    moves = [f"Moves: {found.route.moves}"] if found.route and found.route.moves else []
    moves += [f"LURD: {lurd}"] if lurd else []
    print(found.headline(), *moves, "", sep="\n", flush=True)


def _events_as_json(found: Explanation) -> Iterator[dict[str, Any]]:
    for event, target in zip(found.events, found.evidence.targets, strict=True):
        yield event._asdict() | ({"to": target} if event.kind in ("push", "portal") else {})


def _as_json(found: Explanation, lurd: str | None = None) -> dict[str, Any]:
    route = found.route
    return {
        "escaped": route is not None,
        "steps": route and route.steps,
        "ticks": route and route.ticks,
        "moves": route and route.moves,
        "reason": found.reason,
        "margin": finite(found.margin),
        "complete": found.margin is not None,
        "events": list(_events_as_json(found)),
        "explanation": str(found),
        "lurd": lurd,
    }
