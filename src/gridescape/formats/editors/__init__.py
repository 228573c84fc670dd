"""Maps from level editors. Each editor gives things placed on layers, and the rest is shared."""
