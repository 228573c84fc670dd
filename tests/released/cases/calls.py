"""Short programs as the docs show them. The value of each one's last line is recorded.

They have `ge`, `np` and `Path`, and an empty folder. None shows a route that has an equal.
"""

LAVA = (
    'rules = ge.Rules(legend={"^": "hazard lava"}, hazards={"lava": ge.Hazard(speed=0.5)})\n'
    'level = ge.parse("""\n    ^..a.@\n    ####A#\n    >....#\n""", rules)\n'
)
ROOM = (
    'tiles = ge.Rules(legend={0: "floor", 1: "start", 2: "key gold", 3: "door gold", 4: "exit"})\n'
    "room = ge.Level.from_cells([[2, 0, 1, 3, 4]], tiles)\n"
)
BEND = "bend = [[1, 1, 1], [0, 0, 1]]\n"
RING = "ring = np.array([[1, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1]], bool)\n"
TANGLE = (
    'tangle = ge.parse("a.b.c.d.e.f\\n.....@.....\\ng.h.i.j.k.l\\n#####A#####\\n>LKJIBCDEFG")\n'
)
LIMITS = "limits = {'budget': 10**8, 'seconds': 60}\n"

CALLS = {
    "parse": LAVA + "level",
    "solve": LAVA + "ge.solve(level)",
    "replay": LAVA + "ge.replay(level, 'LLRDDLLLL') == ge.solve(level)",
    "replay-longer": LAVA + "ge.replay(level, 'LLRRLDDLLLL')",
    "replay-illegal": LAVA + "ge.replay(level, 'LDD')",
    "replay-short": LAVA + "ge.replay(level, 'LL')",
    "replay-as-typed": "ge.replay(ge.parse('a@A>'), 'l, r r,R')",
    "explain": LAVA + "ge.explain(level)",
    "explain-missing": "ge.explain(ge.parse('@A>'))",
    "explain-time-limit": "ge.explain(ge.parse('@..>', ge.Rules(time_limit=2)))",
    "audit": "ge.audit(ge.parse('>Aa@A.', ge.Rules(keys='spent')))",
    "audit-ledge": "ge.audit(ge.parse('>.@}.', ge.Rules(legend={'}': 'one-way right'})))",
    "portal": "ge.solve(ge.parse('@(##(>', ge.Rules(legend={'(': 'portal blue'})))",
    "route-by-hand": "ge.Route((5, 5), 'UDLR7913ABCEFGHI')",
    "limits": LAVA
    + LIMITS
    + "calls = ge.solve, ge.margin, ge.latest_departure, ge.explain, ge.audit, ge.draw\n"
    + "[np.all(call(level, **limits) == call(level)).item() for call in calls]",
    "limits-judge": LIMITS + "ge.judge('boj3055', '2 5\\nS..D*\\n.X.X.\\n', **limits)",
    "budget": TANGLE + "ge.solve(tangle, budget=1)",
    "values": LAVA
    + "made = [(rules, level, ge.solve(level), ge.explain(level), ge.audit(level)) for _ in 'ab']\n"
    + "len(set(made))",
    "speeds": "[ge.Hazard(speed=speed) for speed in (0.1, 1 / 3, '1/3', 2, 0.25)]",
    "rules-default": "ge.Rules()",
    "from-cells": ROOM + "room",
    "from-cells-array": ROOM + "ge.Level.from_cells(np.array([[2, 0, 1, 3, 4]]), tiles) == room",
    "from-cells-roles": "ge.Level.from_cells([['start', 'floor 3', '>'], ['wall', '.', 'exit']])"
    ".find('exit')",
    "role-and-find": ROOM
    + "room.role((0, 3)), room.role((0, 2)), "
    + "[room.find(r) for r in ('key gold', 'floor', 'start')]",
    "walkable": "level = ge.parse('@A>\\n#a#')\nlevel.walkable[:] = False\nlevel.walkable",
    "replace-cells": ROOM + "ge.solve(room.replace(cells={(0, 3): 'floor', (0, 1): '#'}))",
    "replace-start-on-key": ROOM + "ge.solve(room.replace(start=(0, 0)))",
    "replace-start-on-door": ROOM + "room.replace(start=(0, 3))",
    "replace-rules": ROOM + "room.replace(rules=ge.Rules(time_limit=3, legend={2: 'wall'}))",
    "warnings": "[len(ge.parse('c@.c', ge.Rules(goal='keys', allow=allow)).warnings)"
    " for allow in ([], ['one-of-many'])]",
    "array": BEND + "ge.solve(ge.Level.from_array(bend, start=(0, 0), exits=[(1, 2)]))",
    "array-mask": BEND
    + "ge.Level.from_array(bend, (0, 0), np.array([[0, 0, 0], [0, 0, 1]], bool)).find('exit')",
    "array-costs": BEND
    + "ge.Level.from_array(bend, (0, 0), [(1, 2)], costs=[[7, 0, 255], [9, 9, 4]])",
    "array-rules": BEND
    + "rules = ge.Rules(moves=['straight', 'diagonal'], corners='cut', start=(0, 0))\n"
    + "ge.solve(ge.Level.from_array(bend, exits=[(1, 2)], rules=rules))",
    "array-no-start": BEND
    + "ge.Level.from_array(bend, exits=[(1, 2)], deadlines=[[9, 9, 4], [0, 0, ge.NEVER]])",
    "array-no-start-solved": BEND + "ge.solve(ge.Level.from_array(bend, exits=[(1, 2)]))",
    "array-deadlines": BEND
    + "flood = [[-100_000_000, 2.5, np.inf], [np.nan, 0, 2.0**40]]\n"
    + "ge.latest_departure(ge.Level.from_array(bend, (0, 1), [(1, 2)], flood))",
    "late-deadline": "rules = ge.Rules(hazards={'water': ge.Hazard(delay=2**40)})\n"
    "ge.deadlines(ge.parse('~@>', rules))",
    "distances-costs": BEND + "ge.distances(bend, [(0, 0)], costs=[[1, 5, 0], [0, 0, 255]])",
    "distances-mask": RING + "ge.distances(ring, np.eye(3, 4, 2, dtype=bool))",
    "distances-diagonal": RING
    + "[ge.distances(ring, [(2, 1)], moves=['straight', 'diagonal'], corners=corners,"
    " ticks={'straight': 2, 'diagonal': 3}) for corners in ('solid', 'cut')]",
    "distances-knight": RING + "ge.distances(ring, [(0, 0)], None, ['knight'])",
    "distances-3d": RING + "ge.distances(np.stack([ring, ring[::-1]]), [(0, 0, 0)])",
    "distances-initial": RING + "[ge.distances(ring, [(0, 0), (2, 3), (2, 0)], initial=initial)"
    " for initial in (-5, [3, -1, ge.NEVER], [np.inf, 0, 2])]",
    "distances-flee": "hall = np.ones((1, 7), bool)\nthreat = ge.distances(hall, [(0, 2)])\n"
    "ge.distances(hall, hall, initial=np.where(threat == ge.NEVER, ge.NEVER, -2 * threat))",
    "distances-past-int32": RING + "ge.distances(ring, [(0, 0)], initial=ge.NEVER - 2)",
    "batch": "levels = (ge.parse('@' + gap + '>') for gap in ('', '#', '..'))\n"
    "list(ge.solve_many(levels, budget=10**8, seconds=60))",
    "batch-executor": "from concurrent.futures import ThreadPoolExecutor\n"
    "with ThreadPoolExecutor(2) as pool:\n"
    "    routes = list(ge.solve_many([ge.parse('a@A>')] * 3, pool, in_flight=4))\n"
    "[route.moves for route in routes]",
    "batch-error": "routes, steps = ge.solve_many([ge.parse('@>'), 'no level']), []\n"
    "try:\n    for route in routes:\n        steps.append(route.steps)\n"
    "except ge.InputError:\n    steps.append('error')\nsteps",
    "load": "Path('m.txt').write_text('a@AA>')\nPath('r.toml').write_text('keys = \"spent\"')\n"
    "[ge.explain(ge.load(path('m.txt'), ge.load_rules(path('r.toml')))).reason"
    " for path in (str, Path)]",
    "load-absent": "ge.load('absent.txt')",
    "judge-forgives": "ge.judge('boj3055', "
    "'2 5 \\r\\n\\r\\nS,.,.,D,*\\r\\n.,X,.,X,.\\u200b\\r\\n')",
    "judge-as-leetcode-shows": "ge.judge('leetcode1293', 'Input: grid = [[0,1],[0,0]], k = 1')",
    "judge-past-the-limits": "ge.judge('boj3055', '1 60\\nS' + '.' * 58 + 'D\\n')",
    "judge-wrong-header": "ge.judge('boj3055', '1 3\\nSD\\n')",
    "judge-left-over": "ge.judge('boj3055', '1 2\\nSD\\nSD\\n')",
    "draw": "level = ge.parse('@..>')\n"
    "[str(ge.draw(level, route)).split()[:4] for route in (None, 'RRR', ge.solve(level))]",
    "draw-save": "names = ['a.png', 'a.gif', 'a.html']\n"
    "for name in names:\n    ge.draw(ge.parse('@>')).save(name)\n"
    "[Path(name).read_bytes()[1:4].decode().upper() for name in names]",
    "draw-in-a-notebook": "picture = ge.draw(ge.parse('@>'))\n"
    "any(hasattr(picture, f'_repr_{kind}_') for kind in ('png', 'html', 'svg', 'mimebundle'))",
    "draw-departures": BEND
    + "ge.draw(ge.Level.from_array(bend, exits=[(1, 2)]), departures=True).save(Path('a.png'))\n"
    + "Path('a.png').read_bytes()[1:4].decode()",
    "most-key-names": "ge.Level.from_cells([['@', '>', *(f'key k{n}' for n in range(64))]]).shape",
    "unknown-role": "ge.Rules(legend={'?': 'no such role'})",
    "unknown-hazard": "ge.Rules(legend={'?': 'hazard lava'})",
}
