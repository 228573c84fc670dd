"""A pattern of [levels] that only just misses a level would leave it under the wrong rules."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..model.map_warning import Entry, near_miss, slip_for
from ..model.overrides import Address, matches
from ..model.rules import Rules
from .doubts import Doubt, refusal


def refuse_missed_patterns(rules: Rules, address: Address, in_file: Sequence[Address]) -> None:
    doubts = [
        Doubt("near-miss", near_miss(Entry("levels", pattern), meant))
        for pattern, meant in _missed(rules, address, in_file)
    ]
    if doubts:
        raise refusal(doubts, rules)


def _missed(
    rules: Rules, address: Address, in_file: Sequence[Address]
) -> Iterator[tuple[str, str]]:
    others: list[Address] = []
    fitting = {pattern.casefold() for pattern in rules.levels if address.fits(pattern)}
    for pattern in rules.levels:
        if pattern.casefold() in fitting:
            continue
        names = address.spellings(pattern)
        meant = next((n for n in names if matches(pattern.casefold(), [n.casefold()])), "")
        # One letter may be all that tells two levels apart, so that is a slip only if none fits.
        near = slip_for(pattern, names) or (_with_file(pattern, address) if in_file[1:2] else "")
        if not meant and near:
            others = others or [*in_file, *_beside(address.path)]
            meant = "" if any(other.fits(pattern) for other in others) else near
        if meant:
            yield pattern, meant


def _with_file(pattern: str, address: Address) -> str:
    """The pattern that is meant, if this one names the level but leaves out its file."""
    label = pattern.removeprefix("#")
    if not matches(label.casefold(), map(str.casefold, address.labels)):
        return ""
    return f"{address.spellings('')[1]}#{label}"


def _beside(path: str) -> list[Address]:
    folder = os.path.dirname(os.path.abspath(path))
    with suppress(OSError):
        return [Address(os.path.join(folder, name)) for name in os.listdir(folder)]
    return []
