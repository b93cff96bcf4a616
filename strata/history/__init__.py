"""Reads the history: one row's versions, and each table's last load."""
