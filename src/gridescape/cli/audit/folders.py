"""Finds the maps to audit, and keeps account of what a folder holds besides."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from ...drawing.findings import natural
from ...formats.doubts import UnsettledError
from ...formats.files import opened, whole_text
from ...formats.kinds import (
    EDITOR_ENDINGS,
    IMAGE_ENDINGS,
    SOKOBAN_ENDINGS,
    ending_of,
    is_editors,
    xml_root,
)
from ...formats.map_file import MapFile
from ...model.errors import InputError, printable
from ..rules_finder import RulesFiles

MAP_ENDINGS = (".txt", ".map", ".csv", ".tsv", ".json", *SOKOBAN_ENDINGS, *EDITOR_ENDINGS)

# Any file that is not known to be something else could be a level.
_NOT_LEVELS = {
    *IMAGE_ENDINGS,
    *(".tsx", ".tsj", ".tx", ".tj", ".world", ".tiled-project", ".tiled-session", ".scen"),
    *(".toml", ".ini", ".cfg", ".lock", ".log", ".meta", ".import", ".uid"),
    *(".md", ".rst", ".pdf", ".html", ".css", ".ttf", ".otf"),
    *(".wav", ".ogg", ".mp3", ".flac", ".mp4", ".zip", ".gz", ".exe", ".dll", ".so", ".o", ".pyc"),
    *(".py", ".js", ".ts", ".c", ".h", ".cpp", ".cs", ".java", ".gd", ".rs", ".go", ".sh"),
}
_NOTES = ("readme", "license", "licence", "copying", "changelog", "makefile")
_TILED_ROOTS = ("tileset", "template", "objecttypes")
_TILED_TYPE = r'"type"\s*:\s*"(?:tileset|template|world)"|"tilecount"\s*:'
_EXPORTED_TYPES = r'\s*\[\s*\{[^][{}]*"(?:members|properties|storageType)"\s*:'
# What LDtk keeps in the folder that has a project's name. All are copies of its levels.
_LDTK_COPIES = ("backups", "tiled", "simplified")

OpenMap = Callable[[str, str | None], MapFile]  # by its path and that of its rules


@dataclass
class Files:
    maps: dict[str, str | None] = field(default_factory=dict)  # each with its rules file
    skipped: dict[str, str] = field(default_factory=dict)  # what could be a level, and why not read
    others: Counter[str] = field(default_factory=Counter)  # the rest, by kind
    rules: list[str] = field(default_factory=list)  # those of the rest that may be rules files


def find_maps(names: Iterable[str], rules: RulesFiles, open_map: OpenMap) -> Files:
    """A file is taken as it is, and so is a folder with no maps, which then shows as a bad file."""
    files = Files()
    for name in dict.fromkeys(names):
        found = _Folder(name, files, rules, open_map).maps() if os.path.isdir(name) else []
        for path in found:
            files.maps[path] = rules.path_for(path, name)
        if not found and name not in files.maps:
            files.maps[name] = None if os.path.isdir(name) else rules.path_for(name)
    for path in files.maps:
        files.skipped.pop(path, None)
    return files


class _Folder:
    def __init__(self, top: str, files: Files, rules: RulesFiles, open_map: OpenMap) -> None:
        self._top, self._files, self._rules, self._open_map = top, files, rules, open_map
        self._unreadable: list[OSError] = []
        self._paths = list(self._walk())
        self._automapping = {found for path in self._paths for found in _automapping_files(path)}

    def maps(self) -> list[str]:
        candidates = [path for path in self._paths if self._may_be_level(path)]
        faults = {path: self._fault(path) for path in candidates if not _is_named_as_map(path)}
        # Where a game has an ending of its own, a file with it that cannot be read is a bad level.
        own_endings = {ending_of(path) for path, fault in faults.items() if not fault}
        own_endings -= {"", ".json", ".xml"}
        for path, fault in faults.items():
            if fault and ending_of(path) not in own_endings:
                self._files.skipped[path] = f"it does not read as a map: {fault}"
        maps = [path for path in candidates if path not in self._files.skipped]
        return maps and maps + [error.filename for error in self._unreadable]

    def _walk(self) -> Iterator[str]:
        seen = set()
        for folder, inner, found in os.walk(self._top, True, self._unreadable.append, True):
            if os.path.realpath(folder) in seen:
                inner.clear()
                continue
            seen.add(os.path.realpath(folder))
            inner[:] = sorted((other for other in inner if not other.startswith(".")), key=_order)
            yield from (os.path.join(folder, file) for file in sorted(found, key=_order))

    def _may_be_level(self, path: str) -> bool:
        """Any other file is counted, or noted as skipped."""
        name = os.path.basename(path).lower()
        stem, ending = os.path.splitext(name)
        if name.startswith("."):
            self._files.others["hidden"] += 1
        elif ending in _NOT_LEVELS or (stem in _NOTES and ending in ("", ".txt")):
            self._files.others[ending or "with no ending"] += 1
            self._files.rules += [path] * (ending == ".toml")
        elif os.path.exists(path) and not os.path.isfile(path):
            self._files.skipped[path] = "a pipe or device, not a file"
        elif self._automapping and os.path.realpath(path) in self._automapping:
            self._files.others["for automapping"] += 1
        elif self._is_ldtk_copy(path):
            self._files.others["kept by LDtk"] += 1
        elif ending in (".json", ".xml") and _is_tileds_own(_text_of(path)):
            self._files.others[ending] += 1
        else:
            return True
        return False

    def _is_ldtk_copy(self, path: str) -> bool:
        """A backup or an export, or a level file that is audited with its project."""
        folder, *inner = self._top, *os.path.relpath(path, self._top).split(os.sep)
        if ending_of(path).startswith(".ldtk") and "backups" in inner:
            return True
        for name, below in pairwise(inner):
            folder = os.path.join(folder, name)
            is_copy = below in _LDTK_COPIES or (below == inner[-1] and ending_of(path) == ".ldtkl")
            if is_copy and os.path.isfile(folder + ".ldtk"):
                return True
        return False

    def _fault(self, path: str) -> str:
        """Why no level in it can be read, or "" if one can."""
        file = self._open_map(path, self._rules.path_for(path, self._top))
        if fault := _fault_of(lambda: file.levels, path):
            return fault
        with suppress(UnsettledError):
            faults = [_fault_of(level.read, level.name) for level in file.levels]
            return faults[0] if all(faults) else ""
        return ""


def _order(name: str) -> tuple[object, ...]:
    return natural(name), name


def _fault_of(read: Callable[[], object], name: str) -> str:
    """The first sentence of its error. What only waits for a line of rules is surely a map."""
    try:
        read()
    except UnsettledError:
        pass
    except InputError as error:
        return str(error).removeprefix(f"{printable(name)}: ").partition(". ")[0]
    return ""


def _text_of(path: str) -> str:
    with suppress(InputError), opened(path) as file:
        return whole_text(file)
    return ""


def _is_named_as_map(path: str) -> bool:
    """Or is surely one. JSON objects and XML also hold all manner of settings."""
    if (ending := ending_of(path)) in MAP_ENDINGS and ending != ".json":
        return True
    text = _text_of(path)
    if ending == ".json" and not _is_json_object(text):
        return True
    return is_editors(path, text)


def _is_json_object(text: str) -> bool:
    import json

    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(text), dict)
    return False


def _is_tileds_own(text: str) -> bool:
    """A tileset, a template, a world or exported types."""
    if xml_root(text) in _TILED_ROOTS or re.match(_EXPORTED_TYPES, text):
        return True
    return bool(re.search(_TILED_TYPE, text)) and not re.search(r'"layers"\s*:', text)


def _automapping_files(path: str) -> set[str]:
    """Tiled's rules.txt lists maps that hold rules, and further lists. None of them is a level."""
    found: set[str] = set()
    waiting = [path] if os.path.basename(path).lower() == "rules.txt" else []
    for one in waiting:
        if (real := os.path.realpath(one)) in found or not os.path.isfile(one):
            continue
        lines = (line.strip() for line in _text_of(one).splitlines())
        names = [line for line in lines if line and not line.startswith(("#", "//", "["))]
        if ending_of(one) != ".txt":
            found.add(real)
        elif names and all(ending_of(name) in (*MAP_ENDINGS, ".xml") for name in names):
            found.add(real)
            waiting += (os.path.join(os.path.dirname(one), n.replace("\\", "/")) for n in names)
    return found
