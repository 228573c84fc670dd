"""Custom properties as Tiled works them out, with the classes and enums of the map's project."""

import glob
import os
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from ....model.errors import InputError, inside, printable
from ..nodes import Node, spelled, well_formed
from ..pieces import Label, Properties
from .documents import TILED, linked_path, read_document

Stated = dict[str, tuple[Any, str]]  # each property's value, and the name of its custom type

_MOST_MEMBERS = 10_000  # a few classes that hold each other could give billions


class Project:
    """A map that belongs to none has a project with no types."""

    def __init__(self, types: list[Node]) -> None:
        self._types = {str(entry["name"]): entry for entry in types}
        self.unnamed_enums: set[str] = set()  # the properties that hold a number for a name

    def properties(self, class_name: str, *stated: Stated) -> Properties:
        """Each of the `stated` replaces the ones before it, and the defaults of the class."""
        merged = self._members(class_name)
        for more in stated:
            merged |= more
        found: dict[str, tuple[str, ...]] = {}
        for name, (value, type_name) in merged.items():
            for count, (path, values) in enumerate(self._flattened(name, value, type_name)):
                found[path] = (*found[path], *values) if path in found else values
                if count > _MOST_MEMBERS:
                    limit = f"the limit of {_MOST_MEMBERS:,} members"
                    raise InputError(f"the property {printable(name[:200])} is past {limit}")
        return found

    def label(self, node: Node, name: str = "") -> Label:
        """Of a layer or a tileset."""
        class_name = str(node.get("class") or "")
        properties = self.properties(class_name, stated_properties(node))
        return Label(str(node.get("name") or name), class_name, properties)

    def _members(self, class_name: str) -> Stated:
        members = self._types.get(class_name, {}).get("members", [])
        return {str(m["name"]): (m.get("value"), m.get("propertyType", "")) for m in members}

    def _flattened(self, name: str, value: Any, kind: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """A member of a class gives "body.solid". A list gives its name once for each item."""
        if isinstance(value, dict):
            members = self._members(kind)
            for member, given in value.items():
                default, member_kind = members.get(member, (None, ""))
                members[member] = _merged(default, given), member_kind
            for member, inner in members.items():
                yield from self._flattened(f"{name}.{member}", *inner)
        elif isinstance(value, list):
            items = [_typed(item) for item in value]
            yield name, (",".join(spelled(item) for item, _ in items),)
            for item in items:
                yield from self._flattened(name, *item)
        else:
            yield name, self._values(name, "" if value is None else spelled(value), kind)

    def _values(self, name: str, text: str, kind: str) -> tuple[str, ...]:
        """An enum is saved as a name or as its place, and flags as names with commas or as bits."""
        enum = self._types.get(kind, {})
        if text.isascii() and text.isdigit() and enum.get("storageType") == "int":
            names, number = list(map(str, enum["values"])), int(text)
            if enum.get("valuesAsFlags"):
                return text, *(flag for bit, flag in enumerate(names) if number >> bit & 1)
            return text, *names[number : number + 1]
        if text.isdigit() and kind and not enum:
            self.unnamed_enums.add(name)
        # In JSON, a member of a class does not say that it is an enum.
        may_be_flags = "," in text and (kind or "." in name)
        return (text, *text.split(",")) if may_be_flags else (text,)


def stated_properties(node: Node) -> Stated:
    properties = node.get("properties") or {}
    if isinstance(properties, dict):  # as JSON had them before version 1.2
        return {name: (value, "") for name, value in properties.items()}
    return {str(entry["name"]): _typed(entry) for entry in properties}


def project_of(path: str) -> Project:
    found: list[list[Node]] = []
    for project in project_files(path):
        with inside(printable(project)), well_formed(TILED):
            types = read_document(project).get("propertyTypes", [])
            found += [types] if types and types not in found else []
    if len(found) > 1:
        raise InputError("two project files hold this map, and their classes differ. Keep one")
    return Project(found[0] if found else [])


def project_files(path: str) -> list[str]:
    """Those beside the map, or else the nearest above it that list a folder which holds it."""
    place = PurePath(os.path.abspath(path))
    for folder in place.parents:
        projects = sorted(glob.glob(os.path.join(glob.escape(str(folder)), "*.tiled-project")))
        projects = list(filter(os.path.isfile, projects))
        if found := [name for name in projects if folder == place.parent or _lists(name, place)]:
            return found
    return []


def _lists(project: str, place: PurePath) -> bool:
    with well_formed(TILED):
        folders = read_document(project).get("folders", [])
        return any(place.is_relative_to(linked_path(os.path.dirname(project), f)) for f in folders)


def _typed(entry: Any) -> tuple[Any, str]:
    if isinstance(entry, dict) and ("value" in entry or "name" in entry):
        return entry.get("value"), str(entry.get("propertytype") or entry.get("propertyType") or "")
    return entry, ""


def _merged(default: Any, given: Any) -> Any:
    if isinstance(default, dict) and isinstance(given, dict):
        return default | {name: _merged(default.get(name), given[name]) for name in given}
    return given
