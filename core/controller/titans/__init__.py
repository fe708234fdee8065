"""Hits on a hit-location template, and mending what they have recorded."""
