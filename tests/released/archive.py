"""Reads the records. Each release has a folder, named by its number and its commit."""

import json
import re
from pathlib import Path

from .changes import CHANGES, Revised

HERE = Path(__file__).parent


def releases():
    """The folder of each release by its number, oldest first."""
    return dict(sorted((int(path.name.split("-")[0]), path) for path in HERE.glob("[0-9]*-*")))


def as_recorded(part):
    """The cases of every release, each with its `release` and its `id`."""
    for number, folder in releases().items():
        path = folder / f"{part}.jsonl"
        for line in path.read_bytes().splitlines() if path.exists() else ():
            case = json.loads(line)
            yield case | {"release": number, "id": f"{number}/{part}/{case['name']}"}


def recorded(part):
    """The same, with the fields that have been revised since."""
    return [
        revised(case, change.fields) if isinstance(change := change_of(case), Revised) else case
        for case in as_recorded(part)
    ]


def id_of(case):
    return case["id"]


def change_of(case):
    return CHANGES.get(case["id"])


def revised(value, fields):
    if isinstance(value, list):
        return [revised(item, fields) for item in value]
    if isinstance(value, dict):
        return {key: fields.get(key, revised(item, fields)) for key, item in value.items()}
    return value


def settled(case, rules):
    """The text of a rules file, with the line that this case needs today, if it needs one."""
    change = change_of(case)
    if not getattr(change, "line", ""):
        return rules
    assert len(change.line.splitlines()) == 1, "one line of rules must be enough"
    rules = rules.removeprefix("\ufeff")
    if not change.under:
        return f"{change.line}\n{rules}"
    if heading := re.search(rf"^\[{re.escape(change.under)}\].*", rules, re.M):
        return f"{rules[: heading.end()]}\n{change.line}{rules[heading.end() :]}"
    return f"{rules}\n[{change.under}]\n{change.line}"


def inputs_of(release):
    """The files that a release's commands were run on."""
    cases = (case for case in as_recorded("inputs") if case["release"] == release)
    return {case["name"]: case["text"] for case in cases}
