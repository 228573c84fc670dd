"""A contestant's program for the judge problems, with one known mistake switched on.

Usage: solver.py PROBLEM [MISTAKE] < input
"""

import sys
from collections import deque

PROBLEM, MISTAKE = [*sys.argv[1:], "none"][:2]
# wall, start, exit, hazard
SYMBOLS = {
    "boj1194": "#01?",
    "softeer7726": "#NDG",
    "boj3055": "XSD*",
    "boj4179": "#J?F",
    "boj5427": "#@?*",
    "cses1194": "#A?M",
    "boj9328": "*?$?",
    "hdu1429": "*@^?",
}
WALL, START, EXIT, HAZARD = SYMBOLS[PROBLEM]
NEVER = {"never-is-zero": 0, "small-infinity": 2001}.get(MISTAKE, 10**9)
leftovers = deque()


class Map:
    def __init__(self, rows, width):
        self.stride = width + 1
        rim = " " * self.stride
        self.cells = rim + "".join(row[:width].ljust(self.stride) for row in rows) + rim
        self.steps = {"U": -self.stride, "D": self.stride, "L": -1, "R": 1}

    def find(self, symbol):
        return [cell for cell, found in enumerate(self.cells) if found == symbol]

    def on_border(self, cell):
        return any(self.cells[cell + step] == " " for step in self.steps.values())


def hazard_times(grid):
    blocked = " "
    blocked += WALL if PROBLEM != "softeer7726" or MISTAKE == "walls-stop-ghosts" else ""
    blocked += EXIT if PROBLEM == "boj3055" and not MISTAKE.startswith("water") else ""
    sources = grid.find(HAZARD)[-1:] if MISTAKE == "one-source" else grid.find(HAZARD)
    times, clock = [None] * len(grid.cells), 0
    for queue in [[cell] for cell in sources] if MISTAKE == "sources-in-turn" else [sources]:
        for cell in queue:
            times[cell] = 0
        for cell in queue:
            clock += 1
            for step in grid.steps.values():
                if times[cell + step] is None and grid.cells[cell + step] not in blocked:
                    times[cell + step] = clock if MISTAKE == "clock-per-cell" else times[cell] + 1
                    queue.append(cell + step)
    late = MISTAKE == "hazard-late"
    times = [NEVER if time is None else time + late for time in times]
    for cell in grid.find(EXIT):
        times[cell] += MISTAKE == "tie-on-exit"
        if PROBLEM == "boj3055" and MISTAKE != "water-enters-exit":
            times[cell] = 10**9
    return times


def escape(grid):
    """The moves of a shortest route, or None."""
    times, start = hazard_times(grid), grid.cells.index(START)
    came, queue = {start: None}, deque([(start, 0)])
    if MISTAKE == "stale-state":
        came |= dict.fromkeys(leftovers, "U")
    while queue:
        cell, tick = queue.popleft()
        arrived = grid.on_border(cell) if EXIT == "?" else grid.cells[cell] == EXIT
        if arrived and (tick or MISTAKE != "border-start"):
            leftovers.extend(other for other, _ in queue)
            moves = []
            for _ in range(tick):
                moves.append(came[cell])
                cell -= grid.steps[came[cell]]
            return "".join(reversed(moves))
        if MISTAKE == "leaving-is-deadly" and tick + 1 >= times[cell]:
            continue
        for move, step in grid.steps.items():
            safe = tick + 1 < times[cell + step] + (MISTAKE == "tie-is-safe")
            if safe and cell + step not in came and grid.cells[cell + step] not in " " + WALL:
                came[cell + step] = move
                queue.append((cell + step, tick + 1))
    return None


def descend(grid, cell, seen):
    seen.add(cell)
    for step in grid.steps.values():
        if cell + step not in seen and grid.cells[cell + step] not in " " + WALL:
            descend(grid, cell + step, seen)


def unlock(grid):
    exits = grid.find(EXIT)[-1:] if MISTAKE == "one-exit" else grid.find(EXIT)
    first = (grid.cells.index(START), 0)
    seen, queue = {first}, deque([(*first, 0)])
    while queue:
        cell, keys, tick = queue.popleft()
        if cell in exits:
            return tick
        for step in grid.steps.values():
            symbol, held = grid.cells[cell + step], keys
            bit = 1 << ord(symbol) % 32
            if symbol in " " + WALL or (symbol.isupper() and not keys & bit):
                continue
            if symbol.islower():
                held |= bit
            elif symbol.isupper() and MISTAKE == "keys-used-up":
                held ^= bit
            state = (cell + step, 0 if MISTAKE == "visited-without-keys" else held)
            if state not in seen:
                seen.add(state)
                queue.append((cell + step, held, tick + 1))
    return -1


def documents(rows, width, keys):
    ring = "." * (width + 2)
    grid = Map([ring, *(f".{row}." for row in rows), ring], width + 2)
    seen, queue, parked = {grid.stride}, [grid.stride], {}
    for cell in queue:
        symbol = grid.cells[cell]
        if symbol.isupper() and symbol.lower() not in keys:
            parked.setdefault(symbol.lower(), []).append(cell)
            continue
        if symbol.islower():
            keys += symbol
            queue += [] if MISTAKE == "door-not-retried" else parked.pop(symbol, [])
        for step in grid.steps.values():
            if cell + step not in seen and grid.cells[cell + step] not in " " + WALL:
                seen.add(cell + step)
                queue.append(cell + step)
    return sum(grid.cells[cell] == EXIT for cell in seen)


def answer(words):
    height, width = int(words.popleft()), int(words.popleft())
    if (PROBLEM == "boj5427") != (MISTAKE == "swapped-sides"):
        height, width = width, height
    deadline = int(words.popleft()) if PROBLEM == "hdu1429" else NEVER
    rows = [words.popleft() for _ in range(height)]
    if PROBLEM == "boj9328":
        return documents(rows, width, words.popleft())
    grid = Map(rows, width)
    if HAZARD == "?":
        steps = unlock(grid)
        return steps if steps < deadline + (MISTAKE == "deadline-inclusive") else -1
    if MISTAKE == "deep-recursion":
        descend(grid, grid.cells.index(START), set())
    moves = escape(grid)
    if moves is None:
        return {"softeer7726": "No", "boj3055": "KAKTUS", "cses1194": "NO"}.get(
            PROBLEM, "IMPOSSIBLE"
        )
    return {
        "softeer7726": "Yes",
        "boj3055": len(moves),
        "cses1194": f"YES\n{len(moves)}\n{moves}",
    }.get(PROBLEM, len(moves) + 1)


words = deque(sys.stdin.read().split())
if PROBLEM in ("boj5427", "boj9328"):
    words.popleft()
while words:
    print(answer(words))
