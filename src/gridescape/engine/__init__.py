"""Turns a level into flat buffers, chooses a search, and calls the kernels."""
