"""A game as others read it: JSON, and the story for the report."""
