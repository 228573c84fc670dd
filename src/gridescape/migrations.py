"""All that opens the pickles of earlier releases.

A pickle names its classes by module, so each module that has gone is stood in for. A record whose
fields have changed opens as a bare tuple, and the value that holds it makes today's record of it.
Files need nothing here, as every released format is still read as it stands.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

State = dict[str, Any]

# For each module that has gone: the one that took its place, and the records that have changed.
_MOVED = {
    "gridescape.analysis.facts": ("analysis.evidence", ["Particulars"]),
    "gridescape.drawing.scene": ("drawing.scenes", ["Thing", "Threats"]),
    "gridescape.model.roles": ("model.role", ["Palette"]),
    "gridescape.model.warnings": ("model.map_warning", ["Reading"]),
}


class _Record(tuple[Any, ...]):
    def __new__(cls, *fields: object) -> "_Record":
        return super().__new__(cls, fields)


class _StandIns:
    """Python asks it only for the modules that it cannot find."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        successor, changed = _MOVED[module.__name__]
        today = {name: value for name, value in vars(_today(successor)).items() if name[0] != "_"}
        vars(module).update(today | dict.fromkeys(changed, _Record))


def stand_in_for_old_modules() -> None:
    sys.meta_path.append(_StandIns())


def upgraded(class_name: str, state: State) -> State:
    """The fields of a pickled value, as today's class has them."""
    return _UPGRADES.get(class_name, dict)(state)


def _today(module: str) -> Any:
    return import_module(f"gridescape.{module}")


def _level(state: State) -> State:
    if isinstance(reading := state.get("_reading"), _Record):
        state["_reading"] = _today("model.map_warning").Reading(*reading[:3])
    if isinstance((grid := state["_grid"]).table, _Record):
        # In format version 1, each kind of role had a fixed range of codes.
        role, (keys, hazards) = _today("model.role"), grid.table
        roles = dict(role.RoleTable().roles)
        for first, kind, names in (
            (4, "one-way", ("up", "down", "left", "right")),
            (8, "hazard", hazards),
            (64, "key", keys),
            (128, "door", keys),
        ):
            roles |= enumerate((role.Role(kind, name) for name in names), first)
        table = role.RoleTable(roles.values())
        cells = grid.cells.translate(table.translation(roles.items()))
        state["_grid"] = type(grid)(cells, grid.width, table)
    return state


def _explanation(state: State) -> State:
    if "evidence" in state:
        return state
    evidence = _today("analysis.evidence").Evidence
    loose = {name: state.pop(f"_{name}") for name in evidence._fields if f"_{name}" in state}
    absent = ("reason", "route", "margin", "closest_call", "cut_off", "region")
    state = dict.fromkeys(absent) | {"events": (), "doors": ()} | state
    events = state["events"]
    ends = (landing.cell for landing in state["route"].landings) if events else iter(())
    targets = tuple(next(ends) if event.kind == "portal" else event.cell for event in events)
    return state | {"evidence": evidence(*state.pop("_particulars", ()), **loose, targets=targets)}


def _audit(state: State) -> State:
    if "skippable" in state:
        return state
    words, losses = "", _today("analysis.losses")
    if culprit := state["culprit"]:
        # In format version 1, only a key could be used up.
        event = state.pop("_losing_event", "unlock" if culprit.role.startswith("door") else None)
        words = losses.loss_words(event, state.pop("_losing_price", 1), culprit)
    absent: State = {"_unfinished": (), "_repeats": frozenset(), "_slips": (), "_missed_par": None}
    return absent | state | {"_loss": words, "skippable": (), "has_all_skippable": None}


def _scene(state: State) -> State:
    """Format version 1 also kept what was cached, and a frame round the region."""
    level, region = state["level"], state["region"]
    height, width = level.shape
    if len(region) > height * width:
        rows = range(width + 1, (height + 1) * (width + 1), width + 1)
        state["region"] = b"".join(region[first : first + width] for first in rows)
    if "ends_on_bad_move" not in state and state["crash"]:
        end = _today("model.route").Route(level.start, state["moves"]).cells[-1]
        state["ends_on_bad_move"] = state["crash"] != end
    fields = _today("drawing.scenes").Scene.__dataclass_fields__
    return {name: value for name, value in state.items() if name in fields}


_UPGRADES: dict[str, Callable[[State], State]] = {
    "Level": _level,
    "Explanation": _explanation,
    "Audit": _audit,
    "Scene": _scene,
}
