"""The reference itself is right, and the random games are worth testing on."""

import json
import tomllib
from math import inf

import pytest
from games import MECHANICS, dungeons, games
from hypothesis import find, given, settings
from reference import Game, IllegalError, TooLateError


@pytest.mark.parametrize(
    ("name", "lines"), [("mixed", 300), ("designer", 300), ("mechanics", 500), ("reacting", 818)]
)
def test_levels_with_answers(data, name, lines):
    records = list(map(json.loads, (data / "levels" / f"{name}.jsonl").read_text().splitlines()))
    assert len(records) == lines
    for record in records:
        rules = tomllib.loads(record["rules"])
        game = Game(record["map"].split(), move_ticks=rules.pop("ticks", {}), **rules)
        assert game.ticks() == record.get("ticks", record.get("steps")), game
        assert game.margin() == float(record["margin"]), game
        assert game.reason() == record["reason"], game
        softlock = min(game.softlocks().values(), default=None)
        assert softlock == record.get("softlock_moves"), game
        if "skippable" in record:
            assert game.skippable() == record["skippable"], game


def test_play_gives_where_and_when_each_move_ends():
    game = Game(["@3(#(", "####>"], move_ticks={"straight": 2, "turn": 5})
    assert game.play("RRD") == [((0, 0), 0), ((0, 1), 6), ((0, 4), 8), ((1, 4), 15)]
    assert game.wins("RRD") and not game.wins("RR")


@pytest.mark.parametrize("moves", ["U", "D", "3", "RRL"])
def test_play_refuses_illegal_moves(moves):
    with pytest.raises(IllegalError):
        Game(["@.>", "A.."]).play(moves)


@pytest.mark.parametrize("end", [(0, 1), (0, 3)])
def test_both_ends_of_a_portal_have_deadlines(end):
    game = Game(["@(#(>"])
    game.deadline[end] = 1
    with pytest.raises(TooLateError):
        game.play("R")
    assert (game.reason(), game.margin()) == ("outrun", -1)


def test_latest_departures():
    game = Game(["@(#(aA>"], time_limit=9)
    assert [game.margin(cell) for cell in game.at] == [5, 4, -inf, 6, 7, -inf, 9]


def test_pits_are_closed_only_to_soft_locks():
    game = Game([">@6*", "#..."], hazards={"fire": {"speed": 0}})
    assert game.softlocks() == {game.state_after("R"): 1}
    assert Game(["6@*>"], hazards=game.hazards).never_entered() == []
    assert Game(["4@*>"], hazards=game.hazards).softlocks() == {}


@settings(max_examples=50)
@given(games(extreme=True, mechanics=MECHANICS) | dungeons(MECHANICS))
def test_a_game_can_be_pasted(game):
    assert eval(repr(game)) == game


def test_a_failure_shrinks_to_a_tiny_level():
    game = find(games(mechanics=MECHANICS), lambda game: game.reason() == "locked")
    assert len(game.at) <= 8, game
