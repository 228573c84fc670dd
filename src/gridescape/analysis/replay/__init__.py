"""Checks moves against the rules in plain Python. It uses no engine code, so it can check it."""

from ...model.errors import RouteError, counted
from ...model.level import Level, require_level
from ...model.moves import MOVES, read_moves
from ...model.route import Route, played_route
from .dangers import dangers
from .player import Player
from .refusals import IllegalError


def replay(level: Level, moves: str) -> Route:
    """The Route that these moves make.

    Raises RouteError at the first move that breaks a rule, or if they stop short of the goal.

    >>> ge.replay(ge.parse("a@A>"), "LRRR").ticks
    4
    """
    require_level(level)
    moves = read_moves(moves, level.rules.moves, level.rules.uses_lurd)
    player = Player(level)
    illegal: tuple[int, str] | None = None
    try:
        for letter in moves:
            player.make(MOVES[letter])
    except IllegalError as error:
        illegal = len(player.cells), str(error)
    # Nothing that the player does changes a hazard, so deadlines can be checked afterwards.
    if failure := next(dangers(level, player.arrivals), illegal):
        number, cause = failure
        if not number:
            raise RouteError(f"the start {level.start} is not safe: {cause}")
        move = f"move {number} ({moves[number - 1]}) from {player.cells[number - 1]}"
        raise RouteError(f"{move} is illegal: {cause}", number - 1)
    if lacking := player.lacking():
        raise RouteError(
            f"the route stops at {player.cells[-1]} after {counted(len(moves), 'move')}, "
            f"short of the goal: {lacking}",
            len(moves),
        )
    return played_route(level.start, moves, player.tick, tuple(player.landings))
