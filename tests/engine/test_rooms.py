"""Levels on which the proofs by rooms could go wrong, and which random levels seldom hit."""

import pytest
from checks import check_audit
from reference import Game
from searches import TABLES

import gridescape as ge
from gridescape.engine import shortcuts
from gridescape.model.grid import Grid
from gridescape.model.level import new_level
from gridescape.model.role import Role


@pytest.fixture(autouse=True, params=TABLES)
def _each_table(request):
    with shortcuts.using(TABLES[request.param]):
        yield


@pytest.mark.parametrize("row", [">AA@aA.", ".Aa@AA>", ">aAAA@aAA", "AAa@AAAa>"])
def test_a_thick_door_does_not_hide_what_is_behind_it(row):
    game = Game([row], keys="spent", wide_doors=True)
    assert len(game.softlocks()) > 0
    check_audit(game)


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_door_that_seems_wasted_may_have_a_cell_elsewhere(mirrored):
    roles = [Role("floor"), Role("wall"), Role("exit"), Role("key", "a"), Role("door", "a")]
    rows = ["#A##", "A.A>", "#a##", "#A##"]
    rows = rows[::-1] if mirrored else rows
    row = 2 if mirrored else 1
    cells = [[".#>aA".index(symbol) for symbol in line] for line in rows]
    # The door to the exit is also the one above the start and the one beside it.
    first, *others = sorted([(3 * mirrored, 1), (row, 0), (row, 2)])
    grid = Grid.of_roles(cells, roles, dict.fromkeys(others, first))
    report = ge.audit(new_level(grid, grid.cell((row, 1)), ge.Rules(keys="spent"), None))
    assert report.softlock == ("UU" if mirrored else "DD")


def test_an_exit_behind_an_exit_is_never_reached():
    game = Game(["a@A>>", "#A##A", "#.A.."], keys="spent")
    assert (0, 4) in game.never_entered()
    check_audit(game)


@pytest.mark.parametrize(("text", "goal"), [("@*a.A>", "exit"), ("@*.", "keys")])
def test_a_start_in_a_pit_has_lost_before_any_move(text, goal):
    level = ge.parse(text, ge.Rules(goal=goal, hazards={"fire": ge.Hazard(speed=0)}))
    report = ge.audit(level.replace(start=(0, 1)))
    assert (report.explanation.reason, report.softlock) == ("outrun", None)
    assert "There is no way round the pits." in str(report)
