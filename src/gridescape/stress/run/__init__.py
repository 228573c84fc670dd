"""Builds a program, and runs it as its judge would."""
