"""Reads map text, rules files and Tiled maps into levels and rules."""
