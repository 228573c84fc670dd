"""Maps and rules files that a release read still mean the same, but for those in changes.py."""

import pytest
from released import archive, observe
from released.changes import Reread, Settled

import gridescape as ge

READ = ("cells", "warnings", "results", "audited")
each_file = pytest.mark.parametrize("case", archive.recorded("files"), ids=archive.id_of)


@each_file
def test_a_rules_file_has_the_settings_that_it_had(case, write):
    rules, released = ge.load_rules(write("rules.toml", case["rules"])), case.get("settings", {})
    assert observe.narrowed(observe.settings(rules), released) == released
    if "levels" not in released:  # there a record cannot show which settings a hazard was given
        assert rules == observe.rules_of(released)


@each_file
def test_a_file_reads_as_it_did(case, command, tmp_path):
    change, toml = archive.change_of(case), archive.settled(case, case["rules"])
    today = observe.reading(command, tmp_path, case["files"], toml)
    if isinstance(change, Reread):
        assert (today["cells"], today["results"]["ticks"]) == (change.cells, change.ticks)
        assert today["warnings"] == sorted(change.warnings)
        return
    released = {name: case[name] for name in READ if name in case}
    if isinstance(change, Settled):
        released = observe.without(released, "warnings")
    assert observe.narrowed(today, released) == released

    rules = ge.load_rules(tmp_path / "rules.toml")
    if "same_as" in case:
        assert today["cells"] == observe.cells(ge.parse(case["same_as"], rules))
    name, text = next(iter(case["files"].items()))
    if not name.endswith((".tmx", ".tmj", ".json")) and not rules.levels:
        assert ge.load(tmp_path / name, rules) == ge.parse(text, rules)
