"""Calls a Python solution. Arguments: the function's name, "imports" or "bare", and the file."""

import json
import sys
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

# Later ones win, so that `pow` and `open` are the usual ones.
_SUPPLIED = (
    *("typing", "string", "re", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("itertools", "functools", "operator", "io", "sys", "json", "builtins"),
)
_SORTED_CONTAINERS = ("SortedList", "SortedKeyList", "SortedDict", "SortedSet")


def _supply_imports(names: dict[str, Any]) -> None:
    for module in _SUPPLIED:
        exec(f"from {module} import *", names)
    names.update({module: import_module(module) for module in _SUPPLIED})
    sys.setrecursionlimit(550_000)


def _refuse(reason: str) -> NoReturn:
    sys.exit(f"gridescape refuses: {reason}")


def _text_of(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_text_of, value))
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def main(name: str, imports: str, path: str) -> None:
    module = sys.modules["solution"] = ModuleType("solution")
    names = vars(module)
    if imports == "imports":
        _supply_imports(names)
    try:
        with open(path, encoding="utf-8") as file:
            exec(compile(file.read(), path, "exec"), names)
        is_method = hasattr(names.get("Solution"), name)
        function = getattr(names["Solution"](), name) if is_method else names.get(name)
        if not callable(function):
            _refuse(f"{name} is neither a function nor a method of class Solution")
        with open("arguments.json", encoding="ascii") as file:
            result = function(*json.load(file))
    except ModuleNotFoundError as error:
        _refuse(f"it imports {error.name}, which this Python does not have")
    except NameError as error:
        if imports == "imports" and error.name in _SORTED_CONTAINERS:
            _refuse(f"it uses LeetCode's {error.name}. Import that from sortedcontainers")
        raise
    with open("answer", "w", encoding="utf-8") as file:
        print(_text_of(result), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
