"""Generators of the demo sources."""
