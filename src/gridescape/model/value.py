"""The base of the immutable values. Importing dataclasses would add a third to the start-up."""

from typing import Any, NoReturn

from ..migrations import upgraded


class Value:
    def _set(self, **fields: object) -> None:
        self.__dict__.update(fields)

    def _identity(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(upgraded(type(self).__name__, state))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __eq__(self, other: object) -> bool:
        if other is self:
            return True
        return type(other) is type(self) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())
