"""A slow solver written straight from the rules. It imports nothing from the package."""

from reference.game import Game, IllegalError, TooLateError
from reference.symbols import COSTS, LANDING, LEGEND, PAIRS, PORTAL, SOURCES

__all__ = [
    "COSTS",
    "LANDING",
    "LEGEND",
    "PAIRS",
    "PORTAL",
    "SOURCES",
    "Game",
    "IllegalError",
    "TooLateError",
]
