"""PNG and GIF: a board with its title, legend and notes."""

from collections.abc import Iterator
from io import BytesIO
from textwrap import wrap

from PIL import Image, ImageDraw

from ..model.errors import printable
from . import style
from .board import ROOMY, Board
from .glyphs import CRASH, RING, START, font, glyph
from .scene import Scene, Thing, name_of
from .shading import Scale

MOST_FRAMES = 80
_PAD = 24
_LINE = 30
_TEXT = 16
_MOST_NOTES = 8


def png(scene: Scene) -> bytes:
    output = BytesIO()
    _Sheet(Board(scene, 1100)).frame(None).save(output, "PNG")
    return output.getvalue()


def gif(scene: Scene) -> bytes:
    sheet = _Sheet(Board(scene, 720))
    last = scene.last_tick
    count = min(last + 1, MOST_FRAMES)
    ticks = [last * frame // max(count - 1, 1) for frame in range(count)]
    # One palette for every frame, so that nothing flickers and only the changes are stored.
    first, final = sheet.frame(0), sheet.frame(last)
    both = Image.new("RGB", (first.width, 2 * first.height))
    both.paste(first)
    both.paste(final, (0, first.height))
    palette = both.quantize(255, Image.Quantize.MAXCOVERAGE)
    frames = [
        sheet.frame(tick).quantize(palette=palette, dither=Image.Dither.NONE) for tick in ticks
    ]
    pause = max(90, min(400, 6000 // count))
    output = BytesIO()
    frames[0].save(
        output,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[pause] * (count - 1) + [2500],
        loop=0,
    )
    return output.getvalue()


def legend_of(scene: Scene) -> Iterator[tuple[list[Thing], str]]:
    """Glyphs, and what they mean."""
    if scene.departures is None:
        yield [START], "start"
    groups: dict[str, list[Thing]] = {}
    for thing in scene.things.values():
        name = printable(thing.name) if thing.kind in ("key", "door") else name_of(thing)
        group = (
            "one-way" if thing.kind == "one-way" else f"{thing.kind.replace('door', 'key')} {name}"
        )
        groups.setdefault(group, []).append(thing)
    for things in groups.values():
        kinds = " and ".join(thing.kind for thing in things)
        if things[0].kind == "one-way":
            yield things[:1], "one-way"
        else:
            yield (
                things,
                f"{kinds} {printable(things[0].name)}" if len(things) > 1 else name_of(things[0]),
            )
    if scene.rings:
        yield [RING], scene.ring_meaning
    if scene.crash:
        yield [CRASH], "lost here"


class _Sheet:
    def __init__(self, board: Board) -> None:
        self.board, self.scene = board, board.scene
        self.width = max(board.size[0] + 2 * max(board.margin, _PAD), 620)
        self.left = max(_PAD, board.margin)
        self.footer = self._footer()

    def frame(self, tick: int | None) -> Image.Image:
        board = self.board.paint(tick)
        top = 58 - min(self.board.margin, 8)
        image = Image.new("RGB", (self.width, top + board.height + self.footer.height), style.PAPER)
        image.paste(board, (self.left - self.board.margin, top))
        image.paste(self.footer, (0, top + board.height))
        draw = ImageDraw.Draw(image)
        draw.text((self.left, 42), self.scene.title, style.INK, font(25), "ls")
        if tick is not None:
            right = self.width - self.left
            draw.text((right, 42), f"tick {tick:,}", style.MUTED, font(19), "rs")
            held = [names for since, names in self.scene.holdings if since <= tick][-1]
            looks = {t.name: t for t in self.scene.things.values() if t.kind in ("key", "door")}
            keys = [looks[name]._replace(kind="key") for name in held if name in looks]
            for number, key in enumerate(keys[-6:]):
                image.paste(glyph(key, 26), (right - 160 - 28 * number, 21), glyph(key, 26))
        return image

    def _footer(self) -> Image.Image:
        entries = [_entry(things, text) for things, text in legend_of(self.scene)]
        if self.scene.moves:
            entries.append(_line("route", style.ROUTE))
        if self.scene.plan and not self.scene.ends_on_bad_move:
            dotted = self.board.cell >= ROOMY
            entries.append(
                _line("the rest of the way", style.ROUTE if dotted else style.INK, dotted)
            )
        entries += [_scale(scale) for scale in self.board.shading.scales]
        notes = list(self.scene.notes)
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES - 1 :] = ["... and more."]
        lines = [
            line
            for note in notes
            for line in wrap(note, (self.width - 2 * self.left) * 2 // _TEXT, max_lines=4)
        ]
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


def _entry(things: list[Thing], text: str) -> Image.Image:
    return _strip(*(glyph(thing, 22) for thing in things), text[:48])


def _line(text: str, colour: style.Colour, dotted: bool = False) -> Image.Image:
    sample = Image.new("RGBA", (24, 4))
    for left in range(0, 24, 10 if dotted else 4):
        sample.paste(colour, (left, 0, left + 4, 4))
    return _strip(sample, text)


def _scale(scale: Scale) -> Image.Image:
    bar = Image.new("RGBA", (len(scale.colours), 1))
    bar.putdata([(*colour, 255) for colour in scale.colours])
    bar = bar.resize((80 if scale.low else 18, 16), Image.Resampling.NEAREST)
    label = scale.label[-48:]
    return _strip(label, scale.low, bar, scale.high) if scale.low else _strip(bar, label)
