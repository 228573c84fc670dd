"""Random cases in a problem's own symbols. They may be illegal or dull; the generator chooses."""

from collections import Counter
from random import Random
from typing import Literal, NamedTuple

from ...judges.problem import UNBOUNDED, Draft, Problem
from ...model.role import REACTING
from . import mazes

# A chase is a snake with a hazard behind the player. A jumble has a few symbols anywhere.
Style = Literal["snake", "open", "scattered", "chase", "maze", "crowded", "braid", "jumble"]

_MOST_CRATE_CELLS = 150
_MOST_STOPS = 10  # of one symbol; a longer tour is a travelling-salesman problem


class Shape(NamedTuple):
    height: int
    width: int
    layers: int = 1

    @property
    def cells(self) -> int:
        return self.height * self.width * self.layers


class _Sketch:
    """Walls, and the things placed between them. A cell is an index into `walls`."""

    def __init__(self, problem: Problem, rng: Random, walls: bytearray, shape: Shape) -> None:
        self.problem, self.rng, self.walls, self.shape = problem, rng, walls, shape
        self.width, self.symbols = shape.width, problem.legend.symbols_of
        self.placed: dict[int, str] = {}
        self._counts: Counter[str] = Counter()
        roles = problem.legend.symbols
        # With no wall, the doors take its part, as for a sword that cuts through them.
        self.solid = self.symbols("wall") or self.symbols("door")
        doors = {roles[door].name: door for door in self.symbols("door") if door not in self.solid}
        keys = self.symbols("key")
        self.door_of = {key: doors[roles[key].name] for key in keys if roles[key].name in doors}
        self.stops = [key for key in keys if key not in self.door_of]
        if problem.framing.start == "corner":
            for cell in (0, len(walls) - 1):
                walls[cell], self.placed[cell] = 0, self._corner()

    def _corner(self) -> str:
        allowed = self.problem.limits.corners
        open_ones = [symbol for symbol in allowed if symbol not in self.solid]
        return self.rng.choice(open_ones if open_ones and self.rng.random() < 0.9 else allowed)

    def any_of(self, kind: str) -> str:
        return self.rng.choice(self.symbols(kind) or [""])

    def allowed(self, symbol: str) -> tuple[int, int]:
        return self.problem.limits.counts.get(symbol, (0, UNBOUNDED))

    def free_cell(self) -> int | None:
        tries = (self.rng.randrange(len(self.walls)) for _ in range(40))
        return next(
            (cell for cell in tries if not self.walls[cell] and cell not in self.placed), None
        )

    def put(self, symbol: str, cell: int | None = None) -> None:
        """On any free cell if that one is taken, and not at all past the problem's limit."""
        if symbol and self._counts[symbol] < self.allowed(symbol)[1]:
            cell = self.free_cell() if cell is None or cell in self.placed else cell
            if cell is not None:
                self.placed[cell] = symbol
                self._counts[symbol] += 1

    def put_ends(self, start: int | None, goal: int | None) -> None:
        is_pair = self.problem.framing.start == "first-exit"
        self.put(self.symbols("exit" if is_pair else "start"), start)
        self.put(self.any_of("exit"), goal)

    def draft(self, ground: list[str] | None = None) -> Draft:
        for symbol, (least, _) in self.problem.limits.counts.items():
            if symbol not in self.symbols("floor") + self.solid:
                for _ in range(min(least, len(self.walls)) - self._counts[symbol]):
                    self.put(symbol)
        cells = ground or self._ground()
        for cell, symbol in self.placed.items():
            cells[cell] = symbol
        text, holding = "".join(cells), ""
        if self.problem.framing.has("keys") and self.rng.random() < 0.5:
            useful = [key for key, door in self.door_of.items() if door in text]
            keys = useful or [self.symbols("key")[-1]]
            holding = "".join(self.rng.sample(keys, self.rng.randint(1, (len(keys) + 1) // 2)))
        return Draft((), holding, layers=self.shape.layers).redrawn(text, self.width)

    def _ground(self) -> list[str]:
        """Where cells only differ in cost, the dear ones stand for the walls."""
        roles, rng = self.problem.legend.symbols, self.rng
        floors = sorted(self.symbols("floor"), key=lambda symbol: roles[symbol].cost)
        if self.solid:
            kinds = [floors, list(self.solid)]
        elif 0 not in self.walls[1:-1]:
            kinds = [floors, floors[-1:]]  # the dearest map that there is
        else:
            part = rng.choice([1, 1, (len(floors) + 2) // 3, len(floors) - (len(floors) == 2)])
            kinds = [floors[:part], floors[-part:]]
        if len(kinds[0]) == len(kinds[1]) == 1:
            return list(self.walls.decode().translate({0: kinds[0][0], 1: kinds[1][0]}))
        return [rng.choice(kinds[is_wall]) for is_wall in self.walls]


def random_draft(problem: Problem, rng: Random, shape: Shape, style: Style) -> Draft:
    """The numbers that bound a route are left for the generator to choose."""
    draft = _random_map(problem, rng, shape, style)
    if problem.framing.start != "numbers":
        return draft
    ends = [(rng.randrange(shape.height), rng.randrange(shape.width)) for _ in range(2)]
    if style in ("open", "snake"):
        ends = [(0, 0), (shape.height - 1, shape.width - 1)]
    elif style == "jumble" and rng.random() < 0.5:
        ends[1] = ends[0]
    (start_row, start_column), (exit_row, exit_column) = rng.sample(ends, 2)
    return draft._replace(
        start_row=start_row, start_column=start_column, exit_row=exit_row, exit_column=exit_column
    )


def _random_map(problem: Problem, rng: Random, shape: Shape, style: Style) -> Draft:
    if not problem.framing.has("map"):
        return Draft((problem.legend.symbols_of("floor")[0] * shape.width,) * shape.height)
    is_walled = "walled" in problem.limits.require
    has_rim = is_walled or problem.rules.goal == "edge" or problem.framing.start == "outside"
    rim = int(has_rim and min(shape.height, shape.width) >= 3)
    if style == "jumble" and not is_walled:
        return _jumble(problem, rng, shape)
    if style in ("snake", "chase"):
        is_roomy = min(shape.height, shape.width) >= 3
        if problem.answer.question == "margin" and is_roomy and style == "chase":
            return _fuse(problem, rng, shape)
        return _winding(problem, rng, shape, rim, is_chased=style == "chase")
    walls, has_loops = _walls(problem, rng, shape, style, rim)
    sketch = _Sketch(problem, rng, walls, shape)
    far_apart = style == "open" and shape.cells > 100 and 0 in walls
    start = walls.index(0) if far_apart or problem.framing.start == "corner" else sketch.free_cell()
    sources = shape.cells // 50 if style == "crowded" else rng.choice([0, 1, 1, 2, 2, 2, 3])
    if far_apart and rim and not is_walled:
        start = shape.height // 2 * shape.width + shape.width // 2
    elif far_apart and start is not None and sketch.symbols("hazard") and rng.random() < 0.7:
        # Right behind the player, so that the race lasts the whole way.
        sketch.put(sketch.any_of("hazard"), start)
        start, sources = start + 1, 0
    if start is not None and sketch.door_of:
        sketch.put(sketch.symbols("start"), start)
        _lock_the_way(sketch, start, style, has_loops)
    else:
        sketch.put_ends(start, walls.rindex(0) if far_apart else None)
    _put_stops(sketch)
    if problem.framing.start == "outside" and sketch.door_of and rng.random() < 0.4:
        _lock_an_entrance(sketch)
    many = shape.cells // rng.choice([6, 30]) if problem.answer.question == "count" else 3
    for _ in range(rng.choice([0, 1, 2, 3, many, many]) if sketch.symbols("exit") else 0):
        sketch.put(sketch.any_of("exit"))
    for _ in range(sources if sketch.symbols("hazard") else 0):
        sketch.put(sketch.any_of("hazard"))
    _put_passages(sketch)
    _put_reacting(sketch)
    return sketch.draft()


def _walls(
    problem: Problem, rng: Random, shape: Shape, style: Style, rim: int
) -> tuple[bytearray, bool]:
    """The walls, and whether the floor may have loops."""
    height, width = shape.height * shape.layers, shape.width
    is_walled, has_loops = "walled" in problem.limits.require, True
    if style == "maze" and shape.cells <= 50_000 and shape.layers == 1:
        has_loops = rng.random() < 1 / 3
        walls = mazes.maze(rng, height, width, rim, 0.03 * has_loops)
    elif style == "braid":
        walls = mazes.braid(rng, height, width)
    else:
        walls = mazes.scattered(rng, height, width, _density(problem, rng, style))
    if rim and (is_walled or style == "maze" or rng.random() < 0.6):
        mazes.wall_in(walls, width)
        for _ in range(0 if is_walled else rng.randint(1, 3)):
            row, column = rng.randrange(1, height - 1), rng.randrange(1, width - 1)
            row, column = rng.choice(
                [(0, column), (height - 1, column), (row, 0), (row, width - 1)]
            )
            walls[row * width + column] = 0
    if (
        problem.framing.start == "corner"
        and shape.cells > 100
        and 0 in walls
        and rng.random() < 0.8
    ):
        # Or else most large maps would be shut within a few cells of a corner.
        reach = 2 if style == "maze" else min(height, width) // 10
        mazes.clear_corners(walls, width, reach)
    return walls, has_loops


def _density(problem: Problem, rng: Random, style: Style) -> float:
    rules, framing = problem.rules, problem.framing
    if style == "open":
        return 0
    if not problem.legend.symbols_of("wall"):
        if style == "crowded" and problem.framing.start == "corner":
            return 1
        return rng.choice([0.3, 0.45, 0.6])
    has_more_ways = rules.breaks or framing.has("breaks") or framing.has("layers")
    if has_more_ways or rules.moves != ("straight",):
        return rng.choice([0.2, 0.35, 0.45, 0.6])
    return rng.choice([0.1, 0.2, 0.35])


def _jumble(problem: Problem, rng: Random, shape: Shape) -> Draft:
    """This makes the odd ones: all walls, all sources, or nothing to do."""
    sketch = _Sketch(problem, rng, bytearray(shape.cells), shape)
    kinds = ("floor", "wall", "hazard", "exit")
    unlimited = [s for k in kinds for s in sketch.symbols(k) if sketch.allowed(s)[1] == UNBOUNDED]
    chosen = rng.choices(unlimited or sketch.symbols("floor"), k=rng.choice([1, 1, 2, 3]))
    sketch.put(sketch.symbols("start"))
    keys = sketch.symbols("key")
    if keys and ("some-key" in problem.limits.require or rng.random() < 0.5):
        sketch.put(keys[0])
        sketch.put(sketch.door_of.get(keys[0], ""))
    return sketch.draft(rng.choices(chosen, k=shape.cells))


def _put_stops(sketch: _Sketch) -> None:
    """The keys that open no door."""
    rng, stops = sketch.rng, sketch.stops[:_MOST_STOPS]
    is_full = len(sketch.walls) > 300 and rng.random() < 0.8
    for symbol in stops if is_full or not stops else stops[: rng.randint(1, len(stops))]:
        most = min(sketch.allowed(symbol)[1], _MOST_STOPS // len(stops))
        for _ in range(most if is_full or most == 1 else rng.randint(0, min(most, 6))):
            sketch.put(symbol)


def _lock_an_entrance(sketch: _Sketch) -> None:
    """A door on the border with an item walled in behind it, and its key on the border too."""
    rng, (height, width, _), walls = sketch.rng, sketch.shape, sketch.walls
    if min(height, width) < 3:
        return
    border = [
        c
        for c in range(len(walls))
        if c % width in (0, width - 1) or not width <= c < len(walls) - width
    ]
    around = (-width, width, -1, 1)
    room = rng.choice([1, height - 2]) * width + rng.randint(1, width - 2)
    door = rng.choice([room + step for step in around if room + step in border])
    for step in around:
        walls[room + step] = 1
        sketch.placed.pop(room + step, None)
    key = rng.choice(list(sketch.door_of))
    sketch.put(sketch.door_of[key], door)
    sketch.put(sketch.any_of("exit"), room)
    sketch.put(key, rng.choice(border))


def _put_passages(sketch: _Sketch) -> None:
    for _ in range(len(sketch.walls) // 8 if sketch.symbols("one-way") else 0):
        sketch.put(sketch.any_of("one-way"))
    for symbol in sketch.symbols("landing") + 2 * sketch.symbols("portal"):
        sketch.put(symbol)


def _put_reacting(sketch: _Sketch) -> None:
    """Few of what changes, and crates only on small maps, or no search would find the answer."""
    rng, size = sketch.rng, len(sketch.walls)
    crates = rng.randint(1, 2) if sketch.symbols("crate") and size <= _MOST_CRATE_CELLS else 0
    for _ in range(crates):
        sketch.put(sketch.any_of("crate"))
    for kind in filter(sketch.symbols, REACTING):
        most = size // 4 if kind in ("ice", "conveyor") else 3
        for _ in range(max(crates, 1) if kind == "plate" else rng.randint(0, most)):
            sketch.put(sketch.any_of(kind))


def _lock_the_way(sketch: _Sketch, start: int, style: Style, has_loops: bool) -> None:
    """Put doors on the way to a far cell, and each key where the doors before it let one go."""
    rng, problem, door_of = sketch.rng, sketch.problem, sketch.door_of
    collecting, letters = problem.rules.goal.startswith("keys"), list(door_of)
    before = mazes.tree(sketch.walls, sketch.width, start)
    way = [rng.choice(list(before)[-1 - len(before) // 4 :])]
    while way[-1] != start:
        way.append(before[way[-1]])
    sketch.put(sketch.any_of("exit"), way[0])
    # Many keys that lie open make a travelling-salesman problem, which no judge sets.
    most = min(6 if collecting and has_loops else 26, len(letters), max(1, len(sketch.walls) // 7))
    count = most if len(sketch.walls) > 300 else rng.randint(1, most)
    if "first-keys" in problem.limits.require:
        letters = letters[:count]
    elif count <= 3 < len(letters) and rng.random() < 0.7:
        letters = [*letters[:2], letters[-1]]  # so that one case's keys fit the next one's doors
    names = rng.sample(letters, count)
    spots = [cell for cell in way[::-1][1:-1] if cell not in sketch.placed]
    doors = [spots[at] for at in sorted(rng.sample(range(len(spots)), min(count, len(spots))))]
    for name, door in zip(names, doors, strict=False):
        sketch.put(door_of[name], door)
    opened: set[int] = set()
    for number, name in enumerate(names):
        reached = mazes.tree(sketch.walls, sketch.width, start, doors[number:])
        region = [cell for cell in reached if cell not in sketch.placed]
        fresh = [cell for cell in region if cell not in opened] or region
        opened.update(region)
        if collecting or rng.random() > 0.3 / count:
            sketch.put(name, rng.choice(fresh) if fresh and rng.random() > 0.3 / count else None)
        if number >= len(doors):
            sketch.put(door_of[name])
    if not collecting:
        for _ in range(len(sketch.walls) // 10 if style == "crowded" else rng.choice([0, 1, 2, 3])):
            name = rng.choice(names)
            sketch.put(rng.choice([name, door_of[name], door_of[name]]), rng.choice([None, *way]))


def _fuse(problem: Problem, rng: Random, shape: Shape) -> Draft:
    """The longest waits: the player has a short way round the rim, and the hazard a winding one."""
    height, width, _ = shape
    _, inner = mazes.snake(height - 2, width - 2, 0)
    fuse = [1, *(cell + 2 + 2 * (cell // (width - 2)) for cell in inner)]
    walls = bytearray(b"\1") * (height * width)
    for cell in (*fuse, *range(0, len(walls), width), *range(-width, 0)):
        walls[cell] = 0
    if rng.random() < 0.5:
        # Turned round, the hazard comes out beside the exit, and not beside the start.
        walls, fuse = walls[::-1], [len(walls) - 1 - cell for cell in fuse]
    sketch = _Sketch(problem, rng, walls, shape)
    sketch.put_ends(0, len(walls) - 1)
    sketch.put(sketch.any_of("hazard"), rng.choice([fuse[-1], rng.choice(fuse)]))
    return sketch.draft()


def _winding(problem: Problem, rng: Random, shape: Shape, rim: int, is_chased: bool) -> Draft:
    """The longest routes: one corridor, walked from end to end once for each key."""
    walls, corridor = mazes.stacked_snake(shape.layers, shape.height, shape.width, rim)
    if rim and problem.framing.start == "outside":
        walls[(shape.height // 2 - 1 | 1) * shape.width] = 0
    elif rim and "walled" not in problem.limits.require:
        for cell in range(corridor[-1], len(walls), shape.width):
            walls[cell] = 0
    if problem.framing.start == "corner":
        walls[-shape.width :] = bytes(shape.width)
    sketch = _Sketch(problem, rng, walls, shape)
    letters = [*sketch.door_of, *sketch.stops[:_MOST_STOPS]][: max(0, len(corridor) - 3) // 2]
    ends: tuple[list[str], list[str]] = ([], [])
    # A lone stop lies at the far end, and its exit back at the start.
    for number, letter in enumerate(letters, not sketch.door_of):
        ends[number % 2].append(letter)
        ends[1 - number % 2].extend(sketch.door_of.get(letter, ""))
    last_end = (len(letters) + (not sketch.door_of)) % 2 if letters else 1
    ends[last_end].extend(sketch.any_of("exit"))
    start = sketch.symbols("exit" if problem.framing.start == "first-exit" else "start")
    hazard = sketch.any_of("hazard") if is_chased or problem.framing.start == "none" else ""
    for symbol, cell in [
        *zip([*hazard, *ends[0][::-1], start], corridor, strict=False),
        *zip(ends[1][::-1], corridor[::-1], strict=False),
    ]:
        sketch.put(symbol, cell)
    return sketch.draft()
