"""On random levels that react, the engine agrees with the reference, and shortcuts with it."""

from collections import Counter
from dataclasses import replace

import pytest
from checks import (
    check_audit,
    check_best_try,
    check_departures,
    check_explanation,
    check_margin,
    check_moves,
    check_route,
)
from games import level_of
from hypothesis import given, settings
from hypothesis import strategies as st
from reacting_games import REACTING, random_reacting_game, random_warehouse, reacting_games
from reference import Game
from searches import TABLES, eager

import gridescape as ge
from gridescape.engine import shortcuts
from gridescape.model.moves import moves_of

# With fewer than ten levels, some mechanics never meet a shortcut.
SEEDS = range(max(10, settings().max_examples // 10))


def check_all(game):
    for check in (check_route, check_margin, check_explanation, check_best_try, check_audit):
        check(game)


@pytest.mark.parametrize("table", TABLES)
@given(reacting_games())
def test_every_answer(table, game):
    with shortcuts.using(TABLES[table]):
        check_all(game)


@pytest.mark.parametrize("mechanic", REACTING)
def test_each_mechanic(mechanic):
    for seed in SEEDS:
        game = random_reacting_game(f"{mechanic} {seed}", always=[mechanic], mixed=seed % 3 > 0)
        check_all(game)
        check_departures(game)


ROLES = {"ice": "ice", "conveyors": "conveyor", "switches": "switch", "plates": "plate"}
ROLES |= {"holes": "hole", "crumbling": "crumbling", "crates": "crate"}
ENTRIES = {"latch": "plates", "swallow": "holes", "chain": "chain", "barred_by": "barred_by"}


def without(game, mechanic):
    if mechanic in ROLES:
        legend = {s: "floor" for s, role in game.legend.items() if role.startswith(ROLES[mechanic])}
        return replace(game, legend=game.legend | legend)
    if mechanic in ENTRIES:
        return replace(game, crates=game.crates | {ENTRIES[mechanic]: ()})
    if mechanic in ("slide", "push"):
        return replace(game, move_ticks=game.move_ticks | {mechanic: 0})
    return replace(game, **{mechanic: False})


@pytest.mark.parametrize("mechanic", [*ROLES, *ENTRIES, "slide", "push", "slippery", "shut_exit"])
def test_each_mechanic_often_decides_the_answer(mechanic):
    def outcome(game):
        return game.ticks(), min(game.softlocks().values(), default=None)

    games = [random_reacting_game(seed, always=[mechanic], mixed=False) for seed in range(30)]
    assert sum(outcome(game) != outcome(without(game, mechanic)) for game in games) >= 4


@given(reacting_games(), st.randoms(use_true_random=True))
def test_replay_and_the_trace_accept_exactly_the_legal_moves(game, chance):
    """Every letter is tried at each point of a random walk, and of a route."""
    level = level_of(game)
    letters = [move.letter for move in moves_of(level.rules.moves)]
    route, walk = ge.solve(level), ""
    for _ in range(6):
        for letter in letters:
            check_moves(game, walk + letter)
        legal = [letter for letter in letters if game.legal_moves(walk + letter) > len(walk)]
        if not legal:
            break
        walk += chance.choice(legal)
    for made in range(route.steps + 1 if route else 0):
        check_moves(game, route.moves[:made])


def answers(level):
    report = ge.audit(level)
    return (
        report.route and ge.replay(level, report.route.moves).ticks,
        (route := ge.solve(level)) and ge.replay(level, route.moves).ticks,
        (ge.margin(level), report.explanation.reason, report.explanation.region),
        (report.softlock and len(report.softlock), report.unreachable),
        [skip.role for skip in report.skippable],
        ge.latest_departure(level).tolist(),
    )


def test_pushes_agree_with_the_general_search_on_crowded_floors():
    """These are too large for the reference, and large enough for corrals and frozen clusters."""
    verdicts = Counter()
    for seed in range(settings().max_examples):
        level = level_of(random_warehouse(seed, side=5, most=6))
        found = []
        for table in (TABLES["none"], TABLES["as shipped"]):
            with shortcuts.using(table):
                route, report = ge.solve(level), ge.audit(level)
            assert not route or ge.replay(level, route.moves) == route
            found.append((route and route.ticks, not report.route, len(report.softlock or "")))
        assert found[0] == found[1], seed
        verdicts[bool(route and route.moves)] += 1
    assert min(verdicts[True], verdicts[False]) > settings().max_examples // 10


@pytest.mark.parametrize("length", [254, 255, 256, 510, 600])
def test_a_long_slide_in_every_direction(length):
    row = ["start", *["ice"] * length, "floor", "exit"]
    for cells in ([row], [row[::-1]], [*zip(row)], [*zip(row[::-1])]):
        assert ge.solve(ge.Level.from_cells(cells)).steps == 2


def declining(offered):
    """A table in which no shortcut pays. It notes those that would have been allowed."""
    return {
        question: [s._replace(pays=lambda _, name=s.name: offered.add(name)) for s in row]
        for question, row in shortcuts.TABLE.items()
    }


@pytest.mark.parametrize("mechanic", REACTING)
def test_each_shortcut_that_is_allowed_agrees_with_the_general_search(mechanic):
    answered = Counter()
    for seed in SEEDS:
        game = random_reacting_game(
            f"{seed} {mechanic}", side=5, always=[mechanic], mixed=seed % 3 == 0
        )
        level, offered = level_of(game), set()
        with shortcuts.using(declining(offered)):
            expected = answers(level)
        for name in sorted(offered):
            with shortcuts.using(eager([name], answered)):
                assert answers(level) == expected, (name, game)
    assert answered


@pytest.mark.parametrize(
    "game",
    [
        Game(["@>."], "keys-then-exit", shut_exit=True),
        Game(["@a>A"], "keys-then-exit", holding=["a"], shut_exit=True),
    ],
)
def test_a_shut_exit_is_reached_if_the_goal_lacks_no_key(game):
    check_all(game)


@pytest.mark.parametrize(
    ("rules", "words"), [({"goal": "keys"}, "key a"), ({"collect": ["a"]}, "every key a")]
)
def test_a_stuck_level_names_only_what_the_goal_asks_for(rules, words):
    level = level_of(Game([">@_aa"], legend={"_": "hole"}, **rules))
    assert str(ge.explain(level)).endswith(f"No run picks up {words}.")


def test_a_sunk_crate_is_not_blamed_for_a_loss_that_has_another_cause():
    level = level_of(Game([">.@$_"], legend={"$": "crate on one-way right", "_": "hole"}))
    assert "loses the level, and a crate is gone" in ge.audit(level).findings()[0]
