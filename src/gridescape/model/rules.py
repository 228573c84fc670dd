"""The rules of a game: its goal, keys, hazards and symbols."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

from .errors import InputError, quoted, unknown
from .hazard import BUILT_IN_HAZARDS, Hazard
from .roles import Role, read_role
from .settings import SettingError, choice, names, table, whole_number
from .value import Value

GOALS = ("exit", "edge", "keys", "keys-then-exit")
SETTINGS = (
    "goal",
    "keys",
    "holding",
    "time_limit",
    "legend",
    "hazards",
    "start",
    "tiles",
    "layers",
)
DEFAULT_SYMBOLS = {
    ".": Role("floor"),
    "#": Role("wall"),
    "@": Role("start"),
    ">": Role("exit"),
    "~": Role("hazard", "water"),
    "*": Role("hazard", "fire"),
    "&": Role("hazard", "ghost"),
    **{letter: Role("key", letter) for letter in "abcdefghijklmnopqrstuvwxyz"},
    **{letter: Role("door", letter.lower()) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
}


class Rules(Value):
    """The entries of a rules file. `hazards` and `legend` add to the built-in ones."""

    goal: str
    keys: str
    holding: tuple[str, ...]
    time_limit: int | None
    legend: Mapping[str, str]
    hazards: Mapping[str, Hazard]
    start: tuple[int, int] | None
    tiles: Mapping[str, str]
    layers: Mapping[str, str]
    _symbols: dict[str, Role]
    _hash: int

    def __init__(
        self,
        *,
        goal: str = "exit",
        keys: str = "kept",
        holding: Iterable[str] = (),
        time_limit: int | None = None,
        legend: Mapping[str, str] | None = None,
        hazards: Mapping[str, Hazard] | None = None,
        start: Sequence[int] | None = None,
        tiles: Mapping[str, str] | Mapping[int, str] | Mapping[str | int, str] | None = None,
        layers: Mapping[str, str] | None = None,
    ) -> None:
        all_hazards = _with_built_ins(table(hazards, "hazards"))
        self._set(
            goal=choice(goal, GOALS, "goal"),
            keys=choice(keys, ("kept", "spent"), "keys"),
            holding=tuple(sorted(names(holding, "gold", "holding"))),
            time_limit=None if time_limit is None else whole_number(time_limit, "time_limit"),
            hazards=MappingProxyType(all_hazards),
            start=None if start is None else _start(start),
            legend=_roles(legend, all_hazards, "legend"),
            tiles=_roles(tiles, all_hazards, "tiles"),
            layers=_roles(layers, all_hazards, "layers"),
        )
        for symbol in self.legend:
            if len(symbol) != 1 or symbol.splitlines() != [symbol]:
                message = f"a symbol must be one character, not {quoted(symbol)}"
                raise SettingError(message, "legend", symbol)
        self._refuse_mistyped_hazards()
        added = {symbol: read_role(role, all_hazards) for symbol, role in self.legend.items()}
        self._set(_symbols=DEFAULT_SYMBOLS | added, _hash=hash(self._identity()))

    def _refuse_mistyped_hazards(self) -> None:
        """Settings for "watr" would otherwise leave the water as it is, without a word."""
        roles = {*self.legend.values(), *self.tiles.values(), *self.layers.values()}
        used = [n for n in self.hazards if n in BUILT_IN_HAZARDS or f"hazard {n}" in roles]
        for name in self.hazards:
            if name not in used:
                from difflib import get_close_matches

                if get_close_matches(name.lower(), used, cutoff=0.75):
                    message = unknown("hazard", name, used) + ", or name it in [legend] or [tiles]"
                    raise SettingError(message, "hazards", name)

    def _settings(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in SETTINGS}
        return {name: dict(v) if isinstance(v, Mapping) else v for name, v in values.items()}

    def _changed(self, **settings: Any) -> "Rules":
        return Rules(**{**self._settings(), **settings})

    def _identity(self) -> tuple[Any, ...]:
        values = self._settings().values()
        return tuple(frozenset(v.items()) if isinstance(v, dict) else v for v in values)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **self._settings()), ()

    def __repr__(self) -> str:
        defaults = DEFAULT_RULES._settings()
        changed = {name: v for name, v in self._settings().items() if v != defaults[name]}
        if "hazards" in changed:
            changed["hazards"] = {
                name: hazard
                for name, hazard in self.hazards.items()
                if hazard != BUILT_IN_HAZARDS.get(name)
            }
        return f"Rules({', '.join(f'{name}={quoted(v)}' for name, v in changed.items())})"


def _with_built_ins(given: dict[Any, Any]) -> dict[str, Hazard]:
    hazards = dict(BUILT_IN_HAZARDS)
    for name, hazard in given.items():
        if not isinstance(name, str) or not isinstance(hazard, Hazard):
            message = f"hazards must map names to Hazard(...), not {quoted({name: hazard})}"
            raise SettingError(message, "hazards")
        hazards[name] = hazards[name]._changed(**hazard._given) if name in hazards else hazard
    return hazards


def _roles(given: object, hazards: dict[str, Hazard], section: str) -> Mapping[str, str]:
    roles = {}
    for entry, text in table(given, section).items():
        try:
            ignored = section == "layers" and text == "ignore"
            roles[str(entry)] = text if ignored else str(read_role(text, hazards))
        except InputError as error:
            message = f"{quoted(entry)} in {section}: {error}"
            message += '. Or leave the layer out with "ignore"' * (section == "layers")
            raise SettingError(message, section, str(entry)) from None
    return MappingProxyType(roles)


def _start(value: object) -> tuple[int, int]:
    if not isinstance(value, Sequence) or len(value) != 2:
        raise SettingError(f"start must be [row, column], not {quoted(value)}", "start")
    return whole_number(value[0], "start"), whole_number(value[1], "start")


DEFAULT_RULES = Rules()


def rules_or_default(rules: object) -> Rules:
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise InputError(
            f"rules must come from Rules(...) or load_rules(path), not {quoted(rules)}"
        )
    return rules
