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


@pytest.mark.parametrize(
    ("rows", "settings", "cause", "beside"),
    [
        (["@o>"], {}, "barred by holes.", "hole at (0, 1)."),
        (["o@x|>"], {}, "barred by gates or holes.", "hole at (0, 0), gate p at (0, 3)."),
        (["@.$", "##>"], {}, "barred by crates.", "crate at (0, 2)."),
        (["@.......", "oooooooo", ">......."], {}, "holes.", "hole at (1, 5) and 2 more."),
        (["@_.", "#>#"], {}, "barred by ice.", ""),
        (["@>."], {"slippery": True}, "barred by slippery floor.", ""),
        (["@$xx"], {"goal": "plates"}, "The map has 1 crate for 2 plates.", ""),
        (["$@x"], {"goal": "plates"}, "No run has every plate pressed.", "crate at (0, 0)."),
        (["x@$x"], {"goal": "plates", "crates": {"plates": "latch"}}, "plate pressed.", ""),
    ],
)
def test_a_stuck_level_says_what_is_at_fault(rows, settings, cause, beside):
    found = ge.explain(level_of(*rows, **settings))
    first, *rest = found.details()
    assert found.reason == "stuck" and first.endswith(cause)
    edges = [line for line in rest if line.startswith("A step away, but never entered: ")]
    assert [line.endswith(beside) for line in edges] == [True] * bool(beside)


def test_too_few_crates_are_named_however_many_states_there_are():
    rows = ["@" + "." * 29, *[".$x" * 10, "." * 30] * 9, "x" * 30]
    found = ge.explain(level_of(*rows, goal="plates"), budget=5e6)
    assert (found.region, found.details()) == (None, ["The map has 90 crates for 120 plates."])
