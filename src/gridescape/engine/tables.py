"""Compiles rules into the tables that `step` reads. Each mechanic is written here, once."""

from array import array
from functools import lru_cache
from typing import NamedTuple

from ..kernels.cells import BARRED, DOOR, GOAL, HORIZON, KEY, OPEN, OUTSIDE
from ..kernels.step import (
    ALLOWED,
    FRAME,
    INTO_WALL,
    LOCKED,
    OFF_MAP,
    SOLID,
    TOO_LATE,
    pack_quotas,
    pack_tiles,
)
from ..model.moves import DIRECTIONS, Move, moves_of
from ..model.roles import Role
from ..model.rules import Goal, Rules
from .bags import BagLayout, Quota
from .contents import Contents, locks_by_name, true_locks
from .guarantees import Guarantee, recognised_guarantees
from .view import GoalCells, View

_GOAL_CELLS: dict[Goal, GoalCells] = {
    "exit": "exit",
    "edge": "edge",
    "keys": "anywhere",
    "keys-then-exit": "exit",
}
_EVERY_WAY = 0xFFFF


class Tile(NamedTuple):
    """What a cell does. The last seven fields are those of `bags.Slot`."""

    refusal: int = ALLOWED  # why it can never be entered
    ways_out: int = _EVERY_WAY  # a bit for each move, by its number
    bars: int = 0  # what it is to the moves that pass beside it
    takes_break: bool = False
    is_goal: bool = False
    leads_to: int = 0  # the cell on which the move ends, if that is another
    varies: bool = False  # each cell of this code has a tile of its own
    bit: int = -1
    price: int = 0
    held: int = 0
    plenty: int = 0
    first_key: int = 0
    first_door: int = 0
    end: int = 0

    @property
    def is_waypoint(self) -> bool:
        return self.bit >= 0 or self.price > 0


class MoveRule(NamedTuple):
    letter: str
    down: int
    right: int
    ticks: int  # on floor that costs 1
    barred_by: int  # it is refused if either cell beside its start bars in one of these ways
    takes_jump: bool
    opposite: int


class Tables:
    def __init__(self, contents: Contents, rules: Rules, view: View | None) -> None:
        self.contents, self.rules = contents, rules
        self.locks = locks_by_name(contents, rules)
        self.view = view = view or View(true_locks(self.locks, rules), _GOAL_CELLS[rules.goal])
        self.has_costs = contents.has_costs and view.is_timed
        self.turn_ticks = rules.ticks["turn"] if view.is_timed else 0
        # No search has as many states as HORIZON, so a larger allowance is never used up.
        self.breaks, self.jumps = min(rules.breaks, HORIZON), min(rules.jumps or 0, HORIZON)
        self.moves = [self._move_rule(move) for move in moves_of(rules.moves)]

        self.bag = BagLayout(self.locks, view)
        self.bit_count: int = self.bag.bit_count
        self.quotas: list[Quota] = self.bag.quotas
        self.tiles, self.own_tiles = self._all_tiles()
        self.waypoint_codes = [code for code, tile in self.tiles.items() if tile.is_waypoint]
        self.hazards = tuple(role.name for role in contents.roles() if role.kind == "hazard")
        self.guarantees = self._guarantees()
        self.timed_guarantees = self.guarantees - {"no deadlines"}

        nothing = Tile(OFF_MAP)
        codes = range(max(self.tiles) + 1)
        self.packed_tiles = pack_tiles([self.tiles.get(code, nothing) for code in codes])
        self.packed_own_cells = array("i", self.own_tiles).tobytes()
        self.packed_own_tiles = pack_tiles(list(self.own_tiles.values()))
        self.packed_quotas = pack_quotas(self.quotas)
        traits, bits = bytearray(256), bytearray(256)
        for code, tile in self.tiles.items():
            traits[code], bits[code] = _traits_of(tile), tile.first_key % 256
        self.traits, self.first_key_bits = bytes(traits), bytes(bits)

    def _move_rule(self, move: Move) -> MoveRule:
        barred_by = 0 if move.kind == "straight" else FRAME
        if move.kind == "diagonal" and self.rules.corners == "solid":
            barred_by |= SOLID
        offsets = [(other.down, other.right) for other in moves_of(self.rules.moves)]
        return MoveRule(
            move.letter,
            move.down,
            move.right,
            ticks=self.rules.ticks[move.kind] if self.view.is_timed else 1,
            barred_by=barred_by,
            takes_jump=move.kind == "knight" and self.rules.jumps is not None,
            opposite=offsets.index((-move.down, -move.right)),
        )

    def _all_tiles(self) -> tuple[dict[int, Tile], dict[int, Tile]]:
        """The tile of each code, and of each cell that has its own, in order."""
        table, pieces = self.contents.table, dict(self.contents.pieces)
        tiles, own_tiles = {OUTSIDE: Tile(OFF_MAP, bars=FRAME)}, {}
        for role in (Role("wall"), Role("floor"), *self.contents.roles()):
            variants = [self._tile(role, number) for number in range(len(pieces.get(role, [()])))]
            varies = len(set(variants)) > 1
            tiles[table.code(role) or 0] = variants[0]._replace(varies=varies)
            if varies:
                for piece, tile in zip(pieces[role], variants, strict=True):
                    own_tiles.update(dict.fromkeys(piece, tile))
        return tiles, dict(sorted(own_tiles.items()))

    def _tile(self, role: Role, number: int) -> Tile:
        """The tile of the key, door or portal with this number, or of any cell of another role."""
        view = self.view
        tile = Tile(is_goal=view.goal in ("anywhere", role.kind))
        match role.kind:
            case "wall" if self.breaks:
                return tile._replace(bars=SOLID, takes_break=True)
            case "wall":
                return tile._replace(bars=SOLID, refusal=INTO_WALL)
            case "hazard" if view.closes_pits and self.rules.hazards[role.name]._is_pit():
                return tile._replace(refusal=TOO_LATE)
            case "one-way":
                letters = [move.letter for move in self.moves]
                way = DIRECTIONS[role.name]
                return tile._replace(ways_out=1 << letters.index(way) if way in letters else 0)
            case "portal":
                pieces = dict(self.contents.pieces)
                landings = pieces.get(Role("landing", role.name))
                (far_end,) = landings[0] if landings else pieces[role][1 - number]
                return tile._replace(leads_to=far_end)
            case "key":
                return tile._replace(**self.bag.key_slot(role.name, number)._asdict())
            case "door" if role.name in view.locks.barred:
                return tile._replace(bars=SOLID, refusal=LOCKED)
            case "door":
                return tile._replace(bars=SOLID, **self.bag.door_slot(role.name, number)._asdict())
        return tile

    def _guarantees(self) -> frozenset[Guarantee]:
        """Those that all the level's mechanics keep, less what this view's numbers rule out."""
        holds: dict[Guarantee, bool] = {
            "unit ticks": not (self.has_costs or self.turn_ticks)
            and all(move.ticks == 1 for move in self.moves),
            "no turn ticks": not self.turn_ticks,
            "no bag": not self.bit_count,
            "small bag": self.bit_count <= 64,
            "keys only gained": not self.bag.pays_for_doors,
            "one bit a name": self.bag.has_one_bit_a_name,
        }
        kept = recognised_guarantees(self.contents.roles(), self.rules)
        return frozenset(guarantee for guarantee in kept if holds.get(guarantee, True))


@lru_cache(maxsize=128)
def tables_of(contents: Contents, rules: Rules, view: View | None) -> Tables:
    return Tables(contents, rules, view)


def _traits_of(tile: Tile) -> int:
    """A tile as the kernels for the four straight moves see it."""
    if tile.refusal:
        return 0
    entry = DOOR if tile.price else KEY if tile.bit >= 0 else OPEN
    return entry | GOAL * tile.is_goal | BARRED * (~tile.ways_out & 0b1111)
