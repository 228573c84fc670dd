"""What an explanation or an audit says of a level that reacts."""

import pytest

import gridescape as ge

LEGEND = {"$": "crate", "x": "plate p", "|": "gate p", "o": "hole", "_": "ice", "/": "switch p"}


def level_of(*rows, **settings):
    return ge.parse("\n".join(rows), ge.Rules(legend=LEGEND, **settings))


@pytest.mark.parametrize(("ticks", "when"), [(1, "Ticks 1 to 4"), (0, "Tick 0")])
def test_pushes_in_a_row_are_told_with_their_number(ticks, when):
    level = level_of("#..", "@$.", "##x", goal="plates", ticks={"straight": ticks})
    words = f"\n{when}: pushes the crate from (1, 1) to (2, 2), in 2 pushes.\n"
    assert words in str(ge.explain(level))
