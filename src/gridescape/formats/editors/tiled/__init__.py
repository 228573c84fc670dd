"""Reads a Tiled map as pieces placed on layers."""
