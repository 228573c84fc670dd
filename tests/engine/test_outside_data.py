"""Real judge data, levels with known answers, and real Tiled maps. See GRIDESCAPE_DATA."""

import json
import zlib
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from searches import TABLES

import gridescape as ge
from gridescape.engine import shortcuts
from gridescape.engine.limits import Limits
from gridescape.engine.questions import ANY_ROUTE
from gridescape.engine.rules.world import World
from gridescape.formats.rules_file import parse_rules
from gridescape.judges.catalogue import PROBLEMS
from gridescape.judges.inputs.reader import read_cases


@pytest.mark.parametrize("problem", PROBLEMS)
def test_judge_cases(data, command, problem):
    inputs = sorted((data / "cases" / problem).glob("*.in"))
    assert inputs
    for path in inputs:
        expected = path.with_suffix(".out").read_text()
        status, output, _ = command("judge", problem, path)
        assert (status, output) == (0, ge.judge(problem, path.read_text())), path.name
        if problem.startswith("cses") and expected.startswith("YES"):
            (level,) = read_cases(PROBLEMS[problem], path.read_text().splitlines())
            word, length, moves = output.splitlines()
            assert (word, ge.replay(level, moves).steps) == ("YES", int(length))
            assert problem == "cses1194" or length == expected.split()[1]
        else:
            assert output.split() == expected.split(), path.name


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("name", "count"), [("mixed", 300), ("designer", 300), ("mechanics", 500), ("reacting", 818)]
)
def test_levels_with_answers(data, name, count, table):
    records = list(map(json.loads, (data / "levels" / f"{name}.jsonl").read_text().splitlines()))
    assert len(records) == count
    for record in records:
        level = ge.parse(record["map"], parse_rules(record["rules"]))
        with shortcuts.using(TABLES[table]):
            route, report, margin = ge.solve(level), ge.audit(level), ge.margin(level)
            reason = ge.explain(level).reason
        ticks = route and ge.replay(level, route.moves).ticks
        assert ticks == record.get("ticks", record.get("steps")), record
        assert margin == report.margin == float(record["margin"]), record
        assert reason == record["reason"], record
        softlock = None if report.softlock is None else len(report.softlock)
        assert softlock == record.get("softlock_moves"), record
        skippable = [skip.role for skip in report.skippable]
        assert skippable == record.get("skippable", skippable), record
        assert all(ge.replay(level, skip.moves) for skip in report.skippable)


@pytest.mark.parametrize(
    ("name", "par"),
    [
        ("maze-003", 36),
        ("breakfast-6", 4),
        ("breakfast-7", 20),
        ("breakfast-8", 28),
        ("darkness-5", 33),
    ],
)
def test_levels_of_real_games(data, name, par):
    path = data / "levels" / "games" / f"{name}.txt"
    level = ge.load(path, ge.load_rules(path.with_suffix(".toml")))
    assert ge.replay(level, ge.solve(level).moves).ticks == ge.audit(level).route.ticks == par


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("vault-1", 2307),
        ("vault-2", 2601),
        ("vault-3", 2097),
        ("burning-1", 3347),
        ("burning-2", 4321),
        ("burning-3", 4274),
    ],
)
def test_26_keys(data, name, steps):
    folder = data / "levels"
    level = ge.load(folder / f"{name}.txt", ge.load_rules(folder / f"{name}.toml"))
    assert ge.replay(level, ge.solve(level).moves).steps == steps


def test_tsunami(data):
    folder = data / "levels" / "seaside"
    seconds = np.loadtxt(folder / "arrival_s.asc", skiprows=6)
    expected = np.loadtxt(folder / "latest_departure_s.expected.asc", skiprows=6)
    land, dry = seconds != -9999, seconds == 99999
    deadlines = np.where(dry | ~land, np.inf, seconds / 45)
    exits = np.argwhere(dry)
    found = ge.latest_departure(ge.Level.from_array(land, exits[0], exits, deadlines))
    assert (found[dry] == np.inf).all() and (found[~land] == -np.inf).all()
    assert np.array_equal(found[land & ~dry], np.floor(expected[land & ~dry] / 45))


def test_a_real_tiled_game(data):
    folder = data / "tiled" / "six_moves"
    rules = ge.load_rules(folder / "rules.toml")
    assert ge.audit(ge.load(folder / "levels" / "tutorial2.tmx", rules)).route.steps == 10
    with pytest.raises(ge.InputError, match=r"(?s)no role.*portal"):
        ge.load(folder / "levels" / "key1.tmx", rules)


def test_a_real_map_with_flipped_tiles_and_several_layers(data):
    path = data / "tiled" / "kenney_tiny_dungeon" / "sampleMap.tmx"
    floor = [31, 43, 49, 50, 51, 52, 53, 54]
    rules = ge.Rules(
        tiles=dict.fromkeys(floor, "floor") | {"*": "wall", 90: "exit"},
        layers={"objects": "start", "Carts": "ignore"},
    )
    level = ge.load(path, rules)
    ground, things, _ = (
        np.array(layer.text.split(","), np.uint32).reshape(20, 32) & 0xFFFFFFF
        for layer in ElementTree.parse(path).iter("data")
    )
    walkable = np.isin(ground, floor) & np.isin(things, [0, *floor]) | (things == 90)
    walkable[10, 4] = True
    twin = ge.Level.from_array(walkable, (10, 4), np.argwhere(things == 90))
    assert level.start == twin.start
    assert str(ge.draw(level)) == str(ge.draw(twin))


def test_a_real_json_map_with_an_external_tileset(data):
    path = data / "tiled" / "arcade_json" / "level_2.json"
    rules = ge.Rules(goal="edge", start=(2, 2), layers={"Platforms": "wall"})
    (layer,) = json.loads(path.read_text())["layers"]
    tiles = np.frombuffer(zlib.decompress(b64decode(layer["data"])), "<u4").reshape(20, 25)
    twin = ge.Level.from_array(tiles == 0, (2, 2), rules=rules)
    assert str(ge.draw(ge.load(path, rules))) == str(ge.draw(twin))


@pytest.mark.parametrize(("name", "count"), [("16room_000", 201), ("random512-20-0", 178)])
def test_published_lengths_of_moving_ai_scenarios(data, name, count):
    path = data / "maps" / f"{name}.map"
    walkable = np.isin([list(row) for row in path.read_bytes().splitlines()[4:]], list(b".GS"))
    # 3363 / 2378 is the square root of 2, to seven digits.
    rules = ge.Rules(moves=["straight", "diagonal"], ticks={"straight": 2378, "diagonal": 3363})
    scenarios = np.loadtxt(f"{path}.scen", skiprows=1, usecols=range(4, 9))
    assert len(scenarios) == count
    for *ends, length in scenarios:
        x, y, goal_x, goal_y = map(int, ends)
        route = ge.solve(ge.Level.from_array(walkable, (y, x), [(goal_y, goal_x)], rules=rules))
        assert route.ticks / 2378 == pytest.approx(length, abs=0.001), ends


@pytest.mark.parametrize(("name", "count"), [("Microban", 92), ("boxoban-medium", 100)])
def test_published_sokoban_levels(data, name, count):
    """The first `count` are quick to prove shortest, and all are quick to win."""
    folder = data / "levels" / "sokoban"
    levels = ge.load_all(folder / f"{name}.txt", ge.Rules(format="sokoban"))
    fewest = [line.split("\t")[1] for line in (folder / f"{name}.tsv").read_text().splitlines()[1:]]
    assert [str(ge.solve(level).steps) for level in levels[:count]] == fewest[:count]
    for level in levels:
        with Limits() as solver:
            assert ge.replay(level, solver.ask(ANY_ROUTE, World(level)).moves).steps
