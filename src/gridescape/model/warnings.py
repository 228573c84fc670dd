"""Signs that the level which was read may not be the one that was drawn."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from .errors import printable, quoted
from .grid import Grid
from .roles import Role
from .rules import Rules, WarningKind


class MapWarning(NamedTuple):
    kind: WarningKind
    finding: str

    def __str__(self) -> str:
        return f'{self.finding}. If it is meant so, put allow = ["{self.kind}"] in the rules.'


class Entry(NamedTuple):
    """A line of the rules that gives Tiled's things a role."""

    section: Literal["tiles", "layers"]
    name: str


class Reading(NamedTuple):
    """What a reader noticed, and the grid no longer shows."""

    warnings: tuple[MapWarning, ...] = ()
    letters: str = ""  # default symbols that the legend leaves out, and that the map may hold
    matched: Mapping[Entry, bool] | None = None  # whether a Tiled map has anything for each entry
    tiles_by_id: Mapping[str, str] | None = None  # which tile each global id in the rules is


def warnings_of(reading: Reading, grid: Grid, rules: Rules) -> tuple[MapWarning, ...]:
    found = (
        *reading.warnings,
        *(unused_entry(entry) for entry, used in (reading.matched or {}).items() if not used),
        *_forgotten_symbols(reading.letters, grid, rules),
        *_one_of_many(grid, rules),
    )
    return tuple(warning for warning in found if warning.kind not in rules.allow)


def rule_line(name: str, role: str) -> str:
    """A line to paste into a rules file."""
    return f"{_toml(name)} = {_toml(role)}"


def _toml(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text) + '"'


def unused_entry(entry: Entry) -> MapWarning:
    sought = "layer" if entry.section == "layers" else "tile or object"
    return MapWarning(
        "unused-entry",
        f"The entry {_toml(entry.name)} in [{entry.section}] matches no {sought} in the Tiled maps "
        "that were read. Correct its name or id, or remove that line",
    )


def role_of_letter(letter: str) -> Role:
    return Role("key" if letter.islower() else "door", letter.lower())


def _forgotten_symbols(letters: str, grid: Grid, rules: Rules) -> Iterator[MapWarning]:
    for letter in letters:
        role, partner = role_of_letter(letter), role_of_letter(letter.swapcase())
        if role.kind == "key":
            has_use = rules.goal.startswith("keys") or role.name in rules.collect
        else:
            has_use = role.name in rules.holding
        if grid.count(role) and not grid.count(partner) and not has_use:
            yield MapWarning(
                "forgotten-symbol",
                f"{quoted(letter)}, first at {grid.position(grid.find(role)[0])}, is not in the "
                f"legend, so it became a {role.kind} with no {partner.kind}. Give it a role in "
                f"[legend], such as {rule_line(letter, 'wall')}",
            )


def _one_of_many(grid: Grid, rules: Rules) -> Iterator[MapWarning]:
    if not rules.goal.startswith("keys"):
        return
    for role in sorted(grid.roles().values()):
        if role.kind != "key" or role.name in rules.collect or grid.count(Role("door", role.name)):
            continue
        keys = [cell for cell in grid.find(role) if cell not in grid.joined]
        if len(keys) > 1:
            collect = ", ".join(map(_toml, (*rules.collect, role.name)))
            yield MapWarning(
                "one-of-many",
                f"{printable(role)} lies in {len(keys):,} places, first at "
                f"{grid.position(keys[0])}, and opens no door, but the goal is met with any one "
                f"of them. To ask for them all, put collect = [{collect}] in the rules",
            )
