"""Lower bounds on the ticks that are left, for routes with keys."""
