"""A scene as a PNG, a GIF or a thumbnail."""
