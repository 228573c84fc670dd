from ..waypoints.graph import WaypointGraph

class TourBound:
    def __init__(self, graph: WaypointGraph, masks: list[int], surely_with: list[int]) -> None: ...
