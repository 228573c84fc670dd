"""Random games that react to the player: those of `games`, with more put on their floor."""

import random
from dataclasses import replace

from games import MECHANICS, built, choices, some, still_game, varied
from reference import Game

_CELLS = {
    "ice": [["ice"] * count for count in (2, 4, 7)],
    "conveyors": [
        [f"conveyor {way}" for way in ways.split()]
        for ways in ("right", "left down", "up right", "right left", "up down left right")
    ],
    "switches": [
        ["gate x", "switch x"],
        ["open-gate x", "switch x"],
        ["gate x", "switch x", "open-gate x", "switch x"],
        ["gate x", "switch x", "open-gate y", "switch y"],
    ],
    "plates": [
        ["gate x", "plate x"],
        ["open-gate x", "plate x"],
        ["gate x", "plate x", "plate x"],
        ["gate x", "plate x", "open-gate y", "plate y"],
    ],
    "plates_goal": [["plate x"], ["plate x"], ["plate x", "plate y"]],
    "latch": [["gate x", "plate x"], ["open-gate x", "plate x"]],
    "holes": [["hole"], ["hole"] * 2],
    "swallow": [["hole"], ["hole"] * 2],
    "crumbling": [["crumbling"] * count for count in (1, 2, 4)],
}
_WITH_CRATES = ("crates", "plates", "plates_goal", "latch", "swallow", "chain", "barred_by", "push")
REACTING = tuple(
    dict.fromkeys([*_CELLS, *_WITH_CRATES, "slippery", "slide", "shut_exit", "grounds", "audit"])
)
# Scattered things seldom decide a route, so half of the games get a last row in which one does.
_LANES = {
    "ice": ["start, ice, ice, floor, exit", "start, floor, ice, exit"],
    "conveyors": ["start, conveyor right, conveyor right, exit", "start, conveyor left, exit"],
    "switches": ["switch x, start, gate x, exit", "start, switch x, floor, open-gate x, exit"],
    "plates": [
        "plate x, crate, start, gate x, exit",
        "plate x, floor, crate, start, gate x, exit",
        "start, crate, plate x, gate x, exit",
    ],
    "plates_goal": ["start, crate, floor, plate x, exit"],
    "latch": ["start, crate, plate x, floor, gate x, exit, floor"],
    "holes": ["start, crate, hole, floor, exit", "start, floor, hole, exit"],
    "swallow": ["start, crate, hole, exit", "start, crate, floor, hole, exit"],
    "crumbling": ["key a, crumbling, start, door a, exit", "floor, crumbling, start, exit"],
    "crates": ["start, crate, floor, exit", "start, crate, exit, floor"],
    "chain": ["start, crate, crate, exit, floor, floor"],
    "barred_by": [
        f"start, crate, {role}, exit, floor"
        for role in ("key a", "switch x", "ice", "conveyor right", "one-way right", "crumbling")
    ],
    "push": ["start, crate, floor, exit, floor"],
    "slippery": ["start, floor, exit, floor", "start, floor, floor, exit"],
    "slide": ["start, ice, ice, exit", "start, conveyor right, floor, exit"],
    "shut_exit": ["start, exit, key a", "start, floor, exit, floor, key a"],
}
_BARS = ["door", "key", "exit", "switch", "ice", "conveyor", "one-way", "crumbling", "hazard"]
_NOT_UNDER = {
    "start": ("wall", "door", "gate", "open-gate", "hole"),
    "crate": ("wall", "door", "portal", "landing", "hole"),
}
_SPARE_SYMBOLS = "$_:!=-+/^{}|?<157,'`" + "".join(map(chr, range(0x2190, 0x21A0)))


def _pick(source, cells, liked=()):
    """One of the cells, and more often than not one that is liked."""
    liked = [cell for cell in cells if cell in liked]
    return source.choice(liked if liked and source.choice([True, True, False]) else cells)


def _cells_on_the_way(game):
    """Things seldom matter unless they lie in the start's row or column, or next to an exit."""
    beside_exits = {game.ahead(cell, way) for cell in game.cells("exit") for way in "UDLR"}
    return beside_exits | {(r, c) for r, c in game.at if r == game.start[0] or c == game.start[1]}


def _lay_ground(source, game, on):
    """The role of each cell, with nothing standing on it."""
    roles = {cell: f"{game.kind[cell]} {game.name[cell]}".strip() for cell in game.at}
    things = [role for name in _CELLS if name in on for role in source.choice(_CELLS[name])]
    things += ["ice"] * 3 * ("slide" in on and "slippery" not in on)
    free = [cell for cell in game.cells("floor") if cell != game.start or "grounds" in on]
    for role in things:
        cells = [c for c in free if c != game.start or role.split()[0] not in _NOT_UNDER["start"]]
        if len(cells) > 1:
            free.remove(cell := _pick(source, cells, _cells_on_the_way(game)))
            roles[cell] = role
    return roles


def _place_crates(source, game, on, roles, start, barred):
    most = 3 if len(roles) <= 12 else 2
    count = most if "chain" in on else source.choice([1, 1, 2, most])
    count *= not set(_WITH_CRATES).isdisjoint(on)
    free = [
        cell
        for cell, role in roles.items()
        if cell != start
        and role.split()[0] not in (*_NOT_UNDER["crate"], *barred)
        and ("grounds" in on or role == "floor")
    ]
    aims = [cell for cell in roles if roles[cell].split()[0] in ("plate", "hole", *barred)]
    crates = []
    for _ in range(min(count, len(free))):
        liked = {game.ahead(cell, way) for cell in [*aims, *crates] or [start] for way in "UDLR"}
        crates.append(_pick(source, free, liked))
        free.remove(crates[-1])
    return crates


def _settings(source, game, on):
    crates = {
        "chain": "chain" in on,
        "plates": "latch" in on and "latch",
        "holes": "swallow" in on and "swallow",
        "barred_by": "barred_by" in on and some(source, _BARS, 0.6),
    }
    ticks = {name: source.choice([1, 1, 3]) for name in ("slide", "push") if name in on}
    if "push" in on and source.choice([False, True]):
        ticks["straight"] = 0
    settings = {
        "crates": {name: value for name, value in crates.items() if value},
        "move_ticks": game.move_ticks | ticks,
        "slippery": "slippery" in on,
        "shut_exit": "shut_exit" in on,
    }
    if "audit" in on:
        settings["can_restart"], settings["par"] = choices(source, [False, True], [None, *range(5)])
    return settings


def _with_lane(source, roles, lane):
    """The lane has the only start and exit, and walls fill the corners that it leaves."""
    lane, (row, last) = lane.split(", "), max(roles)
    columns = range(max(len(lane), last + 1))
    shift = source.choice(range(len(columns) - last))
    filled = {(r, c): "wall" for r in range(row + 2) for c in columns}
    for (r, c), role in roles.items():
        is_gone = role.endswith("exit") or role == "start" or (role == "crate" and "crate" in lane)
        filled[r, c + shift] = "floor" if is_gone else role.removeprefix("start on ")
    return filled | {(row + 1, c): role for c, role in enumerate(lane)}


def _drawn(game, roles):
    symbols, legend = {"start": "@", "floor": ".", "wall": "#", "key a": "a", "door a": "A"}, {}
    for cell, symbol in game.at.items():
        if cell != game.start:
            symbols[f"{game.kind[cell]} {game.name[cell]}".strip()] = symbol
    for role in roles.values():
        if role not in symbols:
            symbols[role] = _SPARE_SYMBOLS[len(legend)]
            legend[symbols[role]] = role
    bottom, right = max(roles)
    rows = ["".join(symbols[roles[r, c]] for c in range(right + 1)) for r in range(bottom + 1)]
    return {"rows": rows, "legend": legend}


def _reacting_game(source, side=4, always=(), mixed=True):
    on = {*always, *(some(source, REACTING, source.choice([0.1, 0.2, 0.35])) if mixed else ())}
    names, timed = choices(source, ["", "a", "a", "ab"], [False, True])
    released = MECHANICS if mixed and source.choice([False, True, True]) else ()
    lanes = [lane for name in _LANES if name in (always or on) for lane in _LANES[name]]
    lane = source.choice(lanes) if lanes and source.choice([False, True]) else ""
    game = still_game(source, 3 if lane else side, names, timed, mechanics=released)
    if not (mixed or names or timed):
        # Walls and exits alone, as in the puzzles that have shortcuts of their own.
        bare = [row.translate(str.maketrans("8246", "....")) for row in game.rows]
        game = replace(game, rows=bare, goal="exit", keys="kept", holding=[])
    settings, roles, start = _settings(source, game, on), _lay_ground(source, game, on), game.start
    if "grounds" in on and source.choice([False, True]):
        start = source.choice([c for c in roles if roles[c].split()[0] not in _NOT_UNDER["start"]])
    if "plates_goal" in on and any(role.startswith("plate") for role in roles.values()):
        settings["goal"] = "plates"
    crates = _place_crates(source, game, on, roles, start, settings["crates"].get("barred_by", ()))
    for cell in [start, *crates]:
        thing = "start" if cell == start else "crate"
        roles[cell] = thing if roles[cell] == "floor" else f"{thing} on {roles[cell]}"
    if timed and source.choice([False, False, True]):
        settings["time_limit"] = source.choice(range(6))
    if lane:
        roles = _with_lane(source, roles, lane)
    if "shut_exit" in on and source.choice([False, True, True]):
        settings["collect"] = ["a"]
    return replace(game, **_drawn(game, roles), **settings)


def reacting_games(side=4, always=(), mixed=True):
    """Each has those of REACTING that are `always` on. If `mixed`, any other mechanic may join."""
    return varied(built(_reacting_game, side, always, mixed))


def random_reacting_game(seed, **options):
    """One level like those of `reacting_games`, for tests that want a fixed list."""
    return _reacting_game(random.Random(seed), **options)


def _warehouse(source, side=4, most=3):
    """Sokoban. The crates are mostly pulled off their plates, so that many levels can be won."""
    cells = [(r, c) for r in range(source.choice(range(2, side + 1))) for c in range(side)]
    floor = [cells[0], cells[1], *(c for c in cells[2:] if source.choice([1, 1, 1, 1, 0]))]
    plates = {source.choice(floor[1:]) for _ in range(source.choice(range(1, most + 1)))}
    crates, player = set(plates), source.choice([c for c in floor if c not in plates])
    for byte in source.randbytes(12 * side):
        down, right = [(0, 1), (1, 0), (0, -1), (-1, 0)][byte % 4]
        ahead, behind = ((player[0] + s * down, player[1] + s * right) for s in (1, -1))
        if ahead in floor and ahead not in crates:
            crates = crates ^ {behind, player} if behind in crates else crates
            player = ahead
    for _ in range(source.choice([0, 0, 0, 1, 2])):  # which may take one away
        crates = set(sorted(crates)[1:]) | {source.choice(floor)} - {player}
    roles = {c: "plate x" if c in plates else "floor" if c in floor else "wall" for c in cells}
    for cell in [player, *crates]:
        roles[cell] = ("start" if cell == player else "crate") + " on plate x" * (cell in plates)
    ticks = source.choice([{}, {}, {"straight": 0, "push": 1}, {"straight": 2, "push": 3}])
    limit = source.choice([None, None, None, 0, 4, 9])
    game = Game(["@"], goal="plates", move_ticks=ticks, time_limit=limit)
    return replace(game, **_drawn(game, roles))


def warehouses(side=4, most=3):
    return built(_warehouse, side, most)


def random_warehouse(seed, side, most):
    return _warehouse(random.Random(seed), side, most)
