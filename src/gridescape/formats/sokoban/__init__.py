"""Sokoban collections as they are published, and routes in their notation."""
