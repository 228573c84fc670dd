"""Generates legal inputs on which a mistake would show."""
