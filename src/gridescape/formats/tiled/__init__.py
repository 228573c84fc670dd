"""Reads orthogonal maps from the Tiled editor. Images are never opened."""
