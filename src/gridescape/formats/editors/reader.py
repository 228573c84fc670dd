"""Hands a file to the reader for its editor."""

from ..kinds import ending_of
from ..stored_level import StoredLevel
from .ldtk.worlds import RulesFor, is_ldtk, ldtk_levels, parse_ldtk
from .tiled.documents import parse_document
from .tiled.reader import tiled_level


def editor_levels(text: str, path: str, rules_for: RulesFor) -> list[StoredLevel]:
    is_named_ldtk = ending_of(path).startswith(".ldtk")
    document = parse_ldtk(text) if is_named_ldtk else parse_document(text)
    if is_named_ldtk or is_ldtk(document):
        return ldtk_levels(document, path, rules_for)
    return [tiled_level(document, path)]
