"""Compares a program's output with the answer, as a judge does."""

from collections.abc import Sequence

from ..analysis.replay import replay
from ..judges.problem import Answer
from ..model.errors import RouteError
from ..model.level import Level, with_settings
from ..model.route import Route


def first_wrong_case(
    answer: Answer, levels: Sequence[Level], expected: Sequence[str], output: str
) -> int | None:
    """The index of the first case that is answered wrongly. White space does not matter."""
    words = output.split()
    for index, (level, right) in enumerate(zip(levels, expected, strict=True)):
        if answer.kind == "route" and right != answer.failure:
            length = 2 if words[1:2] == ["0"] else 3
            accepted = words[:1] == [answer.success] and _is_safe_route(level, words[1:length])
        else:
            length, accepted = 1, words[:1] == [right]
        if not accepted:
            return index
        del words[:length]
    return len(levels) - 1 if words else None


def _is_safe_route(level: Level, words: list[str]) -> bool:
    """Any safe walk that ends on a goal will do, even one that passed another on its way."""
    moves, (height, width) = "".join(words[1:]), level.shape
    if words[:1] != [str(len(moves))] or moves.strip("UDLR") or len(moves) > height * width:
        return False
    to_edge = level.rules.goal == "edge"
    try:
        replay(with_settings(level, goal="exit") if to_edge else level, moves)
    except RouteError as error:
        row, column = Route(level.start, moves).cells[-1]
        on_border = row in (0, height - 1) or column in (0, width - 1)
        return to_edge and on_border and error.legal_moves == len(moves)
    return True
