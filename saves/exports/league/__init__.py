"""A league as a page, as JSON and as CSV."""
