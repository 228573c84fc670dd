"""The shortest safe way out of a grid with keys, doors, floods and pursuers.

>>> solve(parse("a@A>")).moves
'LRRR'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import migrations

__version__ = "0.1.0"

migrations.stand_in_for_old_modules()

__all__ = [
    "NEVER",
    "Audit",
    "Explanation",
    "GridEscapeError",
    "Hazard",
    "InputError",
    "Level",
    "LimitError",
    "Picture",
    "Route",
    "RouteError",
    "Rules",
    "audit",
    "deadlines",
    "distances",
    "draw",
    "explain",
    "judge",
    "latest_departure",
    "load",
    "load_all",
    "load_rules",
    "margin",
    "parse",
    "replay",
    "solve",
    "solve_many",
]

# Each waits for its first use, so that answering a judge's input starts quickly.
_LATER = {
    "deadlines": "engine.answers",
    "margin": "engine.answers",
    "solve": "engine.answers",
    "load": "formats.map_file",
    "load_all": "formats.map_file",
    "parse": "formats.text.reader",
    "load_rules": "formats.rules_file",
    "judge": "judges.judge",
    "NEVER": "kernels.arrays.cells",
    "GridEscapeError": "model.errors",
    "InputError": "model.errors",
    "LimitError": "model.errors",
    "RouteError": "model.errors",
    "Hazard": "model.hazard",
    "Level": "model.level",
    "Route": "model.route",
    "Rules": "model.rules",
    "Audit": "analysis.audit",
    "audit": "analysis.examination",
    "Explanation": "analysis.explanation",
    "explain": "analysis.story",
    "distances": "engine.distances",
    "latest_departure": "engine.departures",
    "replay": "analysis.replay",
    "Picture": "drawing.picture",
    "draw": "drawing.picture",
    "solve_many": "engine.batches",
}

if TYPE_CHECKING:
    from .analysis.audit import Audit
    from .analysis.examination import audit
    from .analysis.explanation import Explanation
    from .analysis.replay import replay
    from .analysis.story import explain
    from .drawing.picture import Picture, draw
    from .engine.answers import deadlines, margin, solve
    from .engine.batches import solve_many
    from .engine.departures import latest_departure
    from .engine.distances import distances
    from .formats.map_file import load, load_all
    from .formats.rules_file import load_rules
    from .formats.text.reader import parse
    from .judges.judge import judge
    from .kernels.arrays.cells import NEVER
    from .model.errors import GridEscapeError, InputError, LimitError, RouteError
    from .model.hazard import Hazard
    from .model.level import Level
    from .model.route import Route
    from .model.rules import Rules
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_LATER[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
