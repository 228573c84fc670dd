"""The colour that a key's or portal's name asks for, as in `red`, `DarkGreen` or `gold_key`."""

import re

from .style import INK, PAPER, Colour, blend

_NAMES: dict[Colour, str] = {
    (210, 36, 36): "red scarlet ruby 빨강 빨간",
    (150, 20, 44): "crimson maroon",
    (244, 138, 24): "orange 주황",
    (255, 186, 40): "amber",
    (250, 226, 50): "yellow 노랑 노란",
    (222, 176, 36): "gold golden 금색 황금",
    (160, 222, 50): "lime",
    (112, 116, 24): "olive",
    (24, 132, 52): "green emerald 초록 녹색",
    (0, 124, 128): "teal",
    (60, 212, 226): "cyan aqua turquoise",
    (28, 96, 220): "blue sapphire 파랑 파란",
    (22, 40, 124): "navy",
    (76, 44, 164): "indigo",
    (134, 56, 184): "purple violet 보라",
    (200, 30, 180): "magenta fuchsia",
    (250, 160, 196): "pink 분홍",
    (128, 80, 40): "brown 갈색",
    (204, 134, 66): "bronze copper",
    (255, 255, 255): "white 하양 하얀 흰색",
    (196, 200, 208): "silver 은색",
    (146, 146, 146): "grey gray 회색",
    (12, 12, 12): "black 검정 검은",
}
_COLOURS = {name: colour for colour, names in _NAMES.items() for name in names.split()}
_SHADES = {"dark": INK, "deep": INK, "light": PAPER, "pale": PAPER}
_NOUNS = "key|door|portal|열쇠"
# Only whole words count, or a sacred key would be red.
_PHRASE = rf"\b(?:{_NOUNS})?(?:({'|'.join(_SHADES)}) ?)?({'|'.join(_COLOURS)})색?(?:{_NOUNS})?\b"


def colour_named(name: str) -> Colour | None:
    # As the editors write a colour property. Tiled puts the opacity first.
    if digits := re.fullmatch(r"#(?:[0-9a-f]{2})?([0-9a-f]{6})", name.lower()):
        red, green, blue = bytes.fromhex(digits[1])
        return red, green, blue
    found = re.search(_PHRASE, " ".join(words_of(name)))
    if not found:
        return None
    shade, colour = found[1], _COLOURS[found[2]]
    return blend(colour, _SHADES[shade], 0.4) if shade else colour


def words_of(name: str) -> list[str]:
    """In lower case. A capital after a small letter begins a word."""
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
