import json
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import Any

from ..analysis.auditing import examine
from ..drawing.picture import Picture
from ..drawing.scene import scene_of_audit
from ..formats.files import make_folder
from ..formats.loading import TILED_ENDINGS, read_map
from ..formats.tiled.documents import read_document
from ..model.errors import InputError, LimitError, counted, printable
from ..model.rules import Rules
from .options import BAD_INPUT, GAVE_UP, NO, YES, add_limits, chosen_rules, limits_of, source, tell
from .output import finite, progress_bar

EXAMPLES = """\
  gridescape audit examples/game/levels --rules examples/game/rules.toml
  gridescape audit level-*.tmx --rules game.toml --json --pictures failures"""

_STATUSES = {
    "passed": YES,
    "unwinnable": NO,
    "soft-lock": NO,
    "bad-file": BAD_INPUT,
    "undecided": GAVE_UP,
}
_MAP_ENDINGS = (".txt", ".map", ".csv", ".tsv", *TILED_ENDINGS)
_FIELDS = (
    "steps",
    "ticks",
    "moves",
    "margin",
    "reason",
    "softlock",
    "culprit",
    "unreachable",
    "picture",
)

Row = dict[str, Any]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "maps", metavar="MAP", nargs="+", help="a text or Tiled map, or a folder of them"
    )
    parser.add_argument("--rules", metavar="FILE", help="a TOML rules file")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--pictures", metavar="DIR", help="save a picture of each failure here")
    add_limits(parser, " for each level")


def run(options: Namespace) -> int:
    rules = chosen_rules(options)
    paths = list(dict.fromkeys(path for name in options.maps for path in _maps_in(name)))
    if options.pictures is not None:
        make_folder(options.pictures)
    rows: list[Row] = []
    names = Counter[str]()
    with progress_bar() as progress:
        task = progress.add_task("", total=len(paths))
        for path in paths:
            progress.update(task, completed=len(rows), description=printable(path))
            name = Path(path).name[:60]
            names[name] += 1
            rows.append(
                _row(path, rules, options, name if names[name] == 1 else f"{name}-{names[name]}")
            )
    status = max(_STATUSES[row["result"]] for row in rows)
    margins = [row["margin"] for row in rows]
    if options.json:
        levels = [
            row | {"margin": finite(margin)} for row, margin in zip(rows, margins, strict=True)
        ]
        print(json.dumps({"passed": status == YES, "levels": levels}))
    else:
        _print_table(rows)
    return status


def _maps_in(name: str) -> Iterator[str]:
    """A folder without maps to read is given back as it is, so that it shows as a bad file."""
    found, seen = False, set()
    unreadable: list[OSError] = []
    for folder, inner, files in os.walk(name, onerror=unreadable.append, followlinks=True):
        if os.path.realpath(folder) in seen:
            inner.clear()
            continue
        seen.add(os.path.realpath(folder))
        inner[:] = sorted(other for other in inner if not other.startswith("."))
        for path in (
            os.path.join(folder, file) for file in sorted(files) if not file.startswith(".")
        ):
            if _is_map(path):
                found = True
                yield path
    yield from (error.filename for error in unreadable) if found else [name]


def _is_map(path: str) -> bool:
    if path.lower().endswith(".json"):
        with suppress(InputError):
            return "layers" in read_document(path)  # tilesets and templates end in .json too
    return path.lower().endswith(_MAP_ENDINGS)


def _row(path: str, rules: Rules, options: Namespace, picture_name: str) -> Row:
    row: Row = {"file": path, "result": "", "message": "", "complete": False} | dict.fromkeys(
        _FIELDS
    )
    try:
        if os.path.isdir(path):
            raise InputError(
                f"the folder has no maps to read. Their names end in {', '.join(_MAP_ENDINGS)}"
            )
        level = read_map(source(path), rules)
        found = examine(level, limits_of(options))
    except (InputError, LimitError) as error:
        result = "bad-file" if isinstance(error, InputError) else "undecided"
        return row | {"result": result, "message": str(error).removeprefix(f"{printable(path)}: ")}
    report = found.audit
    if options.pictures is not None and found.verdict in ("unwinnable", "soft-lock"):
        picture = os.path.join(options.pictures, f"{picture_name}.png")
        try:
            Picture(scene_of_audit(level, found)).save(picture)
            row["picture"] = picture
        except InputError as error:
            tell(str(error))
    route, unreachable = report.route, [item._asdict() for item in report.unreachable]
    findings = (
        [found.doubt, *report._flaws()] if found.verdict == "undecided" else report._findings()
    )
    return row | {
        "result": found.verdict,
        "message": "\n".join(findings),
        "complete": report.complete,
        "steps": route and route.steps,
        "ticks": route and route.ticks,
        "moves": route and route.moves,
        "margin": report.margin,
        "reason": report.explanation.reason,
        "softlock": report.softlock,
        "culprit": report.culprit and report.culprit._asdict(),
        "unreachable": unreachable if unreachable or found.verdict != "undecided" else None,
    }


def _print_table(rows: list[Row]) -> None:
    for row in rows:
        if row["message"]:
            extras = [
                (label, row[field])
                for label, field in (("Moves", "softlock"), ("Picture", "picture"))
            ]
            lines = [
                row["message"],
                *(f"{label}: {printable(text)}" for label, text in extras if text),
            ]
            print(printable(row["file"]), indent("\n".join(lines), "  "), "", sep="\n")
    print(f"{'Result':10}  {'Par':>6}  {'Margin':>6}  Level")
    for row in rows:
        par, margin = ("-" if row[field] is None else row[field] for field in ("ticks", "margin"))
        print(f"{row['result']:10}  {par:>6}  {margin:>6}  {printable(row['file'])}")
    results = Counter(row["result"] for row in rows)
    print(
        f"\n{counted(len(rows), 'level')}:",
        ", ".join(f"{n:,} {result}" for result, n in results.items()),
    )
