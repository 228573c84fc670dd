"""Saves the page of `audit --report`."""

import os
from collections.abc import Sequence

from ...drawing.findings import LevelFinding, Summary
from ...formats.files import require_path, write_whole
from ...model.errors import InputError, inside, printable
from .rows import Audited


def check_place(path: str) -> None:
    """Before a long audit, and so that `--report *.txt` cannot overwrite a map."""
    require_path(path)
    with inside(printable(path)):
        if not path.lower().endswith((".html", ".htm")):
            raise InputError("the report is a page. End its name in .html")
        if not os.path.isdir(folder := os.path.dirname(path) or "."):
            raise InputError(f"there is no folder {printable(folder)}. Make it first")


def save_report(path: str, levels: Sequence[Audited], summary: Summary) -> None:
    from ...drawing.page.report import report  # other audits need not wait for Pillow

    findings = [
        LevelFinding(row.file, row.result, row.message, row.warnings, level, examination)
        for row, level, examination in levels
    ]
    write_whole(path, report(findings, summary))
