"""Writes a project of the user's own, and the models for their tables."""
