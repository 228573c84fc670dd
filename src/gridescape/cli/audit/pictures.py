"""Saves a picture of each level that fails, under a name of its own."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from ...analysis.examination import Examination
from ...model.errors import InputError
from ...model.level import Level
from ...model.overrides import Address
from ..status import tell

_LONGEST_NAME = 60


class FailurePictures:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._taken: set[str] = set()

    def earlier(self, maps: Iterable[str]) -> list[str]:
        """The files that are there already, and have a name that a picture could get."""
        stems, names = {_stem(path).casefold() for path in maps}, []
        with suppress(OSError, ValueError):
            names = os.listdir(self.folder)
        return [
            os.path.join(self.folder, name)
            for name in names
            if name.casefold().endswith(".png")
            if any(name[: cut.start()].casefold() in stems for cut in re.finditer("[-.]", name))
        ]

    def save(self, name: str, address: Address, level: Level, found: Examination) -> str | None:
        """`name` is the level's, with its label if it has one."""
        from ...drawing.picture import Picture  # an audit without pictures needs none of this
        from ...drawing.scenes import scene_of_audit

        label = re.sub(r"\W", "-", name.removeprefix(address.path or "-")[:20])
        stem = _stem(address.path or "-") + label
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        stem = next(free for free in stems if free.casefold() not in self._taken)
        self._taken.add(stem.casefold())
        path = os.path.join(self.folder, f"{stem}.png")
        try:
            Picture(scene_of_audit(level, found)).save(path)
        except InputError as error:
            tell(str(error))
            return None
        return path


def _stem(path: str) -> str:
    return os.path.basename(path)[:_LONGEST_NAME]
