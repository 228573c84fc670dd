"""Opens a map file in whichever format its name says."""

import os

from ..model.level import Level
from ..model.rules import Rules, rules_or_default
from .files import Path, opened, require_path, whole_text
from .maptext import parse

TILED_ENDINGS = (".tmx", ".tmj", ".json")


def load(path: Path, rules: Rules | None = None) -> Level:
    """Read a level from a text map, or from a Tiled .tmx, .tmj or .json map."""
    require_path(path)
    return read_map(path, rules_or_default(rules))


def read_map(source: Path | int, rules: Rules) -> Level:
    if not isinstance(source, int) and os.fspath(source).lower().endswith(TILED_ENDINGS):
        from .tiled.level import read_tiled

        return read_tiled(os.fspath(source), rules)
    with opened(source) as file:
        return parse(whole_text(file), rules)
