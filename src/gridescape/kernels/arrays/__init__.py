"""Single passes over a whole grid, and the codes of its cells."""
