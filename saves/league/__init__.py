"""A league, worked out from finished saves."""
