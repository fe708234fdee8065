"""Titans' hit-location templates, as files."""
