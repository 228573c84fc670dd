"""The rules of docs/architecture.md that can be read off the source."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import gridescape as ge
from gridescape.engine import guarantees
from gridescape.engine.world import World
from gridescape.model.rules import SETTINGS

SOURCE = Path(__file__).parents[1] / "src"
LAYERS = ["kernels", "model", "engine", "analysis", "formats", "drawing", "judges", "stress", "cli"]
TREES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for path in sorted(SOURCE.glob("gridescape/*/**/*.py"))
}


def layer_of(module):
    return module.split(".")[1]


def imports_of(module):
    """The modules of the package that it imports, also inside functions and for annotations."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            base = base.removeprefix("cython.cimports.")
            for name in node.names:
                candidates = f"{base}.{name.name}", base, f"{base}.__init__"
                yield from [other for other in candidates if other in TREES][:1]


def test_imports_point_one_way():
    upwards = [
        (module, other)
        for module in TREES
        for other in imports_of(module)
        if LAYERS.index(layer_of(other)) > LAYERS.index(layer_of(module))
    ]
    assert upwards == []


def test_there_is_no_import_circle():
    graph = {module: set(imports_of(module)) for module in TREES}
    assert "gridescape.engine.tables" in graph["gridescape.engine.world"]
    assert set(TopologicalSorter(graph).static_order()) == set(TREES)


def test_the_outer_layers_know_no_kernel():
    users = {
        layer_of(module)
        for module in TREES
        if any(layer_of(other) == "kernels" for other in imports_of(module))
    }
    assert users == {"kernels", "model", "engine", "formats"}


def test_only_a_world_reads_the_inside_of_a_level():
    def reads(node):
        is_private = isinstance(node, ast.Attribute) and node.attr in (
            "_grid",
            "_start",
            "_supplied",
        )
        return is_private and getattr(node.value, "id", None) != "self"

    readers = {module for module, tree in TREES.items() if any(map(reads, ast.walk(tree)))}
    assert readers == {"gridescape.model.level", "gridescape.engine.world"}


def test_replay_uses_no_engine_code():
    assert {layer_of(other) for other in imports_of("gridescape.analysis.replay")} == {"model"}


def test_every_setting_has_been_weighed_for_the_shortcuts():
    assert set(SETTINGS) - set(guarantees.KEPT_BY) == set()


@pytest.mark.parametrize(("mechanic", "holding"), [("door", "x"), ("holding", "y")])
def test_a_mechanic_that_is_not_recognised_gives_no_guarantee(monkeypatch, mechanic, holding):
    known = ge.parse("a@A>", ge.Rules(holding=["z"]))
    assert World(known).guarantees == guarantees.EVERY - {"no bag"}
    monkeypatch.delitem(guarantees.KEPT_BY, mechanic)
    level = ge.parse("a@A>", ge.Rules(holding=[holding]))
    assert World(level).guarantees == set()
    assert (ge.solve(level).moves, ge.audit(level).passed) == ("LRRR", True)
    assert ge.latest_departure(level)[0, 0] == ge.margin(level) == float("inf")
