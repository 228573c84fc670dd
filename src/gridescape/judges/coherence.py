"""Refuses a problem whose entries are each valid, but do not fit together.

Nothing that a file asks for may be ignored in silence, as its judge would then be wrong.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.grid import MAX_CELLS
from ..model.map_warning import near_miss, near_misses
from ..model.role import REACTING
from ..model.settings import SettingError
from .problem import FIELD_QUESTIONS, POSITIONS, ROUTE_BOUNDS, SOURCE, Answer, Problem


class _Flaw(NamedTuple):
    message: str
    path: tuple[str, ...]


def check_coherence(problem: Problem) -> None:
    for flaws in (_of_lines, _of_symbols, _of_names, _of_question, _of_limits, _of_function):
        for message, path in flaws(problem):
            raise SettingError(message, *path)


def _of_lines(problem: Problem) -> Iterator[_Flaw]:
    framing, path = problem.framing, ("input", "lines")
    words = [name for line in framing.lines for name in line]
    for line in framing.lines:
        for name in line:
            if words.count(name) > 1:
                yield _Flaw(f"lines has {name} twice. Keep one", path)
            if name in ("map", "keys") and len(line) > 1:
                yield _Flaw(f'"{name}" must be a line of its own', path)
    before = words[: words.index("map")] if "map" in words else words
    sizes = {"height", "width", "side"}.intersection(words)
    if framing.is_json:
        if words[:1] != ["map"] or set(words[1:]) - {*ROUTE_BOUNDS, *POSITIONS}:
            yield _Flaw('a JSON input is "map" and then numbers other than its size', path)
    elif words != ["map"] and (sizes not in ({"height", "width"}, {"side"}) or sizes - set(before)):
        yield _Flaw('lines must give "height" and "width", or "side", before the map', path)
    if "layers" in words and "layers" not in before:
        yield _Flaw('"layers" must come before the map', path)
    if framing.cases != "one" and not sizes:
        yield _Flaw("several cases need a line that gives each one's size", ("input", "cases"))
    if framing.cases == "until-zeros" and not sizes.intersection(framing.lines[0]):
        yield _Flaw("a case's first line must give its size, which is never 0", path)
    if {"deadline", "time_limit"} <= set(words):
        yield _Flaw('give "deadline" or "time_limit", not both', path)
    positions = set(POSITIONS).intersection(words)
    if positions != (set(POSITIONS) if framing.start == "numbers" else set()):
        yield _Flaw(f'start = "numbers" goes with all of {", ".join(POSITIONS)}', path)
    if "map" not in words and framing.start not in ("numbers", "corner"):
        yield _Flaw('lines has no "map". Add it', path)
    if "jumps" in words and "knight" not in problem.rules.moves:
        yield _Flaw('"jumps" limits knight moves. Add "knight" to moves in [rules]', path)


def _of_symbols(problem: Problem) -> Iterator[_Flaw]:
    framing, symbols_of, path = problem.framing, problem.legend.symbols_of, ("symbols",)
    if not symbols_of("floor"):
        yield _Flaw('no symbol is "floor". Add one', path)
    if len(symbols_of("start")) != (framing.start == "symbol"):
        amount = "exactly one" if framing.start == "symbol" else "no"
        yield _Flaw(f'with start = "{framing.start}", {amount} symbol must be "start"', path)
    is_placed = framing.start in ("corner", "numbers", "none")
    if not is_placed and problem.rules.goal.endswith("exit") and not symbols_of("exit"):
        yield _Flaw('no symbol is "exit" or "item". Add one, or choose a goal in [rules]', path)
    if framing.start == "first-exit" and len(symbols_of("exit")) != 1:
        yield _Flaw('with start = "first-exit", exactly one symbol must be "exit"', path)
    if (framing.has("keys") or problem.rules.goal.startswith("keys")) and not symbols_of("key"):
        yield _Flaw("the input or the goal has keys, but no symbol is a key", path)
    grounds = {role.ground.kind for role in problem.symbols.values()}
    if problem.rules.goal == "plates" and "plate" not in grounds:
        yield _Flaw('the goal is "plates", but no symbol is a plate', path)
    for symbol, role in problem.symbols.items():
        if role.kind == "key" and framing.has("keys") and (symbol[1:] or symbol in '0,;"'):
            message = f'"{symbol}" cannot be written in a line of "keys". Use a letter'
            yield _Flaw(message, (*path, symbol))
        if len(symbol) > 1 and framing.map not in ("spaced", "json-matrix"):
            message = f'a symbol as long as "{symbol}" needs map = "spaced" or "json-matrix"'
            yield _Flaw(message, (*path, symbol))
        is_number = symbol.isascii() and symbol.removeprefix("-").isdigit()
        if framing.map == "json-matrix" and not (is_number and str(int(symbol)) == symbol):
            yield _Flaw(f'"{symbol}" in a JSON matrix must be a whole number', (*path, symbol))


def _of_names(problem: Problem) -> Iterator[_Flaw]:
    if "near-miss" not in problem.rules.allow:
        advice = 'If it is meant as it is, put allow = ["near-miss"] in [rules]'
        for entry, meant in near_misses(problem.symbols.values(), problem.rules).items():
            yield _Flaw(f"{near_miss(entry, meant)}. {advice}", ("rules", entry.section))


def _of_question(problem: Problem) -> Iterator[_Flaw]:
    framing, answer, path = problem.framing, problem.answer, ("output", "question")
    question, roles = answer.question, set(problem.legend.symbols.values())
    roles |= {role.ground for role in roles}
    settings = {*problem.rules.unusual_settings(), *filter(framing.has, (*ROUTE_BOUNDS, "keys"))}
    settings.discard("allow")
    is_field, usual = question in FIELD_QUESTIONS, Answer()
    if is_field != (framing.start == "none"):
        message = f'start = "none" goes with the questions {", ".join(FIELD_QUESTIONS)}'
        yield _Flaw(message, ("input", "start"))
    if (SOURCE in roles) != (question in ("farthest", "distances")):
        yield _Flaw('a symbol that is "source" goes with "farthest" or "distances"', path)
    if framing.start == "outside" and question != "count":
        yield _Flaw('start = "outside" goes with the question "count"', path)
    if is_field or framing.has("layers"):
        what = "a map with layers" if framing.has("layers") else f'the question "{question}"'
        known = {"floor", "wall"} if is_field else {"floor", "wall", "start", "exit"}
        extra = sorted(str(role) for role in roles - {SOURCE} if role.kind not in known)
        extra += sorted(settings - (set() if framing.has("layers") else {"moves", "corners"}))
        if question == "diameter":
            extra += sorted(str(role) for role in roles if role.cost != 1)
        if extra:
            yield _Flaw(f"{what} cannot have {extra[0]}", path)
    if framing.has("layers") and (
        question not in ("shortest", "yes-no", "farthest")
        or framing.start not in ("symbol", "corner", "none")
    ):
        message = 'layers take "shortest" or "yes-no" from a symbol or a corner, or "farthest"'
        yield _Flaw(message, path)
    if question == "count":
        extra = sorted(settings - {"moves", "corners", "holding"} - {"keys"})
        extra += ["spent keys"] * (problem.rules.keys == "spent")
        barred = ("hazard", "one-way", "portal", "crate", *REACTING)
        extra += sorted(str(role) for role in roles if role.kind in barred)
        if extra:
            yield _Flaw(f'the question "count" cannot have {extra[0]}', path)
    for name, owner in (
        ("counts_start", "shortest"),
        ("extra_moves", "shortest"),
        ("unlimited", "margin"),
        ("wall", "distances"),
    ):
        if question != owner and getattr(answer, name) != getattr(usual, name):
            yield _Flaw(f'{name} goes with the question "{owner}"', ("output", name))
    is_worded = question == "yes-no" or answer.is_route
    if is_worded == ("{answer}" in answer.success):
        verb = "cannot" if is_worded else "must"
        yield _Flaw(f'for "{question}", success {verb} hold {{answer}}', ("output", "success"))
    if question != "count" and "{answer}" in answer.failure:
        yield _Flaw("failure cannot hold {answer}, as there is none", ("output", "failure"))


def _of_limits(problem: Problem) -> Iterator[_Flaw]:
    limits = problem.limits
    fewest, most = limits.range_of("layers", 0) if problem.framing.has("layers") else (1, 1)
    if fewest < 1:
        yield _Flaw("layers must be at least 1", ("limits", "layers"))
    if "deadline" in limits.numbers and limits.numbers["deadline"][0] < 1:
        yield _Flaw("deadline must be at least 1", ("limits", "deadline"))
    largest = min(limits.side[1] ** 2 * most, limits.cells[1])
    if largest > MAX_CELLS:
        yield _Flaw(f"a map may have at most {MAX_CELLS:,} cells", ("limits", "layers"))
    if max(limits.side[0] ** 2 * fewest, limits.cells[0]) > largest:
        yield _Flaw("no map has both these sides and these cells", ("limits", "cells"))


def _of_function(problem: Problem) -> Iterator[_Flaw]:
    if problem.function is None:
        return
    framing, path = problem.framing, ("function", "parameters")
    if not framing.is_json:
        yield _Flaw('a function takes map = "json-strings" or "json-matrix"', ("function",))
    maps = ("int[][]",) if framing.map == "json-matrix" else ("string[]", "char[][]")
    numbers = sum(map(len, framing.lines)) - 1
    types = [parameter.type for parameter in problem.function.parameters]
    if not types or types[0] not in maps or types[1:] != ["int"] * numbers:
        yield _Flaw(f"the input gives {', '.join([maps[0]] + ['int'] * numbers)}", path)
