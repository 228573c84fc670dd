"""Problem files as users write them, which between them have every entry and every value.

Each comes with inputs to answer and to validate. Most of those break one of its limits.
"""

MAZE = '"." = "floor"\n"#" = "wall"\nS = "start"\nE = "exit"\n'
PLAIN = '"." = "floor"\n"#" = "wall"\n'
SIZED = 'lines = ["height width", "map"]\n'


def problem(example, framing, symbols, output, limits, *tries, top="", more=""):
    """Lines of input are parted by slashes."""

    def text(lines):
        return lines.replace("/", "\n") + "\n"

    sections = {"input": framing, "symbols": symbols, "output": output, "limits": limits}
    tables = "".join(f"[{name}]\n{entries.strip()}\n" for name, entries in sections.items())
    return f"{top}example = '''\n{text(example)}'''\n{tables}{more}", [
        *map(text, (example, *tries))
    ]


OWN_PROBLEMS = {
    "crater": problem(
        "1 4/LS.E",
        SIZED + 'cases = "one"\nmap = "rows"\nblank_lines = "none"\nstart = "symbol"',
        MAZE + 'L = "hazard lava"',
        'question = "yes-no"\nsuccess = "Yes"\nfailure = "No"',
        'side = [1, 6]\ncells = [3, 20]\ncounts = { "L" = [1, 2], "#" = [0, inf], "E" = 1 }\n'
        "seconds = 1.5\nmegabytes = 256",
        *("1 3/S.E", "1 5/LLLSE", "1 4/LSEE", "1 7/LS....E", "4 6/LS...E/....../....../......"),
        *("1 3/SLE", "1 6/S..E#L", "2 6/S....E/####L#", "1 5/S..EL", "1 6/S...EL"),
        top='title = "Out of the crater"\nnames = ["Crater", "분화구"]\nsite = "baekjoon"\n'
        'addresses = ["example.org/crater"]\n',
        more='[rules]\nhazards.lava = { speed = "1/2", delay = 1, crosses = ["walls"], '
        'exit = "tie", diagonal = true }\n',
    ),
    "counted": problem(
        "2/1 3 1/S -1 E//1 3 0/S -1 E",
        'lines = ["height width breaks", "map"]\ncases = "counted"\nmap = "spaced"\n'
        'blank_lines = "between-cases"',
        '"." = "floor"\n"-1" = "wall"\nS = "start"\nE = "exit"',
        'success = "Case {case}: {answer}"\nfailure = "Case {case}: no way out"\nextra_moves = 1',
        'side = [1, 5]\nbreaks = [0, "cells"]\ncases = 2',
        *("1/1 2 3/S E", "2/1 2 0/S E/1 2 0/S E", "3/1 2 0/S E//1 2 0/S E//1 2 0/S E"),
    ),
    "keys": problem(
        "1 6 9/aSAbBE/b/1 4 2/aSAE/0",
        'lines = ["height width time_limit", "map", "keys"]\ncases = "to-the-end"',
        MAZE + '"a-c" = "key {symbol}"\n"A-C" = "door {symbol}"',
        'question = "shortest"',
        "side = [1, 6]\ntime_limit = [1, 30]\n"
        'require = ["some-key", "first-keys", "doors-have-keys", "keys-have-doors"]',
        *("1 2 9/SE/0", "1 4 9/bSBE/0", "1 5 9/aSABE/0", "1 5 9/abSAE/0", "1 4 31/aSAE/0"),
        more='[rules]\nkeys = "spent"\n',
    ),
    "coins": problem(
        "2 6/$S.==E/$k(#(.",
        SIZED,
        MAZE + '"$" = "key coin"\nk = "key gold"\n"=" = "door gold"\n"(" = "portal blue"\n'
        '"}" = "one-way right"\n"," = "floor 3"',
        "counts_start = true",
        'side = [2, 6]\ncounts = { "(" = 2 }',
        more='[rules]\ngoal = "keys-then-exit"\ncollect = ["coin"]\nholding = ["gold"]\n'
        'doors.gold = { keys = "spent", needs = 2 }\nwide_doors = true\nbreaks = 1\n'
        'moves = ["straight", "diagonal", "knight"]\ncorners = "cut"\njumps = 1\ntime_limit = 40\n'
        "ticks = { straight = 2, diagonal = 3, knight = 5, turn = 1 }\n",
    ),
    "jumps": problem(
        "3 1 4/.#./##./.../0 0 0",
        'lines = ["side jumps deadline", "map"]\ncases = "until-zeros"\nstart = "corner"',
        PLAIN + '"," = "floor 2"',
        'failure = "late"',
        'side = [2, 5]\njumps = [0, 2]\ndeadline = [1, "cells"]\ncorners = ["."]\ncases = 3',
        *("2 0 2/../../0 0 0", "2 0 3/,./../0 0 0", "2 3 3/../../0 0 0", "2 0 5/../../0 0 0"),
        more='[rules]\nmoves = ["straight", "knight"]\n',
    ),
    "walled": problem(
        "4 4/####/#E.#/##E#/####",
        SIZED + 'start = "first-exit"',
        PLAIN + 'E = "exit"',
        'question = "shortest-route"\nsuccess = "YES"\nfailure = "NO"',
        'side = [4, 6]\nrequire = ["route", "square", "walled"]',
        *("4 4/####/#E##/##E#/####", "4 5/#####/#EE.#/#####/#####", "4 4/#.##/#EE#/####/####"),
    ),
    "any-route": problem(
        "1 4/*S.E",
        SIZED,
        MAZE + '"*" = "hazard fire"',
        'question = "route"\nsuccess = "safe"\nfailure = "burnt"',
        "side = [1, 5]",
    ),
    "numbers": problem(
        "2 3/0 0 0 2/.#./...",
        'lines = ["height width", "start_row start_column exit_row exit_column", "map"]\n'
        'start = "numbers"',
        PLAIN,
        'failure = "none"',
        "side = [2, 5]",
        "2 2/0 0 2 2/../..",
    ),
    "margin": problem(
        "*..SE",
        'lines = ["map"]',
        MAZE + '"*" = "hazard fire"',
        'question = "margin"\nunlimited = "for ever"\nfailure = "never"',
        "side = [1, 5]",
        *("*#SE", "S*E"),
    ),
    "outside": problem(
        "3 4/####/A$#$/####/a",
        'lines = ["height width", "map", "keys"]\nstart = "outside"',
        PLAIN + '"$" = "item"\na = "key a"\nA = "door a"',
        'question = "count"\nsuccess = "{answer} found"\nfailure = "nothing"',
        "side = [2, 5]",
        "3 3/###/#$#/###/0",
    ),
    "layers": problem(
        "2 1 3/o#.//.../",
        'lines = ["layers height width", "map"]\nblank_lines = "after-maps"',
        PLAIN + 'o = "source"',
        'question = "farthest"\nfailure = "cut off"',
        'side = [1, 4]\nlayers = [1, 2]\nrequire = ["not-all-walls"]',
        *("1 1 3/o#./", "1 1 2/##/", "3 1 1/o//.//./"),
    ),
    "distances": problem(
        "2 4/o.#./#.#.",
        SIZED,
        PLAIN + 'o = "source"',
        'question = "distances"\nwall = "X"\nfailure = "?"',
        "side = [1, 4]",
        more='[rules]\nmoves = ["straight", "diagonal"]\ncorners = "cut"\n',
    ),
    "diameter": problem(
        "2 3/.../#.#",
        SIZED,
        PLAIN,
        'question = "diameter"',
        'side = [1, 5]\nrequire = ["floor-touches"]',
        "1 3/.#.",
    ),
    "function": problem(
        "[[0,1],[1,0]]/1",
        'lines = ["map", "breaks"]\nmap = "json-matrix"\nstart = "corner"',
        '0 = "floor"\n1 = "wall"',
        'question = "yes-no"\nsuccess = "true"\nfailure = "false"',
        "side = [1, 4]\nbreaks = [0, 1]",
        *("[[0, 1], [1, 0]]/0", "[[0,1],/[1,0]]/0"),
        top='site = "leetcode"\n',
        more='[function]\nname = "canCross"\nparameters = ["int[][] grid", "int k"]\n'
        'returns = "bool"\n',
    ),
    **{
        f"function-of-{name}": problem(
            '["S#E","..."]',
            'lines = ["map"]\nmap = "json-strings"',
            MAZE,
            'failure = "-1"',
            "side = [1, 4]",
            more=f'[function]\nname = "solution"\nparameters = ["{kind} maps"]\nreturns = "int"\n',
        )
        for name, kind in (("strings", "string[]"), ("characters", "char[][]"))
    },
}
