"""Reads a rules file."""

import re
from decimal import Decimal
from typing import Any

from ..model.errors import InputError, fault_at, printable
from ..model.hazard import HAZARD_SETTINGS, Hazard
from ..model.rules import SETTINGS, Rules
from ..model.settings import SettingError, refuse_unknown, table
from .files import Path, opened, require_path, whole_text

MAX_NESTING = 16

_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*'?|#[^\n]*"
)


def load_rules(path: Path) -> Rules:
    """The Rules in a TOML file. Raises InputError if it cannot be read or has a bad setting.

    >>> _ = Path("rules.toml").write_text("breaks = 1")
    >>> ge.load_rules("rules.toml") == ge.Rules(breaks=1)
    True
    """
    require_path(path)
    with opened(path) as file:
        return parse_rules(whole_text(file))


def parse_rules(text: str) -> Rules:
    import tomllib

    # No-break spaces come with text that was copied from a page. A quoted one is a symbol.
    text = re.sub("""(?<!["'])\xa0|\xa0(?!["'])""", " ", text)
    refuse_deep_nesting(text)
    try:
        entries = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        advice = (
            'Write entries as goal = "exit" or speed = "1/3", and start a title or a note with #'
        )
        if str(error).startswith("Cannot declare"):
            advice = "Keep one heading of that name, and put the lines of both under it"
        raise InputError(f"not valid TOML: {printable(error)}. {advice}") from None
    try:
        refuse_unknown(entries, SETTINGS, "entry")
        for pattern, override in table(entries.get("levels"), "levels").items():
            if isinstance(override, dict):
                make_hazards(override, "levels", pattern)
        make_hazards(entries)
        return Rules(**entries)
    except SettingError as error:
        raise _located(error, text) from None


def refuse_deep_nesting(text: str) -> None:
    """tomllib takes time and memory by the square of a key's depth."""
    bare = re.sub(_STRING_OR_COMMENT, lambda found: "_" * len(found[0]), text, flags=re.S)
    message = f"this is nested past the limit of {MAX_NESTING} levels. No entry needs more than 5"
    if found := re.search(rf"(?:\.[^.\n=,]+){{{MAX_NESTING}}}", bare):
        raise fault_at(message, text, found.start())
    depth = 0
    for bracket in re.finditer(r"[][{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            raise fault_at(message, text, bracket.start())


def make_hazards(entries: dict[str, Any], *path: str) -> None:
    for name, value in table(entries.get("hazards"), *path, "hazards").items():
        settings = table(value, *path, "hazards", name)
        try:
            refuse_unknown(settings, HAZARD_SETTINGS, "hazard setting")
            entries["hazards"][name] = Hazard(**settings)
        except SettingError as error:
            raise SettingError(str(error), *path, "hazards", name, *error.path) from None


def find_entry(name: str, text: str, after: int) -> re.Match[str] | None:
    """tomllib keeps no positions, so look for the name itself. It is the match's first group."""
    pattern = rf"""(?:^|[\[{{.,])[ \t]*(["']?{re.escape(name)}["']?)[ \t]*[=.\]]"""
    return re.compile(pattern, re.M).search(text, after)


def _located(error: SettingError, text: str) -> InputError:
    message = str(error)
    path = error.path[2:] if error.path[:1] == ("levels",) and error.path[2:] else error.path
    if len(path) > 1 and path[-1] in SETTINGS and path[::2] != ("doors", "keys"):
        message += f". If it is the entry {error.path[-1]}, move it above the first [section]"
    at = 0
    for name in error.path:
        if not (found := find_entry(name, text, at)):
            return InputError(message)
        at, start = found.end(1), found.start(1)
    return fault_at(message, text, start)
