"""Random cases in a problem's own symbols. They may be illegal or dull; the generator chooses."""

from random import Random

from ..judges.problem import Draft, Problem
from . import terrain

STYLES = ("snake", "open", "scattered", "maze", "crowded")


class _Canvas:
    def __init__(self, problem: Problem, rng: Random, walls: bytearray, width: int) -> None:
        self.problem, self.rng, self.walls, self.width = problem, rng, walls, width
        self.symbol = problem.legend.symbols_of
        self.placed: dict[int, str] = {}

    def free_cell(self) -> int | None:
        tries = (self.rng.randrange(len(self.walls)) for _ in range(40))
        return next(
            (cell for cell in tries if not self.walls[cell] and cell not in self.placed), None
        )

    def put(self, symbol: str, cell: int | None = None) -> None:
        cell = self.free_cell() if cell is None or cell in self.placed else cell
        if symbol and cell is not None:
            self.placed[cell] = symbol

    def draft(self) -> Draft:
        plain = (self.symbol("floor") + self.symbol("wall")).encode()
        cells = self.walls.translate(bytes.maketrans(b"\0\1", plain))
        for cell, symbol in self.placed.items():
            cells[cell] = ord(symbol)
        if self.problem.framing.start == "corner":
            cells[0] = cells[-1] = plain[0]
        text, holding = cells.decode(), ""
        if self.problem.framing.keys_line and self.rng.random() < 0.5:
            doors = [letter for letter in self.symbol("key") if letter.upper() in text] or ["z"]
            holding = "".join(self.rng.sample(doors, self.rng.randint(1, (len(doors) + 1) // 2)))
        return Draft(
            tuple(text[at : at + self.width] for at in range(0, len(text), self.width)), holding
        )


def random_draft(problem: Problem, rng: Random, height: int, width: int, style: str) -> Draft:
    walled = (
        problem.limits.walled or problem.rules.goal == "edge" or problem.framing.start == "outside"
    )
    rim = int(walled and min(height, width) >= 3)
    if style == "snake":
        if problem.answer.kind == "margin" and min(height, width) >= 3 and rng.random() < 0.7:
            return _fuse(problem, rng, height, width)
        return _winding(problem, rng, height, width, rim)
    has_loops = True
    if style == "maze" and height * width <= 20_000:
        has_loops = rng.random() < 1 / 3
        walls = terrain.maze(rng, height, width, rim, 0.03 * has_loops)
    else:
        walls = terrain.scattered(
            rng, height, width, 0 if style == "open" else rng.choice([0.1, 0.2, 0.35])
        )
    if rim and (problem.limits.walled or style == "maze" or rng.random() < 0.6):
        terrain.wall_in(walls, width)
        for _ in range(0 if problem.limits.walled else rng.randint(1, 3)):
            row, column = rng.randrange(1, height - 1), rng.randrange(1, width - 1)
            row, column = rng.choice(
                [(0, column), (height - 1, column), (row, 0), (row, width - 1)]
            )
            walls[row * width + column] = 0
    canvas = _Canvas(problem, rng, walls, width)
    far_apart = style == "open" and height * width > 100 and 0 in walls
    start = walls.index(0) if far_apart else canvas.free_cell()
    if far_apart and rim:
        start = height // 2 * width + width // 2
    canvas.put(canvas.symbol("start"), start)
    if start is not None and canvas.symbol("key"):
        _lock_the_way(canvas, start, style, has_loops)
    else:
        canvas.put(canvas.symbol("exit"), walls.rindex(0) if far_apart else None)
    many = height * width // rng.choice([6, 30]) if problem.answer.kind == "exits-reached" else 3
    for _ in range(rng.choice([0, 1, 2, 3, many, many]) * problem.limits.many_exits):
        canvas.put(canvas.symbol("exit"))
    sources = height * width // 50 if style == "crowded" else rng.choice([0, 1, 1, 1, 2, 2, 3])
    for _ in range(sources * bool(canvas.symbol("hazard"))):
        canvas.put(canvas.symbol("hazard"))
    return canvas.draft()


def _lock_the_way(canvas: _Canvas, start: int, style: str, has_loops: bool) -> None:
    """Put doors on the way to a far cell, and each key where the doors before it let one go."""
    rng, problem = canvas.rng, canvas.problem
    collecting, letters = problem.rules.goal == "keys", canvas.symbol("key")
    before = terrain.tree(canvas.walls, canvas.width, start)
    way = [rng.choice(list(before)[-1 - len(before) // 4 :])]
    while way[-1] != start:
        way.append(before[way[-1]])
    canvas.put(canvas.symbol("exit"), way[0])
    # Many keys that lie open make a travelling-salesman problem, which no judge sets.
    most = min(6 if collecting and has_loops else len(letters), max(1, len(canvas.walls) // 7))
    count = most if len(canvas.walls) > 300 else rng.randint(1, most)
    names = rng.sample(letters[:count] if problem.limits.paired_keys else letters, count)
    spots = [cell for cell in way[::-1][1:-1] if cell not in canvas.placed]
    doors = [spots[at] for at in sorted(rng.sample(range(len(spots)), min(count, len(spots))))]
    for name, door in zip(names, doors, strict=False):
        canvas.put(name.upper(), door)
    opened: set[int] = set()
    for number, name in enumerate(names):
        region = [
            c
            for c in terrain.tree(canvas.walls, canvas.width, start, doors[number:])
            if c not in canvas.placed
        ]
        fresh = [cell for cell in region if cell not in opened] or region
        opened.update(region)
        if collecting or rng.random() > 0.3 / count:
            canvas.put(name, rng.choice(fresh) if fresh and rng.random() > 0.3 / count else None)
        if number >= len(doors):
            canvas.put(name.upper())
    if not collecting:
        for _ in range(len(canvas.walls) // 10 if style == "crowded" else rng.choice([0, 1, 2, 3])):
            name = rng.choice(names)
            canvas.put(rng.choice([name, name.upper(), name.upper()]), rng.choice([None, *way]))


def _fuse(problem: Problem, rng: Random, height: int, width: int) -> Draft:
    """The longest waits: the player has a short way round the rim, and the hazard a winding one."""
    _, inner = terrain.snake(height - 2, width - 2, 0)
    fuse = [1, *(cell + 2 + 2 * (cell // (width - 2)) for cell in inner)]
    walls = bytearray(b"\1") * (height * width)
    for cell in (*fuse, *range(0, len(walls), width), *range(-width, 0)):
        walls[cell] = 0
    canvas = _Canvas(problem, rng, walls, width)
    canvas.put(canvas.symbol("start"), 0)
    canvas.put(canvas.symbol("exit"), len(walls) - 1)
    canvas.put(canvas.symbol("hazard"), rng.choice([fuse[-1], rng.choice(fuse)]))
    return canvas.draft()


def _winding(problem: Problem, rng: Random, height: int, width: int, rim: int) -> Draft:
    """The longest routes: one corridor, walked from end to end once for each key."""
    walls, corridor = terrain.snake(height, width, rim)
    canvas = _Canvas(problem, rng, walls, width)
    if rim and not problem.limits.walled:
        for cell in range(corridor[-1], len(walls), width):
            walls[cell] = 0
    if problem.framing.start == "corner":
        walls[-width:] = bytes(width)
    letters = canvas.symbol("key")[: (len(corridor) - 3) // 2]
    ends: tuple[list[str], list[str]] = ([], [])
    for number, letter in enumerate(letters):
        ends[number % 2].append(letter)
        ends[1 - number % 2].append(letter.upper())
    ends[len(letters) % 2 if letters else 1].append(canvas.symbol("exit"))
    hazard = canvas.symbol("hazard") * (rng.random() < 0.5)
    head = [hazard] * bool(hazard) + ends[0][::-1] + [canvas.symbol("start")]
    for symbol, cell in [
        *zip(head, corridor, strict=False),
        *zip(ends[1][::-1], corridor[::-1], strict=False),
    ]:
        canvas.put(symbol, cell)
    return canvas.draft()
