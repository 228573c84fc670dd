"""Opens a map file in whichever format its name says."""

from ..model.level import Level
from ..model.rules import Rules, rules_or_default
from .files import Path, opened, require_path, whole_text
from .maptext import parse


def load(path: Path, rules: Rules | None = None) -> Level:
    """Read a level from a text map."""
    require_path(path)
    return read_map(path, rules_or_default(rules))


def read_map(source: Path | int, rules: Rules) -> Level:
    with opened(source) as file:
        return parse(whole_text(file), rules)
