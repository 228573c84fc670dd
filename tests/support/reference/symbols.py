"""What the letters of a route and the symbols of a map stand for."""

from string import ascii_lowercase

MOVES = {
    "straight": {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)},
    "diagonal": {"7": (-1, -1), "9": (-1, 1), "1": (1, -1), "3": (1, 1)},
    "knight": {
        "A": (-2, 1),
        "B": (-1, 2),
        "C": (1, 2),
        "E": (2, 1),
        "F": (2, -1),
        "G": (1, -2),
        "H": (-1, -2),
        "I": (-2, -1),
    },
}
LETTERS = {"up": "U", "down": "D", "left": "L", "right": "R"}
COSTS = {"0": 0, "3": 3, "9": 9, "%": 255}
PAIRS = "()"  # Each of these lies on a map twice, or not at all.
PORTAL, LANDING = "[", "]"
LEGEND = {
    "8": "one-way up",
    "2": "one-way down",
    "4": "one-way left",
    "6": "one-way right",
    **{symbol: f"floor {cost}" for symbol, cost in COSTS.items()},
    "(": "portal p",
    ")": "portal r",
    PORTAL: "portal q",
    LANDING: "landing q",
}
SOURCES = {"~": "water", "*": "fire", "&": "ghost"}
DEFAULT_LEGEND = {
    ".": "floor",
    "#": "wall",
    "@": "start",
    ">": "exit",
    **{name: f"key {name}" for name in ascii_lowercase},
    **{name.upper(): f"door {name}" for name in ascii_lowercase},
    **{symbol: f"hazard {name}" for symbol, name in SOURCES.items()},
}
