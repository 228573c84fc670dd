"""What a rule can know a tile, an object, a layer or a tileset by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

# Each property's whole value, and then its items if it is a list or a set of flags.
Properties = Mapping[str, tuple[str, ...]]


class Label(NamedTuple):
    """Of a layer, a group of layers or a tileset."""

    name: str
    class_name: str = ""
    properties: Properties = MappingProxyType({})


class Tileset(NamedTuple):
    label: Label
    picture: str = ""  # the path of its image, which tells apart two tilesets of one name
    tile_count: int | None = None  # its tiles have ids below this, where the file says so

    @property
    def name(self) -> str:
        return self.label.name

    @property
    def entry(self) -> str:
        """The entry for all of its tiles."""
        return f"{self.name}:*"


@dataclass(frozen=True, eq=False)
class Piece:
    """A tile, an IntGrid value, an object or an entity."""

    noun: str  # as in "tile 9"
    gid: int = 0  # 0 for none
    tileset: Tileset | None = None
    local_id: int = 0
    classes: tuple[str, ...] = ()  # the first that gives a role counts
    name: str = ""
    properties: Properties = field(default_factory=dict)
    own: frozenset[str] = frozenset()  # the properties that it has from no tile or class
    has_own_class: bool = False  # which is not that of its tile
    has_shape: bool = False  # in the collision editor
    is_scenery: bool = False  # it needs no role, and a class may mark it as solid

    @property
    def tile_entry(self) -> str:
        """Such as "walls:3", which stays the same from map to map."""
        return f"{self.tileset.name}:{self.local_id}" if self.tileset and self.tileset.name else ""

    @property
    def id_entry(self) -> str:
        return str(self.gid) if self.gid else ""

    @property
    def name_entry(self) -> str:
        """An entry that is a number is a tile's id, never a name."""
        return "" if self.name.lstrip("-").isdigit() or self.name == "*" else self.name
