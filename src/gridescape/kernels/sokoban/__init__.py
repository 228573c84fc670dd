"""Shortcuts for levels in which only crates move, and each must end on a plate."""
