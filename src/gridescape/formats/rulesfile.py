"""Reads a rules file."""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from ..model.errors import InputError, fault, printable, unknown
from ..model.hazard import HAZARD_SETTINGS, Hazard
from ..model.rules import SETTINGS, Rules
from ..model.settings import SettingError, table
from .files import Path, opened, require_path, whole_text


def load_rules(path: Path) -> Rules:
    """Read rules from a TOML file."""
    require_path(path)
    with opened(path) as file:
        return parse_rules(whole_text(file))


def parse_rules(text: str) -> Rules:
    import tomllib

    # No-break spaces come with text that was copied from a page. A quoted one is a symbol.
    text = re.sub("""(?<!["'])\xa0|\xa0(?!["'])""", " ", text)
    try:
        entries = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        advice = (
            'Write entries as goal = "exit" or speed = "1/3", and start a title or a note with #'
        )
        raise InputError(f"not valid TOML: {printable(error)}. {advice}") from None
    try:
        _refuse_unknown(entries, SETTINGS, "entry")
        hazards = table(entries.pop("hazards", None), "hazards")
        return Rules(**entries, hazards={name: _hazard(name, v) for name, v in hazards.items()})
    except SettingError as error:
        raise _located(error, text) from None


def _hazard(name: str, value: object) -> Hazard:
    settings = table(value, "hazards", name)
    try:
        _refuse_unknown(settings, HAZARD_SETTINGS, "hazard setting")
        return Hazard(**settings)
    except SettingError as error:
        raise SettingError(str(error), "hazards", name, *error.path) from None


def _refuse_unknown(entries: dict[str, Any], valid: Collection[str], kind: str) -> None:
    for name in entries:
        if name not in valid:
            raise SettingError(unknown(kind, name, valid), name)


def _located(error: SettingError, text: str) -> InputError:
    """tomllib keeps no positions, so look for each name on the path after the one before."""
    message = str(error)
    if len(error.path) > 1 and error.path[-1] in SETTINGS and error.path[::2] != ("doors", "keys"):
        message += f". If it is the entry {error.path[-1]}, move it above the first [section]"
    at = 0
    for name in error.path:
        entry = re.compile(
            rf"""(?:^|[\[{{.,])[ \t]*(["']?{re.escape(name)}["']?)[ \t]*[=.\]]""", re.M
        )
        found = entry.search(text, at)
        if not found:
            return InputError(message)
        at, start = found.end(1), found.start(1)
    return fault(message, text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
