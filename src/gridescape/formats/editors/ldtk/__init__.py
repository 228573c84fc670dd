"""Reads an LDtk project as things placed on layers."""
