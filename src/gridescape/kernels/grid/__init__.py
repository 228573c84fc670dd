"""Shortcuts for a route that search the cells of the grid."""
