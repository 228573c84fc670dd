"""Makes a Problem of the entries of a problem file, or says which one is wrong."""

import re
from collections.abc import Collection, Mapping
from itertools import takewhile
from math import inf
from typing import Any, cast, get_args

from ..formats.text.legend import Legend
from ..model.errors import InputError, quoted, unknown
from ..model.role import Role, read_role
from ..model.rules import DEFAULT_RULES, Rules
from ..model.settings import SettingError, choice, flag, names, table, whole_number
from . import problem as records
from .problem import (
    FIELD_QUESTIONS,
    POSITIONS,
    ROUTE_BOUNDS,
    SIZES,
    SOURCE,
    UNBOUNDED,
    Answer,
    Constraints,
    Framing,
    Function,
    Parameter,
    Problem,
    Range,
)

Entries = Mapping[str, Any]

_SECTIONS = {
    "input": Framing._fields,
    "rules": (
        *("goal", "collect", "keys", "holding", "doors", "wide_doors", "moves", "corners"),
        *("ticks", "breaks", "jumps", "time_limit", "hazards", "allow"),
    ),
    "output": Answer._fields,
    "limits": (
        *(name for name in Constraints._fields if name != "numbers"),
        "layers",
        *ROUTE_BOUNDS,
    ),
    "function": Function._fields,
}
_ENTRIES = ("title", "names", "site", "addresses", "example", "symbols", *_SECTIONS)
_LONGEST_SIDE = 10_000
_FIRST_STAND_IN = 0xE000  # of the private use area


def problem_of(entries: Entries, problem_id: str, reference: str, text: str) -> Problem:
    _refuse_unknown(entries, _ENTRIES)
    sections = {name: table(entries.get(name), name) for name in _SECTIONS}
    for name, section in sections.items():
        _refuse_unknown(section, _SECTIONS[name], name)
    answer, rules = _answer(sections["output"]), _rules(sections["rules"])
    framing = _framing(sections["input"], answer)
    roles = _roles(table(_required(entries, "symbols"), "symbols"), rules)
    long = [symbol for symbol in roles if len(symbol) > 1]
    stand_ins = {symbol: chr(number) for number, symbol in enumerate(long, _FIRST_STAND_IN)}
    characters = {symbol: stand_ins.get(symbol, symbol) for symbol in roles}
    legend = Legend({characters[symbol]: role for symbol, role in roles.items()})
    example = _required(entries, "example")
    if not isinstance(example, str):
        raise SettingError(f"example must be text, not {quoted(example)}", "example")
    return Problem(
        problem_id,
        reference,
        title=_line(entries.get("title", problem_id), "title"),
        names=_lines(entries.get("names", []), "names"),
        site=_line(entries.get("site", ""), "site"),
        addresses=_lines(entries.get("addresses", []), "addresses"),
        example=_tidy(example, framing),
        framing=framing,
        legend=legend,
        spellings={character: symbol for symbol, character in stand_ins.items()},
        rules=rules,
        answer=answer,
        limits=_limits(sections["limits"], framing, legend, characters, answer),
        function=_function(sections["function"]) if "function" in entries else None,
        text=text,
    )


def _tidy(example: str, framing: Framing) -> str:
    """An example may be indented, or have blank lines round it, along with the rest of its file."""
    lines = [line.strip() for line in example.strip().splitlines()]
    if framing.blank_lines == "after-maps" and framing.cases != "until-zeros":
        lines += [""] if framing.lines[-1:] == (("map",),) else []
    return "".join(line + "\n" for line in lines)


def _refuse_unknown(entries: Entries, valid: Collection[str], *path: str) -> None:
    for name in entries:
        if name not in valid:
            message = unknown("entry", name, valid)
            if name in _ENTRIES:
                message += ". Or move it above the first [section]"
            raise SettingError(message, *path, name)


def _required(entries: Entries, *path: str) -> Any:
    *sections, name = path
    if name not in entries:
        place = f"[{sections[0]}]" if sections else "the file"
        raise SettingError(f"{place} has no {name}. Add it", *path)
    return entries[name]


def _line(value: object, *path: str) -> str:
    # The joiner is part of many an emoji.
    if not isinstance(value, str) or not value.replace("\u200d", "").isprintable():
        raise SettingError(f"{path[-1]} must be one line in quotes, not {quoted(value)}", *path)
    return value


def _lines(value: object, *path: str) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise SettingError(f"{path[-1]} must be a list in [...], not {quoted(value)}", *path)
    return tuple(_line(item, *path) for item in value)


def _one_of(value: object, literal: object, *path: str) -> Any:
    return choice(value, get_args(literal), *path)


def _framing(entries: Entries, answer: Answer) -> Framing:
    path = ("input", "lines")
    lines = tuple(tuple(line.split()) for line in names(_required(entries, *path), "map", *path))
    for line in lines:
        for name in line:
            choice(name, ("map", "keys", *SIZES, *ROUTE_BOUNDS, *POSITIONS), *path)
    start = "none" if answer.question in FIELD_QUESTIONS else "symbol"
    return Framing(
        lines,
        _one_of(entries.get("cases", "one"), records.Cases, "input", "cases"),
        _one_of(entries.get("map", "rows"), records.MapForm, "input", "map"),
        _one_of(entries.get("blank_lines", "none"), records.BlankLines, "input", "blank_lines"),
        _one_of(entries.get("start", start), records.Start, "input", "start"),
    )


def _rules(entries: dict[str, Any]) -> Rules:
    try:
        if "hazards" in entries:
            from ..formats.rules_file import make_hazards

            entries["hazards"] = table(entries["hazards"], "hazards")  # a copy, to change
            make_hazards(entries)
        return Rules(**entries) if entries else DEFAULT_RULES
    except SettingError as error:
        raise SettingError(str(error), "rules", *error.path) from None


def _symbols_of(entry: str, entries: Entries) -> list[str]:
    """An entry such as "a-f" stands for each symbol from one end to the other.

    A symbol's own entry wins: one above is passed over here, and one below comes later.
    """
    first, dash, last = entry.partition("-")
    if dash and len(first) == len(last) == 1 and first < last and (first + last).isalnum():
        above = set(takewhile(entry.__ne__, entries))
        return [c for c in map(chr, range(ord(first), ord(last) + 1)) if c not in above]
    return [entry]


def _roles(entries: Entries, rules: Rules) -> dict[str, Role]:
    own = {"source": SOURCE, "item": Role("exit")}
    roles = {}
    for entry, value in entries.items():
        text = _line(value, "symbols", entry)
        if entry.split() != [entry] or not entry.isprintable():
            raise SettingError(f"the symbol {quoted(entry)} must be visible", "symbols", entry)
        for symbol in _symbols_of(entry, entries):
            try:
                roles[symbol] = own.get(text) or read_role(
                    text.replace("{symbol}", symbol.lower()), rules.hazards
                )
            except InputError as error:
                raise SettingError(f"{quoted(entry)}: {error}", "symbols", entry) from None
    return roles


def _answer(entries: Entries) -> Answer:
    question = _one_of(entries.get("question", "shortest"), records.Question, "output", "question")
    usual = Answer(question)
    if question == "yes-no" or usual.is_route:
        usual = usual._replace(success="YES", failure="NO")
    elif question == "count":
        usual = usual._replace(failure=entries.get("success", "0"))
    given = usual._replace(**entries)
    for name in ("success", "failure", "unlimited", "wall"):
        wording = _line(getattr(given, name), "output", name)
        rest = wording.replace("{answer}", "").replace("{case}", "")
        if "{" in rest or not wording.strip():
            message = f"{name} must be some text, in which only {{answer}} and {{case}} have braces"
            raise SettingError(message, "output", name)
    flag(given.counts_start, "output", "counts_start")
    whole_number(given.extra_moves, "output", "extra_moves")
    return given


def _range(value: Any, *path: str) -> Range:
    """A number, or [least, most], where the most may be inf."""
    ends = value if isinstance(value, list) else [value, value]
    if len(ends) == 2:
        least = whole_number(ends[0], *path)
        most = UNBOUNDED if ends[1] == inf else whole_number(ends[1], *path)
        if least <= most:
            return least, most
    raise SettingError(f"{path[-1]} must be [least, most], not {quoted(value)}", *path)


def _limits(
    entries: Entries, framing: Framing, legend: Legend, symbols: Mapping[str, str], answer: Answer
) -> Constraints:
    def character(symbol: str, *path: str) -> str:
        if symbol not in symbols:
            raise SettingError(f"{quoted(symbol)} is not in [symbols]", "limits", *path)
        return symbols[symbol]

    side = _range(_required(entries, "limits", "side"), "limits", "side")
    if side[0] < 1 or side[1] > _LONGEST_SIDE:
        raise SettingError(f"side must lie between 1 and {_LONGEST_SIDE:,}", "limits", "side")
    numbers: dict[str, Any] = {}
    for name in ("layers", *ROUTE_BOUNDS):
        if framing.has(name):
            value = _required(entries, "limits", name)
            if name != "layers" and isinstance(value, list) and value[1:] == ["cells"]:
                numbers[name] = whole_number(value[0], "limits", name), "cells"
            else:
                numbers[name] = _range(value, "limits", name)
        elif name in entries:
            raise SettingError(f"no line of [input] gives {name}. Add it there", "limits", name)
    counts: dict[str, Range] = {}
    if answer.question != "count" and len(exits := legend.symbols_of("exit")) == 1:
        counts[exits] = (2, 2) if framing.start == "first-exit" else (1, 1)
    given = table(entries.get("counts"), "limits", "counts")
    for entry, value in given.items():
        for symbol in _symbols_of(entry, given):
            counts[character(symbol, "counts", entry)] = _range(value, "limits", "counts", entry)
    corners = _lines(entries.get("corners", []), "limits", "corners")
    cases = _range([1, entries.get("cases", inf)], "limits", "cases")[1]
    megabytes = entries.get("megabytes")
    return Constraints(
        side,
        _range(entries.get("cells", [1, inf]), "limits", "cells"),
        1 if framing.cases == "one" else cases,
        numbers,
        counts,
        "".join(character(symbol, "corners") for symbol in corners) or legend.symbols_of("floor"),
        tuple(
            _one_of(name, records.Requirement, "limits", "require")
            for name in names(entries.get("require", []), "route", "limits", "require")
        ),
        _seconds(entries.get("seconds")),
        None if megabytes is None else whole_number(megabytes, "limits", "megabytes"),
    )


def _seconds(value: object) -> float | None:
    if value is None or (type(value) in (int, float) and 0 < cast(float, value) < 1e6):
        return cast(float | None, value)
    message = f"seconds must be a positive number, not {quoted(value)}"
    raise SettingError(message, "limits", "seconds")


def _function(entries: Entries) -> Function:
    def identifier(word: object, entry: str) -> str:
        if not isinstance(word, str) or not re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", word):
            raise SettingError(f"{quoted(word)} is not a name in a program", "function", entry)
        return word

    path, parameters = ("function", "parameters"), []
    for declaration in names(_required(entries, *path), "int[][] grid", *path):
        kind, _, name = declaration.partition(" ")
        kind = _one_of(kind, records.Type, *path)
        parameters.append(Parameter(identifier(name, "parameters"), cast(records.Type, kind)))
    return Function(
        identifier(_required(entries, "function", "name"), "name"),
        tuple(parameters),
        _one_of(entries.get("returns", "int"), records.Type, "function", "returns"),
    )
