"""A scene as one self-contained HTML page. Its script only shows what is worked out here."""

import base64
import json
import zlib
from html import escape
from importlib.resources import files
from io import BytesIO
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.hazards import LAST_TICK, NEVER
from ..model.errors import InputError, printable
from . import style
from .board import MOST_ENLARGED, is_crowded, lanes
from .glyphs import CRASH, PLAYER, RING, START, glyph
from .images import legend_of
from .scene import Scene, Thing, name_of
from .shading import Scale, Shading

MOST_SIDE = 4096  # cells; browsers limit the size of a canvas
_MOST_LANES = 20_000  # moves; a longer route is shown cell by cell


def page(scene: Scene) -> bytes:
    height, width = scene.level.shape
    if max(height, width) > MOST_SIDE:
        raise InputError(f"a page holds a map of at most {MOST_SIDE} cells each way. Save a .png")
    shading = Shading(scene, thin_walls=max(height, width) > 250)
    source = files(__package__)
    legend = [_entry(things, text) for things, text in legend_of(scene)]
    text = Template(source.joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(scene.title),
        notes="".join(f"<p>{escape(note)}</p>" for note in scene.notes),
        legend="".join(legend + [_scale(scale) for scale in shading.scales]),
        # No "<" is left, so no name can close the script element.
        data=json.dumps(_data(scene, shading), separators=(",", ":")).replace("<", "\\u003c"),
        script=source.joinpath("page.js").read_text("utf-8"),
    )
    return text.encode()


def _data(scene: Scene, shading: Shading) -> dict[str, Any]:
    arrival, cause, causes = scene.threats
    limit = scene.level.rules.time_limit
    in_lanes = len(scene.moves) <= _MOST_LANES
    return {
        "shape": scene.level.shape,
        "start": scene.level.start,
        "never": NEVER,
        "lastTick": scene.last_tick,
        "timeUp": None if limit is None else min(limit + 1, LAST_TICK),
        "moves": scene.moves,
        "plan": scene.plan,
        "lanes": [np.round(points, 2).tolist() for points in lanes(scene.path)]
        if in_lanes
        else None,
        "crash": scene.crash,
        "rings": scene.rings[:MOST_ENLARGED],
        "enlarge": not is_crowded(scene),
        "routeColour": style.ROUTE,
        "inkColour": style.INK,
        "palette": shading.palette,
        "causes": [printable(thing.name) for thing in causes],
        "things": {
            code: {"name": name_of(thing), "colour": thing.colour, "image": _image(thing)}
            for code, thing in scene.things.items()
        },
        "marks": {thing.kind: _image(thing) for thing in (START, PLAYER, CRASH, RING)},
        "holdings": [(tick, [printable(n) for n in names]) for tick, names in scene.holdings],
        "usedAt": [(*cell, tick) for cell, tick in scene.used_at.items()],
        "grids": _packed(
            scene.codes, shading.before, shading.after, cause, *_difference_bytes(arrival)
        ),
    }


def _difference_bytes(ticks: NDArray[np.int32]) -> NDArray[np.uint8]:
    """Neighbouring ticks differ little, so their differences compress well, byte by byte."""
    steps = np.diff(ticks.ravel(), prepend=np.int32(0))
    return ((steps << 1) ^ (steps >> 31)).astype("<i4").view(np.uint8).reshape(-1, 4).T


def _packed(*grids: NDArray[np.uint8]) -> str:
    return base64.b64encode(zlib.compress(b"".join(grid.tobytes() for grid in grids))).decode()


def _image(thing: Thing) -> str:
    output = BytesIO()
    glyph(thing, 72).save(output, "PNG")
    return "data:image/png;base64," + base64.b64encode(output.getvalue()).decode()


def _entry(things: list[Thing], text: str) -> str:
    images = "".join(f'<img alt="" src="{_image(thing)}">' for thing in things)
    return f"<li>{images}{escape(text)}</li>"


def _scale(scale: Scale) -> str:
    ends = f"{style.css(scale.colours[0])},{style.css(scale.colours[-1])}"
    width = 80 if scale.low else 18
    bar = f'<i style="width:{width}px;background:linear-gradient(90deg,{ends})"></i>'
    label = escape(scale.label)
    return (
        f"<li>{label} {scale.low}{bar}{scale.high}</li>" if scale.low else f"<li>{bar}{label}</li>"
    )
