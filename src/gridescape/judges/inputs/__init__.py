"""A judge's input: read, written, validated, and made into levels."""
