"""Finds a small input on which a program is wrong: generate, run, reduce, diagnose."""
