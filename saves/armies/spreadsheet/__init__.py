"""Armies in CSV and xlsx."""
