"""What a report is made from: a finding for each level, and a summary of the audit."""

import datetime
import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..analysis.examination import Examination, Verdict
from ..model.errors import counted
from ..model.level import Level

Result = Verdict | Literal["bad-file"]

_WORST_FIRST = ("unwinnable", "soft-lock", "wrong-par", "bad-file", "unsure", "undecided", "passed")
_MANY = 3  # levels with the same warning


class LevelFinding(NamedTuple):
    """What an audit says of one level. A bad file has no level, and so no examination.

    All but the first line of a bad file's message is text to paste into the rules.
    """

    file: str  # the level's name, which no other finding has
    result: Result
    message: str = ""
    warnings: Sequence[str] = ()
    level: Level | None = None
    examination: Examination | None = None


class Summary(NamedTuple):
    """What holds for the audit as a whole."""

    passed: bool  # whether the exit status is 0
    is_strict: bool
    rules_files: Sequence[str | None]  # None stands for the default rules
    skipped: Mapping[str, str]  # the reason for each file
    date: datetime.date
    rules_warnings: Sequence[str] = ()  # those that are about the rules, and not about one level


def headline(findings: Sequence[LevelFinding], summary: Summary) -> str:
    levels, skipped = counted(len(findings), "level"), counted(len(summary.skipped), "file")
    if summary.passed:
        if summary.skipped:
            return f"Audit passed for {levels}, but skipped {skipped}"
        return f"Audit passed: {levels}"
    if failed := sum(finding.result != "passed" for finding in findings):
        return f"Audit failed: {failed:,} of {levels} did not pass"
    warnings = {*summary.rules_warnings, *(w for finding in findings for w in finding.warnings)}
    if summary.is_strict and warnings:
        return f"Audit failed: {counted(len(warnings), 'warning')}, which --strict does not allow"
    return f"Audit failed: it skipped {skipped}" if summary.skipped else "Audit failed"


def ranked(findings: Sequence[LevelFinding], summary: Summary) -> list[LevelFinding]:
    """The worst first, and then by name."""

    def rank(finding: LevelFinding) -> tuple[object, ...]:
        is_clean = set(finding.warnings).issubset(summary.rules_warnings)
        return _WORST_FIRST.index(finding.result), is_clean, natural(finding.file), finding.file

    return sorted(findings, key=rank)


def natural(name: str) -> list[tuple[str, int, str]]:
    """A key by which level 2 comes before level 10, whatever the letter case."""
    parts = re.findall(r"0*([0-9]+)|(.)", name.casefold(), re.DOTALL)
    return [(other or "0", len(digits), digits) for digits, other in parts]


def shared_warnings(
    findings: Sequence[LevelFinding], summary: Summary
) -> dict[str, list[LevelFinding]]:
    """Those that are about the rules or that many levels have, each with its levels."""
    levels: dict[str, list[LevelFinding]] = {warning: [] for warning in summary.rules_warnings}
    for finding in findings:
        for warning in dict.fromkeys(finding.warnings):
            levels.setdefault(warning, []).append(finding)
    return {
        warning: concerned
        for warning, concerned in levels.items()
        if len(concerned) >= _MANY or warning in summary.rules_warnings
    }
