"""What to show for a case that has no single route to draw: its distances, or what is in reach."""

from collections.abc import Iterator, Sequence
from itertools import compress
from math import inf
from typing import NamedTuple

from ...engine.answers import reached_cells
from ...engine.limits import Limits
from ...engine.rules.hazards import NEVER
from ...engine.rules.world import World
from ...model.errors import counted, printable
from ...model.grid import Position
from ...model.hazard import Hazard
from ...model.level import Level, layout_of, with_settings
from ..inputs.levels import LayeredLevel, layers_of, without_ring
from ..problem import FIELD_QUESTIONS, SOURCE, Problem
from .fields import field_of, value_of_field

_MOST_LISTED = 12


class Survey(NamedTuple):
    """For each cell of `level`, row by row, `values` has its distance, or -inf if it is not
    reached, or inf if it is reached and the distance is of no interest.
    """

    level: Level  # the map as the input has it
    layers: int
    values: Sequence[float]
    is_success: bool
    headline: str
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        return "\n".join([self.headline, *self.notes])


def has_no_route(problem: Problem, level: Level) -> bool:
    is_about_cells = problem.answer.question in (*FIELD_QUESTIONS, "count")
    return is_about_cells or level.start is None or isinstance(level, LayeredLevel)


def survey_of(problem: Problem, level: Level, limits: Limits) -> Survey:
    if problem.answer.question == "count":
        return _of_reach(problem, level, limits)
    if level.start is None and problem.framing.start != "none":
        nowhere = [-inf] * (level.shape[0] * level.shape[1])
        return Survey(level, layers_of(level), nowhere, False, "No route: the start is a wall.")
    return _of_distances(problem, level, limits)


def _of_distances(problem: Problem, level: Level, limits: Limits) -> Survey:
    answer, layout, layers = problem.answer, layout_of(level), layers_of(level)
    with limits as solver:
        field = field_of(answer, level, solver)

    def place(cell: int) -> str:
        row, column = divmod(cell, layout.width)
        layer, row = divmod(row, layout.height // layers)
        return f"{row, column}" + (f" of layer {layer}" if isinstance(level, LayeredLevel) else "")

    values = [-inf if distance == NEVER else distance for distance in field]
    floor = layout.mask(lambda role: role.kind != "wall")
    missed = [cell for cell in compress(range(len(field)), floor) if field[cell] == NEVER]
    greatest = max(values)
    value = 0 if answer.question == "distances" else value_of_field(answer, level, field)
    notes = []
    if level.start is not None:
        headline = f"Escaped in {counted(int(value), 'move')}." if value is not None else ""
        notes.append("The numbers are distances from the start.")
    elif greatest == -inf:
        headline = "There is no source." if missed else "There is nothing to reach."
    else:
        origin = place(values.index(0)) if answer.question == "diameter" else "the nearest source"
        far = place(values.index(greatest))
        headline = f"The greatest distance is {greatest:,}."
        notes.append(f"That is from {origin} to {far}.")
    if missed and answer.question in ("farthest", "distances"):
        never = f"Never reached: {_listed(list(map(place, missed[:_MOST_LISTED])), len(missed))}."
        notes.append(never)
        if value is None:
            headline, notes = "Some floor is never reached.", [headline, *notes]
    # Pictures draw a source as that of a hazard, which the rules must then know.
    shown = with_settings(level, hazards={SOURCE.name: Hazard(speed=0)})
    return Survey(
        shown, layers, values, value is not None, headline or "No route: walled off.", notes
    )


def _of_reach(problem: Problem, level: Level, limits: Limits) -> Survey:
    world = World(level)
    with limits as solver:
        reached = world.grid.without_frame(reached_cells(world, solver))
    if problem.framing.start == "outside":
        width = level.shape[1]
        rows = (
            reached[at + 1 : at + width - 1] for at in range(width, len(reached) - width, width)
        )
        level, reached = without_ring(level), b"".join(rows)
    layout = layout_of(level)

    def is_reached(cell: Position) -> bool:
        return bool(reached[cell[0] * layout.width + cell[1]])

    items = level.find("exit")
    missed = [cell for cell in items if not is_reached(cell)]
    notes = [f"Out of reach: {_listed(missed, len(missed))}."] if missed else []
    key_roles = (role for role in layout.counts() if role.kind == "key")
    had = {role.name for role in key_roles if any(map(is_reached, layout.find(role)))}
    had.update(level.rules.holding)
    for role in layout.counts():
        if missed and role.kind == "door" and role.name not in had:
            doors, keys = layout.find(role), level.find(f"key {role.name}")
            cause = f"at {keys[0]} is out of reach" if keys else "is missing from the map"
            notes.append(
                f"Door {role.name} at {_listed(doors, len(doors))} stays shut: its key {cause}."
            )
    headline = f"{len(items) - len(missed):,} of {counted(len(items), 'item')} can be reached."
    values = [inf if is_in else -inf for is_in in reached]
    return Survey(level, 1, values, len(missed) < len(items), headline, list(map(printable, notes)))


def _listed(places: Sequence[object], total: int) -> str:
    rest = f" and {total - _MOST_LISTED:,} more" if total > _MOST_LISTED else ""
    return ", ".join(map(str, places[:_MOST_LISTED])) + rest


def survey_lines(problem: Problem, survey: Survey) -> Iterator[str]:
    """The map, with its distances or in its own symbols, and a key to the marks."""
    layout, values = layout_of(survey.level), survey.values
    symbol_of = {role: symbol for symbol, role in problem.symbols.items()}
    is_reach = problem.answer.question == "count"

    def mark(row: int, column: int) -> str:
        role, value = layout.role((row, column)), values[row * layout.width + column]
        if not is_reach:
            return "#" if role.kind == "wall" else "·" if value == -inf else str(value)
        if (row, column) == survey.level.start:
            return problem.spelled(problem.legend.starts) or "@"
        return "░" if value == inf and role.kind == "floor" else symbol_of.get(role, ">")

    rows = [[mark(row, column) for column in range(layout.width)] for row in range(layout.height)]
    used = {text for row in rows for text in row}
    room, height = max(map(len, used)), layout.height // survey.layers
    for number, row in enumerate(rows):
        if survey.layers > 1 and number % height == 0:
            yield f"layer {number // height}"
        yield " ".join(text.rjust(room) for text in row)
    meanings = {"░": "can be reached"} if is_reach else {"#": "wall", "·": "never reached"}
    if key := [f"{text} {meaning}" for text, meaning in meanings.items() if text in used]:
        yield "   ".join(key)
