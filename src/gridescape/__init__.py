"""The shortest safe way out of a grid with keys, doors, floods and pursuers.

>>> solve(parse("a@A>")).moves
'LRRR'
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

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
    "load": "formats.loading",
    "load_all": "formats.loading",
    "parse": "formats.text.reader",
    "load_rules": "formats.rulesfile",
    "judge": "judges.judging",
    "NEVER": "kernels.cells",
    "GridEscapeError": "model.errors",
    "InputError": "model.errors",
    "LimitError": "model.errors",
    "RouteError": "model.errors",
    "Hazard": "model.hazard",
    "Level": "model.level",
    "Route": "model.route",
    "Rules": "model.rules",
    "Audit": "analysis.audit",
    "audit": "analysis.auditing",
    "Explanation": "analysis.explanation",
    "explain": "analysis.explain",
    "distances": "engine.distances",
    "latest_departure": "engine.departure",
    "replay": "analysis.replay",
    "Picture": "drawing.picture",
    "draw": "drawing.picture",
    "solve_many": "engine.batches",
}

if TYPE_CHECKING:
    from .analysis.audit import Audit
    from .analysis.auditing import audit
    from .analysis.explain import explain
    from .analysis.explanation import Explanation
    from .analysis.replay import replay
    from .drawing.picture import Picture, draw
    from .engine.answers import deadlines, margin, solve
    from .engine.batches import solve_many
    from .engine.departure import latest_departure
    from .engine.distances import distances
    from .formats.loading import load, load_all
    from .formats.rulesfile import load_rules
    from .formats.text.reader import parse
    from .judges.judging import judge
    from .kernels.cells import NEVER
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
