"""The audit of a whole game as one self-contained HTML page."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from ..analysis.auditing import Examination, Verdict
from ..model.errors import LimitError, counted
from ..model.level import Level
from . import style
from .markup import Atlas, data_url, document, filled, tagged, text
from .page import MOST_SIDE, Viewer
from .scene import Scene, scene_of_audit

Result = Verdict | Literal["bad-file"]

MOST_REPLAY_BYTES = 20_000_000
_WORST_FIRST = ("unwinnable", "soft-lock", "bad-file", "unsure", "undecided", "passed")
_THUMBNAIL_SIDE = 96  # pixels
_MOST_LINES = 6  # of a message; the rest are folded away


class Finding(NamedTuple):
    """What an audit says of one file. A bad file has no level, and so no examination."""

    file: str
    result: Result
    message: str = ""
    warnings: Sequence[str] = ()
    level: Level | None = None
    examination: Examination | None = None


def report(findings: Sequence[Finding]) -> bytes:
    """Failures come first, also for the room that there is for replays."""
    atlas, rows, room = Atlas(), [], MOST_REPLAY_BYTES
    ranked = sorted(findings, key=lambda f: (_WORST_FIRST.index(f.result), not f.warnings))
    for number, finding in enumerate(ranked, 1):
        scene, replay, excuse = _scene_of(finding), "", ""
        if scene and max(scene.level.shape) > MOST_SIDE:
            excuse = f"No replay: the map is more than {MOST_SIDE:,} cells across."
        elif scene:
            try:
                replay = _replay(scene, finding, atlas) if room > 0 else ""
                room -= len(replay)
                excuse = "" if replay else "No replay: the report is full. Audit this level alone."
            except LimitError as error:
                excuse = f"No replay: {error}."
        rows.append(_row(number, finding, scene, replay, excuse))
    results = Counter(finding.result for finding in ranked)
    warned = sum(bool(finding.warnings) for finding in ranked)
    title = _title(results)
    counts = [f'<li class="result {name}">{n:,} {name}</li>' for name, n in results.items()]
    if warned:
        counts.append(f'<li class="result warned">{warned:,} with warnings</li>')
    body = filled("report.html", title=text(title), counts="".join(counts), rows="\n".join(rows))
    return document("report", title, body, atlas)


def _title(results: Counter[Result]) -> str:
    total = results.total()
    if results["passed"] == total:
        return f"Audit: {counted(total, 'level')} passed"
    return f"Audit: {total - results['passed']:,} of {counted(total, 'level')} did not pass"


def _scene_of(finding: Finding) -> Scene | None:
    if finding.level is None:
        return None
    if finding.examination is None:
        return Scene(finding.level, "Undecided", finding.message.splitlines())
    return scene_of_audit(finding.level, finding.examination)


def _replay(scene: Scene, finding: Finding, atlas: Atlas) -> str:
    viewer = Viewer(scene, atlas)
    return viewer.packed(markup=viewer.markup(tuple(finding.warnings)))


def _row(number: int, finding: Finding, scene: Scene | None, replay: str, excuse: str) -> str:
    name = f'<span class="file">{text(finding.file)}</span>'
    picture = f'<img alt="" src="{data_url(_thumbnail(scene))}">' if scene else ""
    if replay:
        name = f'<a href="#level-{number}">{name}</a>'
        picture = f'<a href="#level-{number}" tabindex="-1" aria-hidden="true">{picture}</a>'
        name += f'<script type="text/plain">{replay}</script>'
    audit = finding.examination and finding.examination.audit
    route, margin = audit and audit.route, audit and audit.margin
    return filled(
        "row.html",
        number=str(number),
        result=finding.result,
        picture=picture,
        name=name,
        message=_folded(finding.message.splitlines()) + tagged("p", excuse.splitlines()),
        warnings=tagged("li", finding.warnings),
        par=f"{route.ticks:,}" if route else "",
        margin="" if margin in (None, -inf) else "unlimited" if margin == inf else f"{margin:,}",
    )


def _folded(lines: Sequence[str]) -> str:
    shown, rest = tagged("p", lines[:_MOST_LINES]), lines[_MOST_LINES:]
    if not rest:
        return shown
    summary = f"<summary>{counted(len(rest), 'more line')}</summary>"
    return f"{shown}<details>{summary}{tagged('p', rest)}</details>"


def _thumbnail(scene: Scene) -> Image.Image:
    """The level as it was read, at no more than a pixel a cell."""
    palette = np.full((256, 3), style.FLOOR, np.uint8)
    for code, role in scene.layout.numbered()[1].items():
        if role.kind == "wall":
            palette[code] = style.WALL
        elif code in scene.things and role.kind != "one-way":
            palette[code] = style.GREEN if role.kind == "exit" else scene.things[code].colour
    pixels = palette[scene.codes]
    pixels[scene.level.start] = style.ROUTE
    image = Image.fromarray(pixels)
    if max(image.size) <= _THUMBNAIL_SIDE:
        return image
    image.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE), Image.Resampling.BOX)
    return image.quantize(16)
