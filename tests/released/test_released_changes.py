"""Each entry of changes.py is about a record, and is needed."""

from released import archive, observe
from released.changes import CHANGES, Reread, Revised, Settled

import gridescape as ge

PARTS = ("surface", "calls", "levels", "files", "commands", "judges", "pickles")
RECORDS = {case["id"]: case for part in PARTS for case in archive.as_recorded(part)}


def changes(*kinds):
    return [(RECORDS[name], c) for name, c in CHANGES.items() if isinstance(c, kinds)]


def asks_for_a_line(case, command, folder):
    """Whether a user who lacks the line is stopped, and so cannot get a wrong proof."""
    if "files" in case:
        observe.write_files(folder, case["files"] | {"rules.toml": case["rules"]})
        rows = observe.audited(command, folder, case["files"])
        return any(row["result"] in ("bad-file", "unsure") for row in rows)
    try:
        level = observe.level_of(case)
    except ge.InputError:
        return True
    return case["results"].get("passed") and level.warnings and not ge.audit(level).passed


def test_every_record_has_an_id_of_its_own():
    assert len(RECORDS) == sum(1 for part in PARTS for _ in archive.as_recorded(part))


def test_every_change_names_a_record():
    assert CHANGES.keys() - RECORDS.keys() == set()


def test_a_file_that_needs_a_line_asks_for_it(command, tmp_path_factory):
    for case, change in changes(Settled, Reread):
        if change.line:
            assert asks_for_a_line(case, command, tmp_path_factory.mktemp("map")), case["id"]


def test_a_file_that_is_reread_has_other_cells():
    for case, change in changes(Reread):
        assert "files" in case and change.cells != case.get("cells"), case["id"]


def test_a_revised_field_is_in_its_record():
    for case, change in changes(Revised):
        for name, value in change.fields.items():
            assert archive.revised(case, {name: value}) != case, (case["id"], name)
