"""Titans and praetorians: hit-location templates and their damage tables [Core 34-36]."""
