"""A map, its settings and its deadlines: all that the player cannot change."""

from collections import deque
from dataclasses import dataclass, field, fields
from fractions import Fraction
from math import ceil, inf

from reference.symbols import DEFAULT_LEGEND, LEGEND, MOVES

BUILT_IN = {
    "water": {"crosses": [], "exit": "dry"},
    "fire": {"crosses": ["doors"], "exit": "deadly"},
    "ghost": {"crosses": ["walls", "doors"], "exit": "deadly"},
}
GATES = ("gate", "open-gate")
LOCKS = ("door", *GATES)


@dataclass(repr=False)
class Terrain:
    """`move_ticks` is the `[ticks]` table, and `legend` adds to `LEGEND`.

    Only `goal`, `collect` and `deadline` may be assigned later; for any other change use
    `dataclasses.replace`.
    """

    rows: list
    goal: str = "exit"
    keys: str = "kept"
    holding: list = field(default_factory=list)
    time_limit: int | None = None
    hazards: dict = field(default_factory=dict)
    collect: list = field(default_factory=list)
    moves: list = field(default_factory=lambda: ["straight"])
    corners: str = "solid"
    breaks: int = 0
    jumps: int | None = None
    move_ticks: dict = field(default_factory=dict)
    doors: dict = field(default_factory=dict)
    wide_doors: bool = False
    legend: dict = field(default_factory=dict)
    slippery: bool = False
    crates: dict = field(default_factory=dict)
    shut_exit: bool = False
    can_restart: bool = False
    par: int | None = None

    def __post_init__(self):
        self.at = {(r, c): s for r, row in enumerate(self.rows) for c, s in enumerate(row)}
        self.kind, self.name, standing = {}, {}, {"start": [], "crate": []}
        legend = DEFAULT_LEGEND | LEGEND | self.legend
        for cell, symbol in self.at.items():
            words = legend[symbol].split()
            if words[0] in standing:
                standing[words[0]].append(cell)
                words = words[2:] or ["floor"]
            self.kind[cell], self.name[cell] = words[0], "".join(words[1:])
        (self.start,), self.first_crates = standing["start"], frozenset(standing["crate"])
        self.key_cells = {cell: self.name[cell] for cell in self.cells("key")}
        self.plates = self.cells("plate")
        self.deadline = dict.fromkeys(
            self.at, inf if self.time_limit is None else self.time_limit + 1
        )
        self.pits = set()
        for name, built_in in BUILT_IN.items():
            defaults = {"speed": 1, "delay": 0, "diagonal": False} | built_in
            self._spread(name, defaults | self.hazards.get(name, {}))

    def settings(self):
        """The settings that differ from their defaults."""
        plain = Terrain(["@"])
        names = [setting.name for setting in fields(self)[1:]]
        return {n: getattr(self, n) for n in names if getattr(self, n) != getattr(plain, n)}

    def __repr__(self):
        settings = "".join(f", {name}={value!r}" for name, value in self.settings().items())
        return f"Game({self.rows!r}{settings})"

    def _repr_pretty_(self, printer, _cycle):
        # Hypothesis would otherwise print every field of a dataclass.
        printer.text(repr(self))

    def cells(self, kind, name=None):
        return [c for c in self.at if self.kind[c] == kind and name in (None, self.name[c])]

    def around(self, cell, kinds):
        for kind in kinds:
            for letter, (down, right) in MOVES[kind].items():
                if (target := (cell[0] + down, cell[1] + right)) in self.at:
                    yield letter, kind, target

    def flood(self, sources, kinds, enters):
        """The fewest steps from the sources to each cell, over the cells that `enters` allows."""
        steps, queue = dict.fromkeys(sources, 0), deque(sources)
        while queue:
            cell = queue.popleft()
            for _, _, target in self.around(cell, kinds):
                if target not in steps and enters(target):
                    steps[target] = steps[cell] + 1
                    queue.append(target)
        return steps

    def _spread(self, name, hazard):
        speed = Fraction(str(hazard["speed"]))

        def enters(cell):
            return not (
                speed == 0
                or (self.kind[cell] == "wall" and "walls" not in hazard["crosses"])
                or (self.kind[cell] in LOCKS and "doors" not in hazard["crosses"])
                or (self.kind[cell] == "exit" and hazard["exit"] == "dry")
            )

        kinds = ["straight", "diagonal"] if hazard["diagonal"] else ["straight"]
        for cell, k in self.flood(self.cells("hazard", name), kinds, enters).items():
            tick = hazard["delay"] + (ceil(k / speed) if k else 0)
            tick += self.kind[cell] == "exit" and hazard["exit"] == "tie"
            self.deadline[cell] = min(self.deadline[cell], tick)
        if speed == 0 and hazard["delay"] == 0:
            self.pits.update(self.cells("hazard", name))

    def is_solid(self, cell):
        return self.kind[cell] in ("wall", *LOCKS)

    def far_end(self, target):
        if self.kind[target] == "portal":
            name = self.name[target]
            (target,) = self.cells("landing", name) or set(self.cells("portal", name)) - {target}
        return target

    def ahead(self, cell, letter):
        """The next cell in a straight direction, or None past the edge."""
        down, right = MOVES["straight"][letter]
        target = cell[0] + down, cell[1] + right
        return target if target in self.at else None
