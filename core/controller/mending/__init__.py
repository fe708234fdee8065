"""Retracting and amending earlier entries, and judging the later ones again."""
