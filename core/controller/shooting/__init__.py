"""A volley: who fires, what it needs against each target, and rolling it."""
