"""Opens Tiled's maps, tilesets and templates. XML ones are given the shape of the JSON ones."""

import json
import os
from typing import Any
from xml.etree import ElementTree

from ....model.errors import InputError
from ...files import opened, require_path, whole_text
from ..nodes import Node, well_formed

TILED = "Tiled"

_LAYERS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def read_document(path: str) -> Node:
    require_path(path)
    with opened(path) as file:
        return parse_document(whole_text(file))


def parse_document(text: str) -> Node:
    advice = "Save it from Tiled again"
    text = text.rstrip()  # so that a file which is cut short is blamed on its last line
    if not text:
        raise InputError(f"the file is empty. {advice}")
    with well_formed(TILED):
        try:
            is_xml = text.lstrip().startswith("<")
            document = _node(ElementTree.fromstring(text.lstrip())) if is_xml else json.loads(text)
        except ElementTree.ParseError as error:
            raise InputError(f"not valid XML: {error}. {advice}") from None
    if not isinstance(document, dict):
        raise InputError("not a Tiled file. For a judge's JSON input, use --problem ID")
    return document


def stated_class(node: Node) -> str:
    """Of a tile or an object. Tiled has called it both class and type."""
    return str(node.get("class") or node.get("type") or "")


def linked_path(folder: str, name: object) -> str:
    return os.path.normpath(os.path.join(folder, str(name).replace("\\", "/")))


def _node(element: ElementTree.Element) -> Node:
    node: Node = dict(element.attrib)
    if element.tag in _LAYERS:
        node["type"] = _LAYERS[element.tag]
    for child in element:
        if child.tag == "objectgroup" and element.tag == "tile":
            node[child.tag] = _node(child)
        elif child.tag in _LAYERS:
            node.setdefault("layers", []).append(_node(child))
        elif child.tag in ("tileset", "object") and element.tag == "template":
            node[child.tag] = _node(child)
        elif child.tag in ("tileset", "object", "tile"):
            node.setdefault(child.tag + "s", []).append(_node(child))
        elif child.tag == "properties":
            node["properties"] = list(map(_property, child))
        elif child.tag == "data":
            chunks = [{**part.attrib, "data": _data(part, child)} for part in child.iter("chunk")]
            node |= child.attrib | ({"chunks": chunks} if chunks else {"data": _data(child, child)})
        elif child.tag == "image":
            fields = {"source": "image", "width": "imagewidth", "height": "imageheight"}
            node |= {fields[name]: value for name, value in child.items() if name in fields}
        elif child.tag == "tileoffset":
            node[child.tag] = dict(child.attrib)
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            node[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif child.tag in ("ellipse", "capsule", "point", "text"):
            node[child.tag] = True
    return node


def _property(element: ElementTree.Element) -> Node:
    """Or an item of a list."""
    value: Any = element.get("value", element.text or "")
    if (members := element.find("properties")) is not None or element.get("type") == "class":
        listed = map(_property, () if members is None else members)
        value = {member["name"]: member["value"] for member in listed}
    elif element.get("type") == "list":
        value = list(map(_property, element))
    return {**element.attrib, "value": value}


def _data(holder: ElementTree.Element, data: ElementTree.Element) -> str | list[str]:
    if data.get("encoding"):
        return holder.text or ""
    return [tile.get("gid", "0") for tile in holder.iter("tile")]
