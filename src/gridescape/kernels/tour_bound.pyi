from .waypoint_graph import WaypointGraph

class TourBound:
    def __init__(self, graph: WaypointGraph, group_of: list[int], masks: list[int]) -> None: ...
