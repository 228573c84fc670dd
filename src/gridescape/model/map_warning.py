"""Signs that the level which was read may not be the one that was drawn."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, cast

from .errors import printable, quoted
from .grid import Grid
from .hazard import BUILT_IN_HAZARDS
from .role import GATES, TRIGGERS, Kind, Role
from .rules import Rules, WarningKind

Section = Literal[
    "tiles", "layers", "levels", "collect", "holding", "doors", "hazards", "gates", "signals"
]

# How each section is written, and what its names stand for.
_SECTIONS: dict[Section, tuple[str, str]] = {
    "tiles": ("[tiles]", "tile or object in the maps"),
    "layers": ("[layers]", "layer in the maps"),
    "levels": ("[levels]", "file name among the maps"),
    "collect": ("collect", "key in the rules or in the maps"),
    "holding": ("holding", "key or door in the rules or in the maps"),
    "doors": ("[doors]", "door in the rules or in the maps"),
    "hazards": ("[hazards]", "hazard in the rules or in the maps"),
    "gates": ("the names of gates", "switch or plate in the rules or in the maps"),
    "signals": ("the names of switches and plates", "gate in the rules or in the maps"),
}


class MapWarning(NamedTuple):
    kind: WarningKind
    finding: str
    role: Role | None = None  # if it concerns only the cells of this role

    def __str__(self) -> str:
        return f'{self.finding}. If it is meant so, put allow = ["{self.kind}"] in the rules.'


class Entry(NamedTuple):
    """A name in the rules that should match something in the game's maps."""

    section: Section
    name: str


class Reading(NamedTuple):
    """What a reader noticed, and the grid no longer shows."""

    warnings: tuple[MapWarning, ...] = ()  # those that a level was stored with
    letters: str = ""  # default symbols that the legend leaves out, and that the map may hold
    matched: Mapping[Entry, bool] | None = None  # whether an editor's map has a use for each entry


def warnings_of(reading: Reading, grid: Grid, rules: Rules) -> tuple[MapWarning, ...]:
    on_map = grid.roles().values()
    slips = near_misses(on_map, rules)
    matches = entry_matches(reading, on_map, rules)
    found = (
        *reading.warnings,
        *(MapWarning("near-miss", near_miss(entry, meant)) for entry, meant in slips.items()),
        *(unused_entry(entry) for entry in matches if not matches[entry] and entry not in slips),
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


def entry_matches(reading: Reading, on_map: Collection[Role], rules: Rules) -> dict[Entry, bool]:
    """A name need not lie on every map, so it is enough that a symbol or tile has its role."""
    known = _known_roles([*on_map, *rules.symbols.values()], rules)
    gates, signals = _signal_names(known)
    worked = {Entry("gates", name): name in signals for name in sorted(gates)}
    named = {
        entry: any(Role(kind, entry.name) in known for kind in kinds)
        for entry, kinds in _role_entries(rules)
    }
    return dict(reading.matched or {}) | worked | named


def near_misses(on_map: Collection[Role], rules: Rules) -> dict[Entry, str]:
    """The names in the rules that fit no role, but nearly one, and the name that each may mean."""
    entries = list(_role_entries(rules))
    if not entries and not any(role.ground.kind in GATES for role in on_map):
        return {}
    known = _known_roles(on_map, rules)
    gates, signals = _signal_names(known)
    found = {Entry("gates", n): slip_for(n, sorted(signals)) for n in sorted(gates - signals)}
    for name in sorted(signals - gates - set(found.values())):
        found[Entry("signals", name)] = slip_for(name, sorted(gates))
    for entry, kinds in entries:
        names = {role.name for role in known if role.kind in kinds}
        is_default = any(Role(kind, entry.name) in rules.symbols.values() for kind in kinds)
        listed = {other.name for other, _ in entries if other.section == entry.section}
        if entry.name not in names and not is_default:
            found[entry] = slip_for(entry.name, sorted(names - listed))
    return {entry: meant for entry, meant in found.items() if meant}


def slip_for(typed: str, names: Iterable[str]) -> str:
    """The first name that differs only in its letter case, or by one letter added or dropped."""
    one = typed.strip().casefold()
    for name in names:
        short, long = sorted((one, name.strip().casefold()), key=len)
        at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
        is_a_letter_off = long[at : at + 1].isalpha() and long[at + 1 :] == short[at:]
        if short == long or (short and is_a_letter_off):
            return name
    return ""


def _known_roles(roles: Iterable[Role], rules: Rules) -> set[Role]:
    listed = (*rules.legend.values(), *rules.tiles.values(), *rules.layers.values())
    words = (text.partition(" ") for text in listed)
    return {r.ground for r in (*roles, *(Role(cast(Kind, kind), name) for kind, _, name in words))}


def _signal_names(roles: Collection[Role]) -> tuple[set[str], set[str]]:
    """Those of the gates, and those of the switches and plates. A blank is no name yet."""
    named = [role for role in roles if "{" not in role.name]
    return (
        {role.name for role in named if role.kind in GATES},
        {role.name for role in named if role.kind in TRIGGERS},
    )


def _role_entries(rules: Rules) -> Iterator[tuple[Entry, tuple[Kind, ...]]]:
    """Each setting that names a role, with the kinds of role that it may name."""
    named: list[tuple[Section, Collection[str], tuple[Kind, ...]]] = [
        ("collect", rules.collect, ("key",)),
        ("holding", rules.holding, ("key", "door")),
        ("doors", rules.doors, ("door",)),
        ("hazards", [name for name in rules.hazards if name not in BUILT_IN_HAZARDS], ("hazard",)),
    ]
    return ((Entry(section, name), kinds) for section, names, kinds in named for name in names)


def near_miss(entry: Entry, meant: str) -> str:
    return (
        f"The entry {_toml(entry.name)} in {_SECTIONS[entry.section][0]} matches nothing, but "
        f"{_toml(meant)} is very like it. Correct the one or the other"
    )


def unused_entry(entry: Entry) -> MapWarning:
    section, sought = _SECTIONS[entry.section]
    return MapWarning(
        "unused-entry",
        f"The entry {_toml(entry.name)} in {section} matches no {sought} that were read. Correct "
        "it, or remove it",
    )


def role_of_letter(letter: str) -> Role:
    return Role("key" if letter.islower() else "door", letter.lower())


def has_no_use(letter: str, on_map: Collection[Role], rules: Rules) -> bool:
    """Whether a default letter is a door with no key, or a key that nothing asks for."""
    role = role_of_letter(letter)
    if role not in on_map or role_of_letter(letter.swapcase()) in on_map:
        return False
    if role.kind == "key":
        return not rules.goal.startswith("keys") and role.name not in rules.collect
    return role.name not in rules.holding


def _forgotten_symbols(letters: str, grid: Grid, rules: Rules) -> Iterator[MapWarning]:
    on_map = set(grid.roles().values())
    for letter in letters:
        if has_no_use(letter, on_map, rules):
            role, partner = role_of_letter(letter), role_of_letter(letter.swapcase())
            yield MapWarning(
                "forgotten-symbol",
                f"{quoted(letter)}, first at {grid.position(grid.find(role)[0])}, is not in the "
                f"legend, so it became a {role.kind} with no {partner.kind}. Give it a role in "
                f"[legend], such as {rule_line(letter, 'wall')}",
                role,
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
