"""Whether a case is one that the judge could really give."""

from ..judges.problem import Draft, Problem


def is_legal(problem: Problem, draft: Draft) -> bool:
    limits, legend, rows = problem.limits, problem.legend, draft.rows
    text = "".join(rows)
    if not limits.cells[0] <= len(text) <= limits.cells[1]:
        return False
    if not all(limits.side[0] <= side <= limits.side[1] for side in (len(rows), len(rows[0]))):
        return False
    if problem.framing.start == "corner":
        return text[0] == text[-1] == legend.symbols_of("floor")
    if problem.framing.start == "outside":
        return True
    if text.count(legend.starts) != 1 or (
        "deadline" in problem.framing.header and draft.deadline < 1
    ):
        return False
    if symbol := legend.symbols_of("exit"):
        return text.count(symbol) == 1 or (limits.many_exits and symbol in text)
    border = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
    if limits.walled and border.strip(legend.symbols_of("wall")):
        return False
    return problem.rules.goal != "keys" or _keys_are_legal(problem, text)


def _keys_are_legal(problem: Problem, text: str) -> bool:
    """A key to collect is there once. So is its door, if at all, and no door lacks its key."""
    letters = problem.legend.symbols_of("key")
    keys = "".join(letter * text.count(letter) for letter in letters)
    doors = "".join(letter * text.count(letter.upper()) for letter in letters)
    if problem.limits.paired_keys:
        return bool(keys) and keys == doors == letters[: len(keys)]
    return bool(keys) and len(set(keys)) == len(keys) and len(set(doors) & set(keys)) == len(doors)
