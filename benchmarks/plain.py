"""The searches that one would write in plain Python, on default map text."""

from collections import deque


def _flat(text: str) -> tuple[str, tuple[int, ...]]:
    rows = text.split()
    stride = len(rows[0]) + 1
    return "#" * stride + "#".join(rows) + "#" * (stride + 1), (-stride, stride, -1, 1)


def outrun_fire(text: str) -> int | None:
    cells, steps = _flat(text)
    queue = deque(cell for cell, symbol in enumerate(cells) if symbol == "*")
    burns = [len(cells)] * len(cells)
    for cell in queue:
        burns[cell] = 0
    while queue:
        cell = queue.popleft()
        tick = burns[cell] + 1
        for step in steps:
            if tick < burns[cell + step] and cells[cell + step] != "#":
                burns[cell + step] = tick
                queue.append(cell + step)
    pending = deque([(cells.index("@"), 0)])
    while pending:
        cell, tick = pending.popleft()
        if cells[cell] == ">":
            return tick
        for step in steps:
            if tick + 1 < burns[cell + step] and cells[cell + step] != "#":
                burns[cell + step] = 0
                pending.append((cell + step, tick + 1))
    return None


def with_keys(text: str) -> int | None:
    cells, steps = _flat(text)
    ticks = {(cells.index("@"), 0): 0}
    queue = deque(ticks)
    while queue:
        cell, keys = state = queue.popleft()
        if cells[cell] == ">":
            return ticks[state]
        for step in steps:
            symbol = cells[cell + step]
            if symbol == "#" or (symbol.isupper() and not keys >> ord(symbol) - 65 & 1):
                continue
            after = cell + step, keys | 1 << ord(symbol) - 97 if symbol.islower() else keys
            if after not in ticks:
                ticks[after] = ticks[state] + 1
                queue.append(after)
    return None


def audit_spent_keys(text: str) -> tuple[int | None, int | None]:
    """(par, the fewest moves into a soft-lock), from every (cell, cells used)."""
    cells, steps = _flat(text)
    bits = {cell: 1 << n for n, cell in enumerate(c for c, s in enumerate(cells) if s.isalpha())}
    of_symbol = {s: sum(bit for cell, bit in bits.items() if cells[cell] == s) for s in set(cells)}
    first = (cells.index("@"), 0)
    ticks, sources, wins = {first: 0}, {first: []}, []
    queue = deque(ticks)
    while queue:
        cell, used = state = queue.popleft()
        if cells[cell] == ">":
            wins.append(state)
            continue
        for step in steps:
            symbol, bit = cells[cell + step], bits.get(cell + step, 0)
            if symbol == "#":
                continue
            if symbol.isupper() and not used & bit:
                keys, doors = (used & of_symbol.get(s, 0) for s in (symbol.lower(), symbol))
                if keys.bit_count() <= doors.bit_count():
                    continue
            after = cell + step, used | bit
            if after not in ticks:
                ticks[after], sources[after] = ticks[state] + 1, []
                queue.append(after)
            sources[after].append(state)
    if not wins:
        return None, None
    par = ticks[wins[0]]
    while wins:
        if ticks.pop(state := wins.pop(), None) is not None:
            wins += sources[state]
    return par, min(ticks.values(), default=None)
