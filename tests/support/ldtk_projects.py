"""Writes small LDtk projects."""

CLASSES = {"@": "start", ">": "exit", "a": "key a", "A": "door a"}
VALUES = [{"value": 7, "identifier": None}, {"value": 3, "identifier": "wall"}]


def entity(name, x, y, width=16, height=16, pivot=(0, 0), **fields):
    instances = [{"__identifier": field, "__value": value} for field, value in fields.items()]
    size = {"width": width, "height": height, "fieldInstances": instances}
    return {"__identifier": name, "px": [x, y], "__pivot": pivot} | size


def int_grid(rows, size=16, name="Walls", **fields):
    values = [{"#": 3, "7": 7}.get(symbol, 0) for row in rows for symbol in row]
    shape = {"__cWid": len(rows[0]), "__cHei": len(rows), "__gridSize": size}
    return {"__identifier": name, "__type": "IntGrid", "intGridCsv": values} | shape | fields


def room(name, text, x=0, y=0, *above, entities=(), depth=0):
    rows = text.split()
    cells = ((s, 16 * c, 16 * r) for r, row in enumerate(rows) for c, s in enumerate(row))
    found = [entity(CLASSES[symbol], *at) for symbol, *at in cells if symbol in CLASSES]
    things = {
        "__identifier": "Things",
        "__type": "Entities",
        "entityInstances": [*found, *entities],
    }
    return {
        "identifier": name,
        "worldX": 16 * x,
        "worldY": 16 * y,
        "worldDepth": depth,
        "pxWid": 16 * len(rows[0]),
        "pxHei": 16 * len(rows),
        "layerInstances": [*above, things, int_grid(rows)],
    }


def project(*levels, layout="Free", tags=(), **fields):
    layers = [{"identifier": name, "intGridValues": VALUES} for name in ("Walls", "Fine")]
    tags = [{"enumValueId": name, "tileIds": [tile]} for tile, name in enumerate(tags)]
    tileset = {"uid": 1, "identifier": "Art", "tileGridSize": 16, "enumTags": tags}
    defs = {"layers": layers, "tilesets": [tileset]}
    return {"jsonVersion": "1.5.3", "defs": defs, "worldLayout": layout, "levels": levels} | fields
