"""PNG and GIF: a map with its title, legend and notes."""

from io import BytesIO
from itertools import pairwise
from math import ceil
from textwrap import wrap

from PIL import Image, ImageDraw

from ...model.errors import counted, printable
from .. import style
from ..legend import legend_of
from ..scenes import Scene
from ..shades import Scale
from ..stages import Stage, stages_of
from ..timeline import Timeline
from .glyphs import font, glyph
from .map_image import MapImage

MOST_FRAMES = 80
_MOST_PANEL_SIDE = 40  # cells
_PANELS_WIDTH = 1400
_PAD = 24
_LINE = 30
_TEXT = 16
_MOST_NOTES = 8
_MOST_KEYS = 8  # of those held


def png(scene: Scene) -> bytes:
    fits = max(scene.level.shape) <= _MOST_PANEL_SIDE
    stages = stages_of(scene.timeline) if scene.timeline and fits else []
    if stages and stages[0].shows_board:
        pixels = min(max(26 * max(scene.level.shape), 300), 600, 44 * max(scene.level.shape))
        map_image = MapImage(scene, pixels, is_animated=False, has_panels=True)
        image = _panels(map_image, stages)
    else:
        image = (map_image := MapImage(scene, 1100, is_animated=False)).paint()
    _Sheet(map_image, image.width).frame(image).save(output := BytesIO(), "PNG")
    return output.getvalue()


def _panels(map_image: MapImage, stages: list[Stage]) -> Image.Image:
    (width, height), margin = map_image.projection.size, map_image.projection.margin
    captions = [_strip(stage.caption) for stage in stages]
    width, height = max(width, *(c.width + 2 * margin for c in captions)), height + _LINE - 6
    down = ceil(len(stages) / max(_PANELS_WIDTH // width, 1))
    across = ceil(len(stages) / down)
    image = Image.new("RGB", (across * width, down * height), style.PAPER)
    for number, stage in enumerate(stages):
        x, y = number % across * width, number // across * height
        image.paste(captions[number], (x + margin, y))
        image.paste(map_image.paint(stage=stage), (x, y + _LINE - 6))
    return image


def gif(scene: Scene) -> bytes:
    timeline, map_image = scene.timeline, MapImage(scene, 720, is_animated=True)
    assert timeline is not None
    sheet = _Sheet(map_image, map_image.projection.size[0])
    count = min(timeline.last + 1, MOST_FRAMES)
    steps = [timeline.last * frame // max(count - 1, 1) for frame in range(count)]

    def frame(step: int) -> Image.Image:
        return sheet.frame(map_image.paint(step), _status(scene, timeline, step))

    # One palette for every frame, so that nothing flickers and only the changes are stored.
    samples = {step: frame(step) for step in sorted({0, steps[count // 2], timeline.last})}
    width, height = samples[0].size
    together = Image.new("RGB", (width, height * len(samples)))
    for number, sample in enumerate(samples.values()):
        together.paste(sample, (0, number * height))
    palette = together.quantize(255, Image.Quantize.MEDIANCUT)
    frames = [
        (samples.get(step) or frame(step)).quantize(palette=palette, dither=Image.Dither.NONE)
        for step in steps
    ]
    # Pillow rounds each colour before it looks for the nearest, which would leave the paper grey.
    colours, paper = bytearray(palette.getpalette() or ()), frames[0].tobytes()[0]
    colours[3 * paper : 3 * paper + 3] = style.PAPER
    for image in frames:
        image.putpalette(colours)
    output = BytesIO()
    frames[0].save(
        output,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[*_pauses(timeline.ticks[steps].tolist()), 2500],
        loop=0,
    )
    return output.getvalue()


def _pauses(ticks: list[int]) -> list[int]:
    """Milliseconds between frames. A slow move is seen to be slow, and an instant one is seen."""
    usual = max(90, min(400, 6000 // len(ticks)))
    mean = max(ticks[-1], 1) / max(len(ticks) - 1, 1)
    return [round(usual * min(max((b - a) / mean, 0.5), 4)) for a, b in pairwise(ticks)]


def _status(scene: Scene, timeline: Timeline, step: int) -> Image.Image:
    """The time, and what the player holds."""
    time = f"tick {timeline.ticks[step]:,}"
    parts: list[Image.Image | str] = [
        time if timeline.takes_a_tick_a_move else f"move {timeline.move_of(step):,}, {time}"
    ]
    looks = {t.name: t for t in scene.looks.values() if t.kind in ("key", "door")}
    counts = [(stock, stock.at(step)) for stock in timeline.stocks]
    parts += [f"   {counted(count, s.kind)} left  " for s, count in counts if s.kind != "key"]
    held = [(stock.name, count) for stock, count in counts if stock.kind == "key" and count]
    for name, count in held[-_MOST_KEYS:]:
        look = looks.get(name)
        parts.append(glyph(look._replace(kind="key"), 24) if look else f"key {printable(name)}")
        if count > 1:
            parts.append(f"x{count:,}")
    if len(held) > _MOST_KEYS:
        parts.append(f"and {len(held) - _MOST_KEYS} more")
    return _strip(*parts)


class _Sheet:
    def __init__(self, map_image: MapImage, width: int) -> None:
        self.map_image, self.scene = map_image, map_image.scene
        self.left = max(_PAD, map_image.projection.margin)
        self.width = max(width + 2 * (self.left - map_image.projection.margin), 620)
        self.footer = self._footer()

    def frame(self, map_image: Image.Image, status: Image.Image | None = None) -> Image.Image:
        top = 54 + (status.height - 4 if status else 0)
        image = Image.new(
            "RGB", (self.width, top + map_image.height + self.footer.height), style.PAPER
        )
        image.paste(map_image, (self.left - self.map_image.projection.margin, top))
        image.paste(self.footer, (0, top + map_image.height))
        ImageDraw.Draw(image).text((self.left, 42), self.scene.title, style.INK, font(25), "ls")
        if status:
            image.paste(status, (self.left, 50))
        return image

    def _footer(self) -> Image.Image:
        entries = [
            _strip(*(glyph(look, 22) for look in looks), words)
            for looks, words in legend_of(
                self.scene, self.map_image.is_animated, self.map_image.has_panels
            )
        ]
        entries += [_scale(scale) for scale in self.map_image.shades.scales]
        notes = list(self.scene.notes)
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES - 1 :] = ["... and more."]
        lines = [line for note in notes for line in _wrapped(note, self.width - 2 * self.left)]
        image = Image.new("RGB", (self.width, _LINE * (len(entries) + len(lines) + 2)), style.PAPER)
        x, y = self.left, 2
        for entry in entries:
            if x > self.left and x + entry.width > self.width - self.left:
                x, y = self.left, y + _LINE
            image.paste(entry, (x, y))
            x += entry.width + 20
        y += _LINE + 8
        for line in lines:
            ImageDraw.Draw(image).text((self.left, y), line, style.INK, font(_TEXT, line.isascii()))
            y += 23
        return image.crop((0, 0, self.width, y + 16))


def _wrapped(note: str, pixels: int) -> list[str]:
    """Letters differ in width, so ever shorter lines are tried until all of them fit."""
    for letters in range(pixels // 6, 8, -2):
        lines = wrap(note, letters, max_lines=4)
        if all(font(_TEXT, line.isascii()).getlength(line) <= pixels for line in lines):
            break
    return lines


def _strip(*parts: Image.Image | str) -> Image.Image:
    """Images and words side by side on one line."""
    face = font(_TEXT - 1, all(part.isascii() for part in parts if isinstance(part, str)))
    widths = [int(face.getlength(p)) + 1 if isinstance(p, str) else p.width for p in parts]
    image = Image.new("RGBA", (sum(widths) + 5 * (len(parts) - 1), _LINE), style.PAPER)
    x = 0
    for part, width in zip(parts, widths, strict=True):
        if isinstance(part, str):
            ImageDraw.Draw(image).text((x, _LINE / 2), part, style.MUTED, face, "lm")
        else:
            image.alpha_composite(part, (x, (_LINE - part.height) // 2))
        x += width + 5
    return image


def _scale(scale: Scale) -> Image.Image:
    bar = Image.new("RGBA", (len(scale.colours), 1))
    bar.putdata([(*colour, 255) for colour in scale.colours])
    bar = bar.resize((80 if scale.low else 18, 16), Image.Resampling.NEAREST)
    label = scale.label[-48:]
    return _strip(label, scale.low, bar, scale.high) if scale.low else _strip(bar, label)
