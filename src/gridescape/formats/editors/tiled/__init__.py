"""Reads a Tiled map as things placed on layers."""
