"""Maps from level editors. Each editor gives pieces placed on layers, and the rest is shared."""
