"""Puts the templates, styles and scripts in `web/` together into one file."""

import base64
import json
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files
from io import BytesIO
from string import Template

from PIL import Image

from ..model.errors import printable
from .glyphs import glyph
from .things import Thing

# They share one scope, in this order.
_VIEWER_SCRIPTS = (
    "unpack",
    "camera",
    "ground",
    "route",
    "painter",
    "gestures",
    "inspector",
    "events",
    "playback",
    "viewer",
)
_GLYPH_SIZE = 96


class Atlas:
    """Numbers the glyphs of a page, so that each is stored once however many levels use it."""

    def __init__(self) -> None:
        self._numbers: dict[Thing, int] = {}

    def number(self, thing: Thing) -> int:
        if thing.kind not in ("hazard", "one-way", "join"):  # only these are drawn by their names
            thing = thing._replace(name="", spends=False)
        return self._numbers.setdefault(thing, len(self._numbers))

    def as_json(self) -> str:
        images = (glyph(thing, _GLYPH_SIZE) for thing in self._numbers)
        return json.dumps([data_url(image) for image in images])


def document(kind: str, title: str, body: str, atlas: Atlas) -> bytes:
    """`kind` names the script that starts the page."""
    return filled(
        "document.html",
        title=text(title),
        style=_source("viewer.css") + (_source("report.css") if kind == "report" else ""),
        body=body,
        glyphs=atlas.as_json(),
        script="\n".join(_source(f"{name}.js") for name in (*_VIEWER_SCRIPTS, kind)),
    ).encode()


def filled(template: str, **markup: str) -> str:
    return Template(_source(template)).substitute(markup)


def text(words: object) -> str:
    """Users' text stays text."""
    return escape(printable(words))


def tagged(tag: str, lines: Sequence[object]) -> str:
    return "".join(f"<{tag}>{text(line)}</{tag}>" for line in lines)


def data_url(image: Image.Image) -> str:
    output = BytesIO()
    image.save(output, "PNG")
    return "data:image/png;base64," + base64.b64encode(output.getvalue()).decode()


@cache
def _source(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")
