"""Writes cases in a judge's form, and a problem's rule sheet."""

import json
from collections.abc import Sequence
from textwrap import fill, indent

from .answers import judge
from .problem import Draft, Problem


def write_cases(problem: Problem, drafts: Sequence[Draft]) -> str:
    cases = [_write_case(problem, draft) for draft in drafts]
    if problem.framing.cases == "counted":
        return f"{len(cases)}\n" + "".join(cases)
    return "\n".join(cases)


def _write_case(problem: Problem, draft: Draft) -> str:
    framing, rows = problem.framing, draft.rows
    if framing.body == "json-strings":
        return json.dumps(rows, separators=(",", ":")) + "\n"
    if framing.body == "json-matrix":
        return "[" + ",".join(f"[{','.join(row)}]" for row in rows) + "]\n"
    fields = {"height": len(rows), "width": len(rows[0]), "deadline": draft.deadline}
    header = [" ".join(str(fields[name]) for name in framing.header)] if framing.header else []
    keys = [draft.holding or "0"] if framing.keys_line else []
    return "\n".join([*header, *rows, *keys, ""])


def rule_sheet(problem: Problem) -> str:
    """The same few headings for every problem, all worked out from its record."""
    entries = {
        "Input": _input_words(problem),
        "Symbols": _symbol_words(problem),
        "Rules": _rule_words(problem),
        "Output": _output_words(problem),
        "Limits": _limit_words(problem),
    }
    lines = [
        fill(words, 88, initial_indent=f"{heading:9}", subsequent_indent=" " * 9)
        for heading, words in entries.items()
    ]
    example, answer = (
        indent(problem.example, "  "),
        indent(judge(problem.id, problem.example), "  "),
    )
    title = f"{problem.id}  {problem.title}"
    return "\n".join([title, "", *lines, "", "Example input", example, "Example output", answer])


def _input_words(problem: Problem) -> str:
    framing = problem.framing
    body = {
        "rows": "the map",
        "json-strings": "the map as a JSON array of strings",
        "json-matrix": "the map as a JSON matrix",
    }[framing.body]
    parts = [f"a line `{' '.join(framing.header)}`"] * bool(framing.header) + [body]
    parts += ["a line of the keys held, or 0"] * framing.keys_line
    lead = {
        "one": "One case: ",
        "counted": "The number of cases, then for each: ",
        "to-the-end": "Cases until the input ends, with a blank line between: ",
    }[framing.cases]
    return lead + ", then ".join(parts) + "."


def _symbol_words(problem: Problem) -> str:
    legend = problem.legend
    exit_word = "item" if problem.answer.kind == "exits-reached" else "exit"
    parts = [
        f"{symbol} {role.name or role.kind.replace('exit', exit_word)}"
        for symbol, role in legend.symbols.items()
        if role.kind not in ("key", "door")
    ]
    for kind in ("key", "door"):
        if letters := legend.symbols_of(kind):
            parts.append(f"{letters[0]}-{letters[-1]} {kind}s")
    return "   ".join(parts)


def _rule_words(problem: Problem) -> str:
    goal = {"exit": "Reach an exit.", "edge": "Reach the border.", "keys": "Pick up every key."}
    sentences = [
        {
            "symbol": goal[problem.rules.goal],
            "outside": "Start outside the map, and walk round it freely.",
            "corner": "Go from the top left to the bottom right.",
        }[problem.framing.start]
    ]
    if problem.legend.symbols_of("key"):
        sentences.append("A key opens all of its doors, for good.")
    if "deadline" in problem.framing.header:
        sentences.append("The route must take fewer moves than the deadline.")
    for symbol in problem.legend.symbols_of("hazard"):
        name = problem.legend.symbols[symbol].name
        hazard = problem.rules.hazards[name]
        walls = "crosses walls" if "walls" in hazard.crosses else "is stopped by walls"
        pace = "one cell" if hazard.speed == 1 else f"{hazard.speed} cells"
        on_exit = {"dry": ", but it never enters the exit", "tie": ", except on the exit"}
        sentences.append(
            f"The {name} spreads {pace} a tick from every source and {walls}. "
            f"Arriving together with it loses{on_exit.get(hazard.exit, '')}."
        )
    return " ".join(sentences)


def _output_words(problem: Problem) -> str:
    answer = problem.answer
    step_off = ", with one more to step off the map" * bool(answer.extra_moves)
    return {
        "moves": f"The fewest moves{step_off}, or {answer.failure}.",
        "yes-no": f"{answer.success} or {answer.failure}.",
        "route": f"{answer.failure}, or three lines: {answer.success}, the length and the moves. "
        "Any safe route of at most height x width moves is right.",
        "exits-reached": "How many items can be reached.",
        "margin": f"The longest wait before setting out; {answer.failure} if there is no route, "
        f"{answer.success} if any wait will do.",
    }[answer.kind]


def _limit_words(problem: Problem) -> str:
    limits = problem.limits
    parts = [f"{limits.side[0]} to {limits.side[1]} cells each way"]
    if limits.cells[0] > max(2, limits.side[0] ** 2):
        parts.append(f"at least {limits.cells[0]} in all")
    if limits.cells[1] < limits.side[1] ** 2:
        parts.append(f"at most {limits.cells[1]:,} in all")
    parts += [f"up to {limits.cases} cases"] * (limits.cases > 1)
    parts += ["walled all round"] * limits.walled
    parts += ["the first letters, each once as key and once as door"] * limits.paired_keys
    if limits.seconds and limits.megabytes:
        parts.append(f"{limits.seconds:g} s and {limits.megabytes} MB")
    return "; ".join(parts) + "."
