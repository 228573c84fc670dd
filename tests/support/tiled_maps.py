"""Writes small Tiled maps."""

import base64
import json

from gridescape.model.symbols import DEFAULT_SYMBOLS

SIZES = {"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16}
TILESET = '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"/>'


def drawn(level):
    """The level as default map text."""
    symbols = {str(role): symbol for symbol, role in DEFAULT_SYMBOLS.items()}
    height, width = level.shape
    rows = [[symbols[level.role((r, c))] for c in range(width)] for r in range(height)]
    return "\n".join(map("".join, rows))


def tmx(body, tileset=TILESET, **attributes):
    words = " ".join(f'{name}="{value}"' for name, value in (SIZES | attributes).items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {words}>\n{tileset}\n{body}\n</map>\n'


def tmj(*layers, **fields):
    return json.dumps(SIZES | {"tilesets": [{"firstgid": 1}], "layers": layers} | fields)


def layer(data, name="Ground"):
    return f'<layer name="{name}" width="4" height="2">{data}</layer>'


def csv(ids, name="Ground"):
    return layer(f'<data encoding="csv">\n{",".join(map(str, ids))}\n</data>', name)


def encoded(raw, compression=""):
    text = base64.b64encode(raw).decode()
    return layer(f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>')


def tiles(data, **fields):
    return {"type": "tilelayer", "name": "Ground", "width": 4, "height": 2, "data": data} | fields


def objects(*elements):
    return f'<objectgroup name="Things">{"".join(elements)}</objectgroup>'


def properties(**values):
    entries = "".join(f'<property name="{n}" value="{v}"/>' for n, v in values.items())
    return f"<properties>{entries}</properties>"
