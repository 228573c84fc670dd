"""The judge problems: how each is written, which rules it has, and how it words its answer."""
