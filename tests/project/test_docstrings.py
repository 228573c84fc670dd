"""Each public call has an example in its docstring, which may use `ge` and `Path`."""

import doctest
import inspect
from operator import attrgetter
from pathlib import Path

import pytest

import gridescape as ge

MANUAL = "".join(
    (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    for page in ("api.md", "pictures.md")
)
MADE_BY_CALLS = (ge.Audit, ge.Explanation, ge.Level, ge.Picture)


def public_calls():
    """Of the methods: all of a level and a picture, and any other that the manual names."""
    for name in ge.__all__:
        value = getattr(ge, name)
        if inspect.isroutine(value):
            yield name
        elif inspect.isclass(value) and not issubclass(value, ge.GridEscapeError):
            if not issubclass(value, MADE_BY_CALLS):
                yield name
            for method, _ in inspect.getmembers(value, inspect.isroutine):
                is_named = f"`{method}(" in MANUAL or f".{method}(" in MANUAL
                if not method.startswith("_") and (is_named or value in (ge.Level, ge.Picture)):
                    yield f"{name}.{method}"


@pytest.mark.parametrize("name", list(public_calls()))
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = attrgetter(name)(ge).__doc__ or ""
    test = doctest.DocTestParser().get_doctest(text, {"ge": ge, "Path": Path}, name, name, 0)
    assert any(example.want for example in test.examples), f"{name} has no example"
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed
