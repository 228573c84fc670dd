"""Chooses the rules for a map: those that are named, or else the game's own beside it."""

import os
from contextlib import suppress

from ..formats.rules_file import load_rules
from ..model.errors import InputError, printable
from ..model.rules import DEFAULT_RULES, Rules
from .status import tell

RULES_NAME = "rules.toml"


class RulesFiles:
    """`named` is the file of --rules, which serves every map."""

    def __init__(self, named: str | None) -> None:
        self._named = named
        self._by_folder: dict[str, str | None] = {}
        self.used: dict[str, Rules] = {} if named is None else {named: load_rules(named)}

    def path_for(self, path: str, top: str | None = None) -> str | None:
        """The nearest one, from the map's folder up to the audited folder `top` and no higher."""
        if self._named is not None or path == "-":
            return self._named
        folder = os.path.dirname(path)
        while (
            not (found := self._in(folder)) and top and len(folder) > len(top.rstrip("/" + os.sep))
        ):
            if folder == (folder := os.path.dirname(folder)):
                break
        return found

    def rules_in(self, path: str | None) -> Rules:
        if path is None:
            return DEFAULT_RULES
        if path not in self.used:
            self.used[path] = load_rules(path)
            tell(f"using the rules in {printable(path)}")
        return self.used[path]

    def _in(self, folder: str) -> str | None:
        if folder not in self._by_folder:
            names = []
            with suppress(OSError, ValueError):
                names = [name for name in os.listdir(folder or ".") if name.lower() == RULES_NAME]
            if names[1:]:
                both = " and ".join(printable(os.path.join(folder, name)) for name in sorted(names))
                raise InputError(f"{both} could both be the rules. Name one with --rules")
            self._by_folder[folder] = os.path.join(folder, names[0]) if names else None
        return self._by_folder[folder]
