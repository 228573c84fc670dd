"""Reads an LDtk project as pieces placed on layers."""
