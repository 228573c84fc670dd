"""Compares a program's output with the answer, as a judge does."""

from collections.abc import Sequence

from ..analysis.replay import replay
from ..judges.problem import Answer
from ..model.errors import RouteError
from ..model.level import Level, with_settings
from ..model.moves import moves_of
from ..model.route import Route


def first_wrong_case(
    answer: Answer, levels: Sequence[Level], expected: Sequence[str], output: str
) -> int | None:
    """The index of the first case that is answered wrongly. White space does not matter."""
    words, at = output.split(), 0
    for index, (level, right) in enumerate(zip(levels, expected, strict=True)):
        wording, *route = right.split("\n") if answer.question.endswith("route") else [right]
        wanted = wording.split()
        if words[at : at + len(wanted)] != wanted:
            return index
        at += len(wanted)
        if route:
            given = words[at : at + (1 if words[at : at + 1] == ["0"] else 2)]
            if not _is_accepted(answer, level, given, route[1]):
                return index
            at += len(given)
    return len(levels) - 1 if at < len(words) else None


def _is_accepted(answer: Answer, level: Level, words: list[str], shortest: str) -> bool:
    moves, (height, width) = "".join(words[1:]), level.shape
    letters = "".join(move.letter for move in moves_of(level.rules.moves))
    if words[:1] != [str(len(moves))] or moves.strip(letters):
        return False
    if answer.question == "route":
        return len(moves) <= max(height * width, len(shortest)) and _is_safe_route(level, moves)
    try:
        return moves == shortest or replay(level, moves).ticks == replay(level, shortest).ticks
    except RouteError:
        return False


def _is_safe_route(level: Level, moves: str) -> bool:
    """Any safe walk that ends on the border will do, even one that passed along it on its way."""
    (height, width), to_edge = level.shape, level.rules.goal == "edge"
    try:
        replay(with_settings(level, goal="exit") if to_edge else level, moves)
    except RouteError as error:
        row, column = Route(level.start, moves).cells[-1]
        on_border = row in (0, height - 1) or column in (0, width - 1)
        return to_edge and on_border and error.legal_moves == len(moves)
    return True
