"""Tells an editor's file and an image from map text."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..model.errors import InputError
from .files import EncodingError

EDITOR_ENDINGS = (".tmx", ".tmj", ".ldtk", ".ldtkl")
SOKOBAN_ENDINGS = (".xsb", ".sok")
IMAGE_ENDINGS = (
    *(".png", ".apng", ".gif", ".jpg", ".jpeg", ".jfif", ".jxl", ".webp", ".avif", ".heic"),
    *(".heif", ".bmp", ".tga", ".tif", ".tiff", ".ico", ".pcx", ".qoi", ".dds", ".ktx", ".exr"),
    *(".hdr", ".pbm", ".pgm", ".ppm", ".pnm", ".xbm", ".xpm", ".svg", ".svgz", ".eps", ".psd"),
    *(".xcf", ".kra", ".ora", ".ase", ".aseprite", ".pyxel", ".pdn"),
)

_XML_ROOT = r"\s*+(?:<\?.*?\?>\s*+|<!--.*?-->\s*+|<![A-Z][^>]*+>\s*+)*+<([A-Za-z]{3,})[\s/>]"
_EDITOR_FIELD = (
    r'"(?:orientation|tilesets|tilewidth|tilecount|compressionlevel'
    r'|jsonVersion|__header__|layerInstances)"\s*:'
)


def ending_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def xml_root(text: str) -> str:
    """The name of its outermost element, if it begins as XML does."""
    found = re.match(_XML_ROOT, text, re.S)
    return found[1] if found else ""


def is_editors(path: str, text: str) -> bool:
    """Standard input is always text, as it has no folder in which to find a tileset."""
    if not path or ending_of(path) in EDITOR_ENDINGS:
        return bool(path)
    if re.match(r'\s*\{\s*"', text):
        return bool(re.search(_EDITOR_FIELD, text))
    return xml_root(text) in ("map", "tileset", "template")


@contextmanager
def naming_images(path: str) -> Iterator[None]:
    """Whatever else is wrong with an image, the cause is that it is one."""
    try:
        yield
    except InputError as error:
        is_binary = isinstance(error, EncodingError)
        if ending_of(path) not in IMAGE_ENDINGS and not (is_binary and _opens_as_image(path)):
            raise
        raise InputError(
            "an image cannot be read as a map. Draw the level as text, in Tiled or in LDtk, or "
            "pass its pixels to Level.from_array"
        ) from None


def _opens_as_image(path: str) -> bool:
    from warnings import catch_warnings

    from PIL import Image

    if not os.path.isfile(path):  # a pipe cannot be read twice
        return False
    try:
        with catch_warnings(action="ignore"), Image.open(path):
            return True
    except Exception as error:  # each of Pillow's decoders fails in a way of its own
        return isinstance(error, Image.DecompressionBombError)
