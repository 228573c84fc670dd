"""How one kind of water, fire or pursuer spreads."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Literal, get_args

from .errors import quoted
from .settings import MAX_DIGITS, TOO_LARGE, SettingError, choice, flag, names, whole_number
from .value import Value

ExitRule = Literal["deadly", "dry", "tie"]

HAZARD_SETTINGS = ("speed", "delay", "crosses", "exit", "diagonal")


class Hazard(Value):
    """Reaches a cell k steps from its nearest source at tick `delay + ceil(k / speed)`.

    A setting that is left out has its default or, for water, fire and ghost, the built-in value.
    Raises InputError for a bad setting.

    >>> rules = ge.Rules(legend={"^": "hazard lava"}, hazards={"lava": ge.Hazard(speed=0.5)})
    >>> ge.deadlines(ge.parse("^.@>", rules))[0, :3].tolist()
    [0, 2, 4]
    """

    speed: Fraction
    delay: int
    crosses: frozenset[str]
    exit: ExitRule
    diagonal: bool = False
    _given: dict[str, Any]

    def __init__(
        self,
        *,
        speed: float | str | Fraction | Decimal | None = None,
        delay: int | None = None,
        crosses: Iterable[str] | None = None,
        exit: str | None = None,
        diagonal: bool | None = None,
    ) -> None:
        given: dict[str, Any] = {}
        if speed is not None:
            given["speed"] = _exact_speed(speed)
        if delay is not None:
            given["delay"] = whole_number(delay, "delay")
        if crosses is not None:
            given["crosses"] = frozenset(
                choice(name, ("walls", "doors"), "crosses")
                for name in names(crosses, "doors", "crosses")
            )
        if exit is not None:
            given["exit"] = choice(exit, get_args(ExitRule), "exit")
        if diagonal is not None:
            given["diagonal"] = flag(diagonal, "diagonal")
        self._set(speed=Fraction(1), delay=0, crosses=frozenset(), exit="deadly", _given=given)
        self._set(**given)

    def over(self, built_in: "Hazard") -> "Hazard":
        """The built-in hazard, with the settings that this one was given."""
        return Hazard(**built_in._given | self._given)

    def is_pit(self) -> bool:
        return not self.speed and not self.delay

    def _settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in HAZARD_SETTINGS}

    def _identity(self) -> tuple[Any, ...]:
        # The built-in hazards differ in these two, so leaving one out is not giving its default.
        return *self._settings().values(), "crosses" in self._given, "exit" in self._given

    def __repr__(self) -> str:
        given = dict(self._given)
        if "speed" in given:
            given["speed"] = str(self.speed)
        if "crosses" in given:
            given["crosses"] = sorted(self.crosses)
        return f"Hazard({', '.join(f'{name}={quoted(value)}' for name, value in given.items())})"


def _exact_speed(value: object) -> Fraction:
    try:
        speed = _fraction(value)
    except (ValueError, ArithmeticError):
        speed = None
    if speed is None or speed < 0 or max(speed.as_integer_ratio()) >= TOO_LARGE:
        raise SettingError(
            f'speed must be a number such as 2, 0.25 or "1/3", 0 or more and of at most '
            f"{MAX_DIGITS} digits, not {quoted(value)}",
            "speed",
        )
    return speed


def _fraction(value: object) -> Fraction | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real):
        # 0.1 and 1 / 3 mean a tenth and a third, not the binary fractions nearest to them.
        written = Fraction(str(value))
        simple = written.limit_denominator(10**6)
        return simple if float(simple) == float(value) else written
    if isinstance(value, str) and "/" in value:
        return Fraction("".join(value.split()))
    if isinstance(value, str | Decimal):
        number = Decimal(value)
        return Fraction(number) if abs(number.adjusted()) <= MAX_DIGITS else None
    return None


BUILT_IN_HAZARDS = {
    "water": Hazard(exit="dry"),
    "fire": Hazard(crosses=["doors"]),
    "ghost": Hazard(crosses=["walls", "doors"]),
}
