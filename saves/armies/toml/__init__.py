"""Endphase's own army file."""
