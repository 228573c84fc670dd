"""What the doors of one name take to open."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, cast, get_args

from .errors import quoted, unknown
from .settings import SettingError, choice, names, table, whole_number

KeyUse = Literal["kept", "spent"]


class DoorRule(NamedTuple):
    keys: KeyUse = "kept"
    needs: int | Literal["all"] = 1


def checked_key_use(value: object, *path: str) -> KeyUse:
    return cast(KeyUse, choice(value, get_args(KeyUse), *path, "keys"))


def checked_doors(value: object) -> dict[str, Mapping[str, str | int]]:
    """The settings that are given for each name."""
    doors: dict[str, Mapping[str, str | int]] = {}
    for written, given in table(value, "doors").items():
        (name,) = names([written], "gold", "doors")
        settings = table(given, "doors", written)
        for setting in settings:
            if setting not in DoorRule._fields:
                message = unknown("door setting", setting, DoorRule._fields)
                raise SettingError(message, "doors", written, str(setting))
        if "keys" in settings:
            checked_key_use(settings["keys"], "doors", written)
        if "needs" in settings:
            settings["needs"] = _checked_needs(settings["needs"], "doors", written, "needs")
        doors[name] = settings
    return doors


def _checked_needs(value: object, *path: str) -> int | str:
    if isinstance(value, str) and value == "all":
        return value
    try:
        needs = whole_number(value, *path)
    except SettingError:
        needs = 0
    if not needs:
        message = f'needs must be a whole number, 1 or more, or "all", not {quoted(value)}'
        raise SettingError(message, *path)
    return needs
