"""Armies, rules, dice and the phase controller. No files, clock or terminal."""
