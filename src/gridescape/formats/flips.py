"""The bits of a Tiled id that flip and turn its tile."""

from ..model.role import ARGUMENTS, Role, standing_on

ID_BITS = 0x0FFFFFFF
FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29

_CLOCKWISE = ("up", "right", "down", "left")


def as_drawn(role: Role, flagged_id: int, degrees: float = 0) -> Role:
    """A one-way tile or a conveyor points where it is drawn."""
    if ARGUMENTS[role.ground.kind] != "DIRECTION":
        return role
    if role != role.ground:
        return standing_on(role.kind, as_drawn(role.ground, flagged_id, degrees))
    quarters = _CLOCKWISE.index(role.name)
    # Tiled applies them in this order. Each mirrors the direction about one axis.
    for flip, axis in ((TRANSPOSED, 3), (FLIPPED_ACROSS, 0), (FLIPPED_DOWN, 2)):
        if flagged_id & flip:
            quarters = axis - quarters
    return role._replace(name=_CLOCKWISE[(quarters + round(degrees / 90)) % 4])
