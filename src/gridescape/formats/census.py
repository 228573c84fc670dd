"""What only all the maps of a game can show together."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from ..model.errors import InputError, inside
from ..model.level import Level, layout_of, reading_of
from ..model.map_warning import Entry, MapWarning, entry_matches, rule_line, unused_entry
from ..model.overrides import Address
from ..model.rules import Rules
from .doubts import Doubt, refusal
from .map_file import FoundLevel, MapFile

_IdEntry = tuple[str, str]  # a global id, and the pattern of [levels] that gives its role, if any


class Census:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._met: list[Address] = []
        self._allowed: dict[Address, bool] = {}  # for each level, whether entries may go unused
        self._matched: set[Entry] = set()
        self._unmatched: dict[Entry, list[Address]] = defaultdict(list)
        self._tiles: dict[_IdEntry, dict[str, str]] = defaultdict(dict)  # each tile's first level
        self._placed: dict[Address, dict[_IdEntry, str]] = defaultdict(dict)

    def compare_ids(self, files: Iterable[MapFile]) -> None:
        """Before any verdict, since a later map may show that an id in the rules is two tiles."""
        tables = [self._rules.tiles, *(t.get("tiles", ()) for t in self._rules.levels.values())]
        if not any(re.fullmatch("[0-9]+", entry) for table in tables for entry in table):
            return
        for file in files:
            with suppress(InputError):
                for found in file.levels if file.is_rereadable else ():
                    with suppress(InputError):
                        self._note_ids(found)

    def checked(self, found: FoundLevel) -> Level:
        """The level, unless it has a role from an id that is another tile in another map."""
        placed = self._placed.get(found.address, {})
        if shifting := [entry for entry in placed if len(self._tiles[entry]) > 1]:
            rules = found.file.rules_at(found.address)
            doubts = [_shifting(one[0], placed[one], self._tiles[one], rules) for one in shifting]
            with inside(found.title):
                raise refusal(doubts, rules)
        return found.read()

    def meet(self, address: Address) -> None:
        """Every level and bad file, so that each pattern should fit one of them."""
        self._met.append(address)

    def add(self, address: Address, level: Level) -> list[MapWarning]:
        """Return the level's warnings that hold whatever the other maps show."""
        self._allowed[address] = "unused-entry" in level.rules.allow
        matches = entry_matches(reading_of(level), layout_of(level).counts(), level.rules)
        for entry, is_matched in matches.items():
            if is_matched:
                self._matched.add(entry)
            else:
                self._unmatched[entry].append(address)
        return [warning for warning in level.warnings if warning.kind != "unused-entry"]

    def warnings(self, has_all_maps: bool) -> dict[MapWarning, list[Address]]:
        """Each warning, with the levels that it concerns."""
        unused = {entry: at for entry, at in self._unmatched.items() if entry not in self._matched}
        for pattern in self._rules.levels if has_all_maps else ():
            if not any(address.fits(pattern) for address in self._met):
                unused[Entry("levels", pattern)] = list(self._allowed)
        found = {
            unused_entry(entry): [at for at in addresses if not self._allowed[at]]
            for entry, addresses in unused.items()
        }
        return {warning: addresses for warning, addresses in found.items() if addresses}

    def _note_ids(self, found: FoundLevel) -> None:
        address, rules = found.address, found.file.rules_at(found.address)
        if "shifting-id" in rules.allow:
            return
        for gid, tile in found.stored.tiles_by_id(rules).items():
            tables = self._rules.levels.items()
            giving = [p for p, table in tables if gid in table.get("tiles", ()) and address.fits(p)]
            entry = gid, giving[-1] if giving else ""
            self._placed[address][entry] = tile
            self._tiles[entry].setdefault(tile, found.name)


def _shifting(gid: str, tile: str, tiles: dict[str, str], rules: Rules) -> Doubt:
    other = next(name for name in tiles if name != tile)
    line = rule_line(tile.partition(" of ")[0], rules.tiles[gid])
    return Doubt(
        "shifting-id",
        f"The global id {gid} is the tile {tile} here, but {other} in {tiles[other]}. In [tiles], "
        f"replace its entry with one that names the tileset, such as {line}",
    )
