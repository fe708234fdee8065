"""Exact chances, found through the rules that play uses."""
