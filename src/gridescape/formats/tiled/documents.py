"""Opens Tiled's maps, tilesets and templates. XML ones are given the shape of the JSON ones."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree

from ...model.errors import InputError, fault, printable
from ..files import opened, require_path, whole_text

Node = dict[str, Any]

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
SHAPES = ("ellipse", "capsule", "polygon", "polyline", "text")


def read_document(path: str) -> Node:
    require_path(path)
    with opened(path) as file, well_formed():
        text = whole_text(file)
        advice = "Save it from Tiled again"
        if not text.strip():
            raise InputError(f"the file is empty. {advice}")
        try:
            if text.lstrip().startswith("<"):
                return _from_xml(ElementTree.fromstring(text.lstrip()))
            document = json.loads(text)
        except ElementTree.ParseError as error:
            raise InputError(f"not valid XML: {error}. {advice}") from None
        except json.JSONDecodeError as error:
            raise fault(
                f"not valid JSON: {error.msg}. {advice}", error.lineno, error.colno
            ) from None
        if not isinstance(document, dict):
            raise InputError("not a Tiled file. For a judge's JSON input, use --problem ID")
        return document


@contextmanager
def well_formed() -> Iterator[None]:
    """A field that is absent or of the wrong type is the file's fault, wherever it is noticed."""
    try:
        yield
    except InputError:
        raise
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
        raise InputError(
            f"not a valid Tiled file: {printable(cause)}. Save it from Tiled again"
        ) from None


def class_of(node: Node) -> str:
    """Tiled has called it both class and type; before either, people used a property."""
    properties = node.get("properties") or {}
    if isinstance(properties, list):
        properties = {entry["name"]: entry.get("value") for entry in properties}
    return str(node.get("class") or node.get("type") or properties.get("type") or "")


def _from_xml(element: ElementTree.Element) -> Node:
    node: Node = dict(element.attrib)
    if element.tag in _LAYER_TYPES:
        node["type"] = _LAYER_TYPES[element.tag]
    for child in element:
        if child.tag in _LAYER_TYPES:
            node.setdefault("layers", []).append(_from_xml(child))
        elif child.tag in ("tileset", "object") and element.tag == "template":
            node[child.tag] = _from_xml(child)
        elif child.tag in ("tileset", "object", "tile"):
            node.setdefault(child.tag + "s", []).append(_from_xml(child))
        elif child.tag == "properties":
            node["properties"] = {
                entry.get("name"): entry.get("value", entry.text) for entry in child
            }
        elif child.tag == "data":
            chunks = [
                {**chunk.attrib, "data": _data(chunk, child)} for chunk in child.iter("chunk")
            ]
            node |= child.attrib | ({"chunks": chunks} if chunks else {"data": _data(child, child)})
        elif child.tag == "image":
            node |= {"image" + name: value for name, value in child.attrib.items()}
        elif child.tag in SHAPES:
            node[child.tag] = True
    return node


def _data(holder: ElementTree.Element, data: ElementTree.Element) -> str | list[str]:
    if data.get("encoding"):
        return holder.text or ""
    return [tile.get("gid", "0") for tile in holder.iter("tile")]
