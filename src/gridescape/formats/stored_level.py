"""One of the levels in a file, found but not yet read."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..model.level import Level
from ..model.rules import Rules


class StoredLevel(NamedTuple):
    """Each level is read apart, as it may have rules of its own and faults of its own."""

    read: Callable[[Rules], Level]
    name: str = ""  # what the file calls it, if anything
    # Which tile each global id in the rules is here. It is known even if the level is refused.
    tiles_by_id: Callable[[Rules], Mapping[str, str]] = lambda _: {}
