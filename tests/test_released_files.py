"""Map text, rules files and Tiled maps that release 0.1.0 read still mean the same."""

import pytest
from released import observe

import gridescape as ge


@pytest.mark.parametrize("case", observe.recorded("files"), ids=observe.name_of)
def test_a_file_reads_as_it_did(case, tmp_path):
    observe.write_files(tmp_path, case["files"] | {"rules.toml": case["rules"]})
    rules = ge.load_rules(tmp_path / "rules.toml")
    if case["rules"]:
        assert observe.settings(rules) == case["settings"]
        assert rules == observe.rules_of(case["settings"])
    else:
        assert rules == ge.Rules()
    name, text = next(iter(case["files"].items()))
    level = ge.load(tmp_path / name, rules)
    assert observe.results(level) == case["results"]
    assert observe.results(ge.parse(case["same_as"], rules)) == case["results"]
    if not name.endswith((".tmx", ".tmj", ".json")):
        assert level == ge.parse(text, rules)
