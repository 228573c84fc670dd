"""A scene as text."""
