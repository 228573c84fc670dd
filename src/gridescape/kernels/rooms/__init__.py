"""Shortcuts for the questions in which time plays no part."""
