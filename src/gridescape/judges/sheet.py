"""A problem's rule sheet: the same few headings for each, all worked out from its file."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill, indent

from ..model.errors import counted
from ..model.role import Role
from .inputs.legality import REQUIREMENTS, range_words
from .outputs.answers import answer_all
from .problem import CLOCKS, SOURCE, UNBOUNDED, Problem
from .reactions import reaction_words


def full_title(problem: Problem) -> str:
    return problem.title + (f" ({'; '.join(problem.names)})" if problem.names else "")


def rule_sheet(problem: Problem) -> str:
    entries = {
        "Input": _input_words(problem),
        "Function": _function_words(problem),
        "Symbols": "   ".join(_symbol_words(problem)) if problem.framing.has("map") else "",
        "Rules": " ".join(
            [
                *_goal_words(problem),
                *_move_words(problem),
                *_cell_words(problem),
                *reaction_words(problem),
            ]
        ),
        "Output": _output_words(problem),
        "Limits": "; ".join(_limit_words(problem)) + ".",
    }
    lines = [
        fill(words, 88, initial_indent=f"{heading:9}", subsequent_indent=" " * 9)
        for heading, words in entries.items()
        if words
    ]
    lines += [f"Address  {address}" for address in problem.addresses[:1]]
    example = indent(problem.example, "  ")
    answer = indent(answer_all(problem, problem.example.splitlines()), "  ")
    title = f"{problem.id}  {full_title(problem)}"
    return "\n".join([title, "", *lines, "", "Example input", example, "Example output", answer])


def _input_words(problem: Problem) -> str:
    framing = problem.framing
    body = "each layer's map" if framing.has("layers") else "the map"
    body += {
        "rows": "",
        "spaced": " with a space between cells",
        "json-strings": " as a JSON array of strings",
        "json-matrix": " as a JSON matrix",
    }[framing.map]
    body += " and a blank line" if framing.blank_lines == "after-maps" else ""
    named = {"map": body, "keys": "a line of the keys held, or 0"}
    parts = [named.get(line[0], f"a line `{' '.join(line)}`") for line in framing.lines]
    lead = {
        "one": "One case",
        "counted": "The number of cases, then for each",
        "to-the-end": "Cases until the input ends",
        "until-zeros": f"Cases until a line `{' '.join('0' * len(framing.lines[0]))}`",
    }[framing.cases]
    lead += ", with a blank line between" if framing.blank_lines == "between-cases" else ""
    return f"{lead}: {', then '.join(parts)}."


def _function_words(problem: Problem) -> str:
    if problem.function is None:
        return ""
    name, parameters, returns = problem.function
    return f"{returns} {name}({', '.join(f'{p.type} {p.name}' for p in parameters)})"


def _symbol_words(problem: Problem) -> Iterator[str]:
    def words(entry: tuple[str, Role]) -> str:
        symbol, role = entry
        if role.kind == "floor" and any(other.cost != 1 for other in problem.symbols.values()):
            return (
                "floor of that cost" if symbol == str(role.cost) else f"floor of cost {role.cost}"
            )
        if role.kind in ("key", "door") and role.name == symbol.lower():
            return f"{role.kind}s"
        if role.kind == "exit" and problem.answer.question == "count":
            return "item"
        return role.name if role.kind == "hazard" else str(role)

    for meaning, group in groupby(problem.symbols.items(), words):
        yield f"{_abridged([symbol for symbol, _ in group])} {meaning}"


def _abridged(symbols: list[str]) -> str:
    """With each run of letters or digits written as "a-f"."""
    runs: list[list[str]] = []
    for symbol in symbols:
        if runs and len(symbol) == 1 and symbol.isalnum() and runs[-1][-1] == chr(ord(symbol) - 1):
            runs[-1].append(symbol)
        else:
            runs.append([symbol])
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else " ".join(run) for run in runs)


def _goal_words(problem: Problem) -> Iterator[str]:
    start, rules = problem.framing.start, problem.rules
    if start == "none":
        return
    if start != "symbol":
        yield {
            "outside": "Start outside the map, and walk round it freely.",
            "corner": "Go from the top left to the bottom right.",
            "first-exit": "Go from the first of the two exits, in reading order, to the other.",
            "numbers": "Go from the start to the exit, whose rows and columns count from 0.",
        }[start]
    if problem.answer.question == "count":
        yield "Reach as many items as you can; they do not block the way."
    elif start == "symbol" or rules.goal != "exit":
        yield {
            "exit": "Reach an exit.",
            "edge": "Reach the border.",
            "keys": "Pick up every key.",
            "keys-then-exit": "Pick up every key, then reach an exit."
            + " Until then it is floor." * (not rules.shut_exit),
            "plates": "Press every plate.",
        }[rules.goal]
    if rules.collect:
        yield f"Every cell of {' and '.join(rules.collect)} must be entered."
    unit = "ticks" if _is_priced(problem) else "moves"
    if problem.framing.has("deadline"):
        yield f"The route must take fewer {unit} than the deadline."
    elif problem.framing.has("time_limit") or rules.time_limit is not None:
        yield f"The route may take at most {_amount(problem, 'time_limit')} {unit}."


def _is_priced(problem: Problem) -> bool:
    """Whether some move takes other than one tick."""
    has_costs = any(role.cost != 1 for role in problem.symbols.values())
    return has_costs or "ticks" in problem.rules.unusual_settings()


def _amount(problem: Problem, name: str) -> str:
    return f"`{name}`" if problem.framing.has(name) else f"{getattr(problem.rules, name):,}"


def _move_words(problem: Problem) -> Iterator[str]:
    rules, framing = problem.rules, problem.framing
    corners = "past any corner" if rules.corners == "cut" else "but not past a wall's corner"
    kinds = {
        "straight": "to one of six neighbours" if framing.has("layers") else "up, down or sideways",
        "diagonal": f"diagonally, {corners}",
        "knight": "as a knight's does, over anything",
    }
    yield f"A move goes {', or '.join(kinds[kind] for kind in rules.moves)}."
    if framing.has("jumps") or rules.jumps is not None:
        yield f"At most {_amount(problem, 'jumps')} may be knight moves."
    if framing.has("breaks") or rules.breaks:
        yield f"At most {_amount(problem, 'breaks')} may go into a wall."
    if any(role.cost != 1 for role in problem.symbols.values()):
        yield "A move pays the cost of the cell that it enters."
    if "ticks" in rules.unusual_settings():
        costs = [f"a {kind} move costs {rules.ticks[kind]:,}" for kind in rules.moves]
        yield f"{', '.join(costs).capitalize()}, and a turn {rules.ticks['turn']:,} more."


def _cell_words(problem: Problem) -> Iterator[str]:
    rules, roles = problem.rules, dict.fromkeys(problem.symbols.values())
    if problem.legend.symbols_of("door"):
        is_kept = rules.keys == "kept"
        yield (
            "A key opens all of its doors, for good."
            if is_kept
            else "A door uses up its key, and then stays open."
        )
        if rules.wide_doors:
            yield "Door cells of one name that touch side to side are one door."
    for name, door in rules.doors.items():
        yield f"Door {name} has {', '.join(f'{entry} = {value}' for entry, value in door.items())}."
    if rules.holding:
        yield f"The keys held at the start are {', '.join(rules.holding)}."
    if problem.legend.symbols_of("one-way"):
        yield "A one-way cell may be entered from any side, but left only in its direction."
    if problem.legend.symbols_of("portal"):
        yield "A move into a portal ends on the other portal of that name, or on its landing."
    for role in roles:
        if role.kind != "hazard" or role == SOURCE:
            continue
        hazard = rules.hazards[role.name]
        walls = "crosses walls" if "walls" in hazard.crosses else "is stopped by walls"
        if problem.legend.symbols_of("door"):
            walls += ". It passes doors" if "doors" in hazard.crosses else ". Doors always stop it"
        pace = "one cell" if hazard.speed == 1 else f"{hazard.speed} cells"
        late = f"After {counted(hazard.delay, 'tick')} the" if hazard.delay else "The"
        ways = ", also diagonally," if hazard.diagonal else ""
        on_exit = {"dry": ", but it never enters the exit", "tie": ", except on the exit"}
        yield (
            f"{late} {role.name} spreads {pace} a tick{ways} from every source and {walls}. "
            f"Arriving together with it loses{on_exit.get(hazard.exit, '')}."
        )


def _output_words(problem: Problem) -> str:
    answer = problem.answer
    if _is_priced(problem):
        shortest = "The least cost" + (", with the start's own" if answer.counts_start else "")
    else:
        shortest = "The cells on a shortest route" if answer.counts_start else "The fewest moves"
    if answer.extra_moves:
        shortest += f", plus {answer.extra_moves:,}"
        shortest += " to step off the map" if problem.rules.goal == "edge" else ""
    has_obstacles = problem.legend.symbols_of("floor") != "".join(problem.legend.symbols)
    is_timed = problem.rules.time_limit is not None or any(map(problem.framing.has, CLOCKS))
    can_fail = (has_obstacles or is_timed) and "route" not in problem.limits.require
    route = f"{answer.failure}, or three lines: {answer.success}, the length and the moves."
    words = {
        "shortest": shortest + (f", or `{answer.failure}`." if can_fail else "."),
        "yes-no": f"{answer.success} or {answer.failure}.",
        "route": f"{route} Any safe route of at most height x width moves is right.",
        "shortest-route": f"{route} Any shortest route is right.",
        "count": f"How many items can be reached, or {answer.failure} for none.",
        "margin": f"The longest wait before setting out; {answer.failure} if there is no route, "
        f"{answer.unlimited} if any wait will do.",
        "farthest": "The greatest distance of any cell from its nearest source, or "
        f"{answer.failure} if some floor is never reached.",
        "distances": f"The map of distances from the nearest source, with {answer.wall} on walls "
        f"and {answer.failure} on floor that is never reached.",
        "diameter": "The greatest distance between two cells that are connected.",
    }[answer.question]
    if "{answer}" in answer.success and answer.success != "{answer}":
        words += f" An answer is written `{answer.success}`."
    return words


def _limit_words(problem: Problem) -> Iterator[str]:
    limits = problem.limits
    yield f"{range_words(limits.side)} cells each way"
    if limits.cells != (1, UNBOUNDED):
        yield f"{range_words(limits.cells)} in all"
    for name, (least, most) in limits.numbers.items():
        allowed = f"{least} to the cells" if most == "cells" else range_words((least, most))
        yield f"`{name}` {allowed}"
    if 1 < limits.cases < UNBOUNDED:
        yield f"up to {limits.cases:,} cases"
    for counts, group in groupby(limits.counts, limits.counts.__getitem__):
        symbols = list(map(problem.spelled, group))
        each = "each of " if symbols[1:] else ""
        yield f"{each}`{_abridged(symbols)}` on {range_words(counts)} of the cells"
    if problem.framing.start == "corner" and limits.corners != problem.legend.symbols_of("floor"):
        yield f"the first and last cells are {' or '.join(map(problem.spelled, limits.corners))}"
    yield from (REQUIREMENTS[name] for name in limits.require)
    if limits.seconds:
        yield f"{limits.seconds:g} s"
    if limits.megabytes:
        yield f"{limits.megabytes:,} MB"
