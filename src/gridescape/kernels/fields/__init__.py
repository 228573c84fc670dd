"""A number for every cell: distances, the arrival of a hazard, and latest departures."""
