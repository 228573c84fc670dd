"""The record that describes a judge problem."""

from typing import NamedTuple

from ..formats.legend import Legend
from ..model.roles import Role, read_role
from ..model.rules import DEFAULT_RULES, Rules


class Framing(NamedTuple):
    """How an input is laid out."""

    cases: str = "one"  # or "counted" (a count comes first), or "to-the-end"
    header: tuple[str, ...] = ("height", "width")  # may add "deadline": moves must be fewer
    body: str = "rows"  # or "json-strings", or "json-matrix"
    keys_line: bool = False  # the keys held follow the map, or 0 for none
    start: str = "symbol"  # or "outside" the map, or "corner": top left, with the exit opposite


class Answer(NamedTuple):
    """What is printed for a case."""

    kind: str = "moves"  # or "yes-no", "route", "exits-reached", "margin"
    failure: str = "-1"
    success: str = ""  # for "yes-no" and "route"; for "margin", what stands for infinity
    extra_moves: int = 0


class Limits(NamedTuple):
    """What a legal input respects. Larger ones are still answered."""

    side: tuple[int, int]
    cells: tuple[int, int] = (2, 1_000_000)
    cases: int = 1
    many_exits: bool = False
    paired_keys: bool = False  # the first letters, at least one, each once as key and as door
    walled: bool = False
    seconds: float | None = None
    megabytes: int | None = None


class Problem(NamedTuple):
    id: str
    title: str
    legend: Legend
    limits: Limits
    example: str
    rules: Rules = DEFAULT_RULES
    framing: Framing = Framing()
    answer: Answer = Answer()


class Draft(NamedTuple):
    """One case as it is written."""

    rows: tuple[str, ...]
    holding: str = ""
    deadline: int = 0


def symbols(roles: dict[str, str], keys: str = "") -> Legend:
    """A problem's own symbols, and none of the default ones. Each key's door is its capital."""
    legend = {symbol: read_role(role, DEFAULT_RULES.hazards) for symbol, role in roles.items()}
    legend |= {letter: Role("key", letter) for letter in keys}
    return Legend(legend | {letter.upper(): Role("door", letter) for letter in keys})
