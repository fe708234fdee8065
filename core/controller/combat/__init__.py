"""Close combat: pairing off, the sums, and the fights."""
