"""Compiles a level and its rules into a world, which is what the searches take."""
