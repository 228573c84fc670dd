"""Maps, JSON and progress, as several commands print them."""

from __future__ import annotations

import os
import shutil
import sys
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from .streams import keeping_columns

if TYPE_CHECKING:
    from ..drawing.scenes import Scene
    from ..judges.problem import Problem


def print_map(
    scene: Scene, problem: Problem | None, advice: str = "To see it, use --picture map.png"
) -> None:
    from ..drawing.terminal.panels import (
        as_text,  # `audit` prints no map, and starts sooner without
    )

    if problem:
        scene = replace(scene, symbols=problem.symbols)
    on_terminal = sys.stdout and sys.stdout.isatty()
    columns, rows = shutil.get_terminal_size()
    text = as_text(scene, advice, columns, 3 * rows) if on_terminal else as_text(scene, advice)
    with keeping_columns():
        if not on_terminal or os.environ.get("NO_COLOR"):
            print(text.plain)
        else:
            Console().print(text, soft_wrap=True)


def with_outside_explained(scene: Scene, problem: Problem | None) -> Scene:
    """A route that starts outside the map can only be drawn with the outside."""
    if problem is None or problem.framing.start != "outside":
        return scene
    note = "The outer ring of floor is the outside, so the input's first cell is (1, 1) here."
    return replace(scene, notes=[*scene.notes, note])


def finite(margin: float | None) -> float | None:
    """JSON has no infinity."""
    return None if margin in (inf, -inf) else margin


def progress_bar() -> Progress:
    console = Console(stderr=True)
    console.quiet = not console.is_terminal  # older Rich prints a blank line for a disabled bar
    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
