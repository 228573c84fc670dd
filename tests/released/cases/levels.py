"""Levels as map text with their settings, to pin the rules of the game."""

import random

import gridescape as ge

from .. import observe

SYMBOLS = {
    ",": "floor 3",
    "0": "floor 0",
    "(": "portal blue",
    "[": "portal red",
    "]": "landing red",
    "}": "one-way right",
    "_": "one-way down",
    "$": "key coin",
}
# A key or door with no use is meant here.
MEANT = ["forgotten-symbol", "one-of-many"]
DIAGONAL = ["straight", "diagonal"]
PIT = {"water": {"speed": 0}}

# Each turns on one tick or one rule, which chance seldom makes.
CHOSEN = {
    "corner-door": ("@A/a>", {"moves": DIAGONAL}),
    "corner-cut": ("@#/#>", {"moves": DIAGONAL, "corners": "cut"}),
    "corner-broken": ("@#/.>", {"moves": ["diagonal"], "breaks": 1}),
    "first-move-is-no-turn": ("@./#>", {"ticks": {"turn": 10}}),
    "wall-stays": ("a#@A>", {"breaks": 1}),
    "wall-shelters": ("~@#.>", {"breaks": 1, "hazards": {"water": {"speed": 2, "delay": 1}}}),
    "no-jumps": ("@##/##>", {"moves": ["straight", "knight"], "jumps": 0}),
    "ledge-left-straight": ("@}./##>", {"moves": DIAGONAL, "corners": "cut"}),
    "portal-to-the-goal": ("###(/#@(#/####", {"goal": "edge"}),
    "both-ends-of-a-portal": (">(~#@(", {}),
    "landing": ("[@[#]>", {}),
    "placed-exit-keeps-its-cost": ("@.,", {"exits": [[0, 2]]}),
    "needs-all": ("a.a@A>a", {"doors": {"a": {"needs": "all"}}}),
    "needs-all-of-none": ("@A>", {"doors": {"a": {"needs": "all"}}}),
    "one-name-spent": ("ab@AABB>", {"doors": {"b": {"keys": "spent"}}}),
    "wide-door": ("a@AA>", {"keys": "spent", "wide_doors": True}),
    "held-coins-do-not-count": ("$.@>", {"collect": ["coin"], "holding": ["coin"]}),
    "diagonal-hazard": ("~#../#.@>", {"hazards": {"water": {"diagonal": True}}}),
    "slow-move": ("~@,,>", {"hazards": {"water": {"speed": "1/4"}}}),
    "pit-makes-a-soft-lock": (">.@}./.###./..~..", {"hazards": PIT}),
}

# For each mechanic, the things and the settings to choose from.
MECHANICS = {
    "costs": lambda rng: (rng.choice([",,,", ",,00", "0,"]), {}),
    "diagonal": lambda rng: (
        "",
        {
            "moves": DIAGONAL,
            "corners": rng.choice(["solid", "cut"]),
            "ticks": {"straight": rng.randint(1, 2), "diagonal": rng.randint(1, 3)},
        },
    ),
    "knight": lambda rng: (
        "##",
        {"moves": ["straight", "knight"], "ticks": {"knight": rng.randint(1, 4)}}
        | rng.choice([{}, {"jumps": 1}, {"jumps": 2}]),
    ),
    "turns": lambda rng: ("", {"ticks": {"turn": rng.randint(1, 5)}}),
    "breaks": lambda rng: ("###", {"breaks": rng.randint(1, 2)}),
    "portals": lambda rng: (rng.choice(["((", "[[]", "(([]"]), {}),
    "ledges": lambda rng: (rng.choice(["}_", "}}_"]), {}),
    "coins": lambda rng: ("$" * rng.randint(2, 3), {"collect": ["coin"]}),
    "doors": lambda rng: (
        rng.choice(["aaAA", "aaaAAA"]),
        {
            "doors": {
                "a": {"needs": rng.choice([2, "all"]), "keys": rng.choice(["kept", "spent"])}
            },
            "wide_doors": rng.random() < 0.5,
        },
    ),
    "hazards": lambda rng: (
        rng.choice("~*"),
        {
            "hazards": {
                name: {"speed": rng.choice([0, "1/3", 0.5]), "diagonal": rng.random() < 0.5}
                for name in ("water", "fire")
            }
        },
    ),
}


def case_of(name, rows, rules):
    legend = {symbol: role for symbol, role in SYMBOLS.items() if symbol in "".join(rows)}
    rules = rules | ({"legend": legend, "allow": MEANT} if legend else {})
    return {"name": name, "map": rows, "rules": rules}


def random_level(rng, name, mechanic):
    things, rules = "@>", {}
    for chosen in dict.fromkeys([*rng.sample(list(MECHANICS), 2), mechanic]):
        more, settings = MECHANICS[chosen](rng)
        things, rules = things + more, rules | settings
    height, width = rng.randint(3, 4), rng.randint(5, 6)
    cells = [*things, *rng.choices(".#", [2, 1], k=height * width - len(things))]
    rng.shuffle(cells)
    return case_of(name, ["".join(cells[row * width :][:width]) for row in range(height)], rules)


def played_levels():
    for name, (text, rules) in CHOSEN.items():
        yield case_of(name, text.split("/"), rules)
    for mechanic in MECHANICS:
        for number in range(4):
            name = f"{mechanic}-{number}"
            rng = random.Random(name)
            # Most random levels are lost or won at once, so draw until one is of the sort wanted.
            while True:
                case = random_level(rng, name, mechanic)
                try:
                    route = ge.solve(observe.level_of(case))
                except ge.InputError:
                    continue
                if (route and route.steps >= 4) if number else route is None:
                    break
            yield case
