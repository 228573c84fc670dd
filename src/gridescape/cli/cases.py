"""Shows one case of a problem: by its route or, where it has none to draw, by a survey."""

from math import inf
from typing import Any

from ..analysis.story import solve_and_tell
from ..drawing.picture import Picture
from ..drawing.scenes import scene_of_story, scene_of_survey
from ..engine.limits import Limits
from ..engine.rules.world import World
from ..judges.outputs.survey import Survey, has_no_route, survey_lines, survey_of
from ..judges.problem import Problem
from ..model.level import Level
from .output import print_map

_MOST_ROWS, _MOST_COLUMNS = 200, 100


def print_case(problem: Problem, level: Level, lead: str, advice: str) -> None:
    """`lead` goes before the headline, and `advice` in place of a map that is too large."""
    if has_no_route(problem, level):
        print_survey(problem, survey_of(problem, level, Limits()), lead, advice)
        return
    story = solve_and_tell(World(level), Limits())
    print(f"{lead}{story.explanation.headline()}\n")
    print_map(scene_of_story(level, story), problem, advice)
    print("", *story.explanation.details(), sep="\n")


def picture_of_case(problem: Problem, level: Level) -> Picture:
    if has_no_route(problem, level):
        return picture_of_survey(survey_of(problem, level, Limits()))
    return Picture(scene_of_story(level, solve_and_tell(World(level), Limits())))


def picture_of_survey(survey: Survey) -> Picture:
    stacking = ["Each layer is drawn below the one before."] if survey.layers > 1 else []
    title, notes = survey.headline.rstrip("."), [*survey.notes, *stacking]
    return Picture(scene_of_survey(survey.level, title, notes, survey.values))


def print_survey(problem: Problem, survey: Survey, lead: str, advice: str) -> None:
    print(f"{lead}{survey.headline}\n")
    height, width = survey.level.shape
    if height > _MOST_ROWS or width > _MOST_COLUMNS:
        print(f"The map is {height:,} x {width:,}, too large to show here. {advice}")
    else:
        print(*survey_lines(problem, survey), sep="\n")
    print("", *survey.notes, sep="\n")


def distances_as_json(survey: Survey) -> list[Any]:
    """By row, and by layer if there are several. JSON has no infinity."""
    values = [None if value == -inf else value for value in survey.values]
    height, width = survey.level.shape
    rows = [values[at : at + width] for at in range(0, len(values), width)]
    step = height // survey.layers
    return rows if survey.layers == 1 else [rows[at : at + step] for at in range(0, height, step)]
