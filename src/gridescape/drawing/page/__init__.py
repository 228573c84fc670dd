"""Scenes as HTML pages. Their scripts are in `web/`."""
