from argparse import ArgumentParser, Namespace
from datetime import date

from ..drawing.findings import Summary
from ..formats.files import make_folder
from ..model.errors import printable
from .audit_files import find_maps
from .audit_printing import print_heading, print_json, print_row, print_summary
from .audit_report import check_place, save_report
from .audit_rows import Audited, Auditor
from .options import add_limits, add_positions, chosen_rules
from .output import progress_bar
from .status import BAD_INPUT, GAVE_UP, NO, YES, tell

EXAMPLES = """\
  gridescape audit examples/game/levels --rules examples/game/rules.toml
  gridescape audit levels --rules game.toml --strict --seconds 10 --report audit.html
  gridescape audit level-*.tmx --rules game.toml --json --pictures failures"""

_STATUSES = {
    "passed": YES,
    "unsure": NO,
    "unwinnable": NO,
    "soft-lock": NO,
    "bad-file": BAD_INPUT,
    "undecided": GAVE_UP,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "maps", metavar="MAP", nargs="+", help="a text or Tiled map, or a folder of them"
    )
    parser.add_argument("--rules", metavar="FILE", help="a TOML rules file")
    add_positions(parser)
    parser.add_argument("--strict", action="store_true", help="exit with 1 on any warning")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--pictures", metavar="DIR", help="save a picture of each failure here")
    parser.add_argument("--report", metavar="OUT.html", help="save one page on all the levels")
    add_limits(parser, " for each level")


def run(options: Namespace) -> int:
    auditor, files = Auditor(chosen_rules(options), options), find_maps(options.maps)
    if options.pictures is not None:
        make_folder(options.pictures)
    if options.report is not None:
        check_place(options.report)
    if options.rules is None and files.rules:
        tell(f"the default rules apply. To use {printable(files.rules[0])}, name it with --rules")
    reported: list[Audited] = []
    if not options.json:
        print_heading()
    progress = progress_bar()
    task = progress.add_task("", total=len(files.maps))
    for done, path in enumerate(files.maps):
        progress.update(task, completed=done, description=printable(path))
        with progress:  # it must leave the terminal before a row is printed
            audited = auditor.audit(path)
        if not options.json:
            print_row(audited.row)
        if options.report is not None:
            reported.append(audited)
    shared, rows = auditor.finish(), list(auditor.rows.values())
    status = max(_STATUSES[row.result] for row in rows)
    if options.strict and any(row.warnings for row in rows):
        status = max(status, NO)
    if options.json:
        print_json(rows, files, passed=status == YES)
    else:
        print_summary(rows, shared, files, options.strict)
    if options.report is not None:
        rules, warnings = [options.rules] if options.rules else [], list(map(str, shared))
        summary = Summary(
            status == YES, options.strict, rules, files.skipped, date.today(), warnings
        )
        save_report(options.report, reported, summary)
    return status
