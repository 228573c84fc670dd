"""Scenes with no player, which shade each cell by its distance."""

from collections.abc import Sequence

import numpy as np

from ..model.level import Level
from .scenes import Scene


class SurveyScene(Scene):
    """In place of a departure, a cell has its distance, inf if it is merely in reach, or -inf."""


def scene_of_survey(
    level: Level, title: str, notes: Sequence[str], values: Sequence[float]
) -> Scene:
    shaded = np.array(values, np.float64).reshape(level.shape)
    return SurveyScene(level, title, notes, departures=shaded)
